/** @import { Handle, Message, Part, Point } from "./types.js" */
import { element } from "./dom.js";
import { PANEL } from "./paint.js";

/**
 * Puts an element at a place in a panel.
 * @param {HTMLElement} node
 * @param {Point} at
 * @param {boolean} wide
 */
export function placeAt(node, [x, y], wide) {
  node.style.left = `${(100 * x) / (PANEL.width * (wide ? 2 : 1))}%`;
  node.style.top = `${(100 * y) / PANEL.height}%`;
  return node;
}

/** @type {Record<string, Point>} */
const NUDGES = { ArrowLeft: [-6, 0], ArrowRight: [6, 0], ArrowUp: [0, -6], ArrowDown: [0, 6] };

/** What can be dragged on a panel, by mouse, touch or keyboard. A handle moves at once; the picture follows. */
export class Handles {
  /** @type {Map<string, {node: HTMLElement, handle: Handle}>} */
  #shown = new Map();
  /** @type {Part | undefined} */
  #part;
  /** @type {HTMLElement | null} */
  #held = null;
  /** @type {WeakMap<HTMLElement, (down: PointerEvent) => void>} */
  #grabs = new WeakMap();

  /**
   * @param {HTMLElement} panel
   * @param {(command: Message) => Promise<Message>} send
   */
  constructor(panel, send) {
    this.panel = panel;
    this.send = (/** @type {Message} */ command) => send({ ...command, part: this.#part?.name });
    panel.addEventListener("dblclick", (event) => {
      if (this.#part?.adds && event.target instanceof HTMLCanvasElement)
        this.send({ do: "add", at: this.#where(event) });
    });
  }

  /** @param {Part} part */
  show(part) {
    this.#part = part;
    const handles = (part.handles ?? []).filter(({ at }) => String(this.#inside(at)) === String(at));
    for (const [key, { node }] of this.#shown) {
      if (node === this.#held || handles.some((handle) => handle.key === key)) continue;
      node.remove();
      this.#shown.delete(key);
    }
    for (const handle of handles) {
      const node = this.#shown.get(handle.key)?.node ?? this.panel.appendChild(this.#make(handle));
      this.#shown.set(handle.key, { node, handle });
      if (node !== this.#held) placeAt(node, handle.at, part.wide);
    }
  }

  /** @param {Handle} first */
  #make({ key, label, quiet, along, removes }) {
    const node = element("button", { class: `lk-handle lk-along-${along}`, "aria-label": label, "data-key": key });
    node.classList.toggle("lk-quiet", quiet);
    /** @type {Point | null} Where it is, while Python has yet to answer. */
    let ahead = null;
    const now = () => ahead ?? this.#shown.get(key)?.handle.at ?? [0, 0];
    const drag = (/** @type {number[]} */ to, /** @type {boolean} */ done) => {
      const at = this.#inside([along.includes("x") ? to[0] : now()[0], along.includes("y") ? to[1] : now()[1]]);
      placeAt(node, at, Boolean(this.#part?.wide));
      ahead = at;
      this.send({ do: "drag", key, at, done }).then(() => {
        if (ahead !== at) return;
        ahead = null;
        if (this.#part) this.show(this.#part); // to where Python put it, which may be back
      });
    };
    const remove = () => removes && this.send({ do: "remove", key });
    node.onpointerdown = (down) => this.#grabs.get(this.#nearest(down, quiet) ?? node)?.(down);
    this.#grabs.set(node, (down) => {
      const grip = this.#where(down).map((value, axis) => value - now()[axis]);
      const to = (/** @type {MouseEvent} */ event) => this.#where(event).map((value, axis) => value - grip[axis]);
      let last = /** @type {number[] | null} */ (null);
      this.#held = node;
      node.setPointerCapture(down.pointerId);
      node.onpointermove = (event) => {
        if (!last && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < 3) return;
        last = to(event);
        drag(last, false);
      };
      node.onlostpointercapture = () => {
        this.#held = node.onpointermove = null;
        if (last) drag(last, true);
      };
    });
    node.ondblclick = remove;
    node.onkeydown = (event) => {
      const nudge = NUDGES[event.key];
      if (nudge) drag([now()[0] + nudge[0], now()[1] + nudge[1]], true);
      else if (event.key === "Delete") remove();
      else return;
      event.preventDefault();
    };
    return node;
  }

  /**
   * Handles are large enough for a finger, so those of close points overlap.
   * @param {MouseEvent} event
   * @param {boolean} quiet
   */
  #nearest(event, quiet) {
    const [x, y] = this.#where(event);
    const far = (/** @type {{handle: Handle}} */ { handle }) => Math.hypot(handle.at[0] - x, handle.at[1] - y);
    const alike = [...this.#shown.values()].filter(({ handle }) => handle.quiet === quiet);
    return alike.sort((a, b) => far(a) - far(b))[0]?.node;
  }

  /** @param {MouseEvent} event */
  #where({ clientX, clientY }) {
    const { left, top, height } = this.panel.getBoundingClientRect();
    return [clientX - left, clientY - top].map((value) => (value * PANEL.height) / height);
  }

  /**
   * @param {number[]} at
   * @returns {Point}
   */
  #inside([x, y]) {
    const [left, top, right, bottom] = this.#part?.box ?? [];
    return [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
  }
}
