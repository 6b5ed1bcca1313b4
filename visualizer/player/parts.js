/** @import { Message, Part } from "./types.js" */
import { element, icon } from "./dom.js";
import { Handles } from "./handles.js";
import { PanelScreen } from "./screen.js";
import { sheet } from "./sheets.js";

const placesOf = (/** @type {Part[]} */ parts) => parts.reduce((sum, part) => sum + (part.wide ? 2 : 1), 0);

/** One place on the stage, and whichever panel or sheet is in it now. */
class Slot {
  screen = new PanelScreen();
  /** @type {Part | undefined} */
  part;
  #sheet = element("div");
  #badge = element("p", { class: "lk-badge" });

  /**
   * @param {(command: Message) => Promise<Message>} send
   * @param {() => void} enlarge
   */
  constructor(send, enlarge) {
    this.zoom = element(
      "button",
      { class: "lk-zoom", onclick: enlarge },
      icon("M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6"),
    );
    this.body = element("div", { class: "lk-body" }, this.screen.canvas, this.#sheet);
    this.node = element("div", { class: "lk-part" }, this.body, this.#badge, this.zoom);
    this.screen.canvas.setAttribute("role", "img");
    this.handles = new Handles(this.body, send);
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width) return;
      this.screen.resize(contentRect.width);
      this.screen.paint(1);
    });
    this.observer.observe(this.body);
  }

  /**
   * @param {Part} part
   * @param {boolean} live
   */
  show(part, live) {
    const content = (/** @type {Part | undefined} */ p) => JSON.stringify([p?.title, p?.grid, p?.code, p?.line]);
    if (part.name !== this.part?.name) this.screen.aim([], part.wide); // another panel has nothing to glide from
    if (content(part) !== content(this.part)) this.#sheet.replaceChildren(...(part.layers ? [] : [sheet(part)]));
    this.part = part;
    this.node.dataset.part = part.name;
    this.node.classList.toggle("lk-wide", part.wide);
    this.node.classList.toggle("lk-pinned", Boolean(part.pinned));
    this.#badge.textContent = part.badge ?? "";
    this.screen.canvas.toggleAttribute("hidden", !part.layers);
    this.screen.canvas.ariaLabel = part.title;
    this.screen.aim(part.layers ?? [], part.wide);
    this.handles.show(live ? part : { ...part, handles: [], adds: false });
    if (part.line !== undefined) {
      const marked = this.#sheet.querySelector(".lk-marked");
      if (marked instanceof HTMLElement) marked.closest(".lk-sheet-body")?.scrollTo(0, marked.offsetTop - 140);
    }
  }
}

/**
 * @param {Element} row Scrolls sideways.
 * @param {number} x
 */
const centre = (row, x) => row.scrollTo(x - row.clientWidth / 2, 0);

/** Arranges a frame's parts. Panels give way to a small screen; type size does not. */
export class Parts {
  top = element("div", { class: "lk-top" });
  corner = element("div", { class: "lk-corner" });
  tabs = element("div", { class: "lk-tabs" });
  /** @type {Map<string, Slot>} */
  slots = new Map();
  /** The slot that the user chose among the tabs. */
  chosen = "";
  /** The slot that has the stage to itself. */
  enlarged = "";
  /** @type {Slot[]} */
  #visible = [];
  #tabbed = "";

  /**
   * @param {(command: Message) => Promise<Message>} send
   * @param {() => void} refresh
   */
  constructor(send, refresh) {
    this.send = send;
    this.refresh = refresh;
  }

  /**
   * @param {Part[]} parts
   * @param {{room: number, tall: boolean, places: number, live: boolean, zoomLabel: string}} options
   * @returns {number} How many places the top row has.
   */
  show(parts, { room, tall, places, live, zoomLabel }) {
    const alone = parts.filter((part) => part.slot === this.enlarged);
    const need = (/** @type {Part} */ part) => (part.slot === this.chosen && part.rank >= 0 ? -0.5 : part.rank);
    /** @type {Part[]} */
    const taken = [];
    for (const part of alone.length ? alone : parts.toSorted((a, b) => need(a) - need(b))) {
      if (!taken.length || placesOf([...taken, part]) <= room) taken.push(part);
    }
    const shown = parts.filter((part) => taken.includes(part));
    // On a tall screen, three parts are two large ones and a smaller one beside the sentence.
    const large = tall && room === 4 && places === 3 && placesOf(shown) === 3 && !shown[shown.length - 1].wide;
    const low = large || placesOf(shown) === 4 ? shown.findLast((part) => !part.wide) : undefined;
    this.top.parentElement?.classList.toggle("lk-three", large);
    const slots = shown.map((part) => this.#slot(part.slot));
    const fill = (/** @type {HTMLElement} */ row, /** @type {Slot[]} */ members) => {
      if (row.childElementCount !== members.length || members.some(({ node }, at) => row.children[at] !== node)) {
        row.replaceChildren(...members.map(({ node }) => node));
      }
    };
    fill(
      this.top,
      slots.filter((_, at) => shown[at] !== low),
    );
    fill(
      this.corner,
      slots.filter((_, at) => shown[at] === low),
    );
    for (const [at, slot] of slots.entries()) {
      slot.show(shown[at], live);
      slot.zoom.ariaLabel = slot.zoom.title = zoomLabel;
    }
    if (room === 1 && shown[0]?.wide) {
      requestAnimationFrame(() => centre(this.top, this.top.scrollWidth * (shown[0].spot ?? 0.5)));
    }
    this.#visible = slots;
    this.#showTabs(room < places && !alone.length ? parts : [], shown);
    return Math.max(
      placesOf(shown.filter((part) => part !== low)),
      alone.length || large ? 1 : Math.min(room, places, 3),
    );
  }

  /** @param {number} share */
  paint(share) {
    for (const slot of this.#visible) if (slot.part?.layers) slot.screen.paint(share);
  }

  /** @param {Part[]} parts Of a stop that is likely to be next. */
  prepare(parts) {
    for (const { part, screen } of this.#visible) {
      const coming = parts.find(({ slot, name }) => slot === part?.slot && name === part.name);
      if (coming?.layers) screen.prepare(coming.layers);
    }
  }

  /** @param {string} slot */
  enlarge(slot) {
    this.enlarged = this.enlarged === slot ? "" : slot;
    this.refresh();
  }

  clear() {
    for (const slot of this.slots.values()) slot.observer.disconnect();
    this.slots.clear();
    this.chosen = this.enlarged = "";
  }

  /** @param {string} name */
  #slot(name) {
    const slot = this.slots.get(name) ?? new Slot(this.send, () => this.enlarge(name));
    this.slots.set(name, slot);
    return slot;
  }

  /**
   * @param {Part[]} parts
   * @param {Part[]} shown
   */
  #showTabs(parts, shown) {
    const state = JSON.stringify(parts.map((part) => [part.slot, part.title, shown.includes(part)]));
    if (state === this.#tabbed) return;
    this.#tabbed = state;
    const focused = [...this.tabs.children].indexOf(/** @type {Element} */ (document.activeElement));
    const tabs = parts.map((part) => {
      const onclick = () => {
        this.chosen = this.chosen === part.slot ? "" : part.slot;
        this.refresh();
      };
      const label = part.pinned ? (part.badge ?? "") : part.title;
      return element("button", { "aria-pressed": String(shown.includes(part)), onclick }, label);
    });
    this.tabs.replaceChildren(...tabs);
    this.tabs.parentElement?.classList.toggle("lk-tabbed", tabs.length > 0);
    tabs[focused]?.focus();
    const pressed = tabs.find((tab) => tab.ariaPressed === "true");
    if (pressed) requestAnimationFrame(() => centre(this.tabs, pressed.offsetLeft + pressed.offsetWidth / 2));
  }
}
