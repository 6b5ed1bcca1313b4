/** @import { Frame, Message, Part, Source } from "./types.js" */
import { element, icon, spanned } from "./dom.js";
import { Feed } from "./feed.js";
import { Parts } from "./parts.js";

const EASING = 380; // ms
export const LAST = -1;

/**
 * Each file in `features/` adds a function here, which sets its feature up on a new player.
 * @type {((player: Player) => void)[]}
 */
export const features = [];

/**
 * Shows one stop of a recording at a time. It knows no lesson and no algorithm.
 *
 * Events: `head` (a new recording), `arrange` (its `detail` is the parts about to be shown), `stop` (one is
 * on show), `reply` (from the source), `key`, and `next` and `back`. A feature may cancel the last three.
 */
export class Player extends EventTarget {
  /** The step on show, or on its way. */
  step = 0;
  /** The step that the user asked for, or LAST. It outlives a change of settings. */
  place = 0;
  /** @type {Frame | undefined} */
  frame;
  /** What the link or `show` asked of the page: `present`, `questions`. */
  flags = new URLSearchParams();
  /** Kept here, since asking the browser in the middle of a step would make it lay the page out twice. */
  width = 0;
  #lifetime = new AbortController();
  /** Aborted when the player is removed. */
  signal = this.#lifetime.signal;
  #ease = 0;
  #tall = false;
  #heading = 1;
  #animation = 0;
  /** @type {(() => void) | null} */
  #finish = null;

  title = element("div", { class: "lk-title" });
  tools = element("div", { class: "lk-tools" });
  status = element("div", { class: "lk-status" });
  sentence = element("p", { class: "lk-sentence", "aria-live": "polite", "aria-atomic": "true" });
  formulas = element("div", { class: "lk-formulas" });
  note = element("div", { class: "lk-note" }, this.status, this.sentence, this.formulas);
  transport = element("div", { class: "lk-transport" });
  #alert = element("p", { class: "lk-alert", role: "alert", onclick: () => this.warn("") });

  /**
   * @param {HTMLElement} host
   * @param {Source} source
   */
  constructor(host, source) {
    super();
    this.source = source;
    this.feed = new Feed(source, () => ({ place: this.place, step: this.step }), this.#receive.bind(this));
    this.parts = new Parts(this.send.bind(this), this.refresh.bind(this));
    const { top, corner, tabs } = this.parts;
    this.stage = element("div", { class: "lk-stage" }, tabs, top, this.note, corner);
    const header = element("div", { class: "lk-header" }, this.title, this.tools);
    const attributes = { class: "lk", tabindex: "-1", "data-lm-suppress-shortcuts": "true" };
    this.root = element("div", attributes, header, this.stage, this.transport, this.#alert);
    host.append(this.root);
  }

  async start() {
    const fonts = ['20px "Langkah Sans"', 'bold 20px "Langkah Sans"', '20px "Langkah Math"'];
    const [first] = await Promise.all([this.film.take(this.source.first), ...fonts.map((f) => document.fonts.load(f))]);
    this.flags = new URLSearchParams(this.source.page ? location.search : first.flags);
    for (const feature of features) feature(this);
    const measure = () => {
      this.width = this.root.clientWidth;
      this.#tall = this.root.clientHeight > 720;
    };
    measure();
    const observer = new ResizeObserver(() => {
      measure();
      requestAnimationFrame(() => this.refresh());
    });
    observer.observe(this.stage);
    this.signal.addEventListener("abort", () => observer.disconnect());
    this.#receive(
      this.flags.has("step") && !this.source.live ? { ...first, jump: Number(this.flags.get("step")) } : first,
    );
    this.feed.nudge();
  }

  close() {
    this.#lifetime.abort();
    this.feed.close();
    this.parts.clear();
    cancelAnimationFrame(this.#animation);
    this.root.remove();
  }

  get film() {
    return this.feed.film;
  }

  get head() {
    return this.film.head;
  }

  /** The element that also holds the settings. */
  get app() {
    return /** @type {HTMLElement} */ (this.root.closest(".lk-app") ?? this.root);
  }

  get atEnd() {
    return this.step === this.film.steps - 1 && this.head.ended;
  }

  /**
   * @param {string} key Of the page's words.
   * @param {Record<string, string | number>} values
   */
  say(key, values = {}) {
    const written = (/** @type {string} */ name) => values[name].toLocaleString(this.head.lang);
    return (this.head.words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => written(name));
  }

  /**
   * @param {string} type
   * @param {(event: CustomEvent) => void} listener
   */
  on(type, listener) {
    this.addEventListener(type, /** @type {EventListener} */ (listener));
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   * @returns {boolean} False if a listener cancelled it.
   */
  emit(type, detail) {
    return this.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }));
  }

  /**
   * @param {Message} command
   * @param {ArrayBuffer[]} [buffers]
   */
  send(command, buffers) {
    return this.feed.send(command, buffers);
  }

  /**
   * @param {string} link A query string.
   * @returns {Promise<boolean>} False if Python could not be reached.
   */
  async open(link) {
    if (this.source.live) return !(await this.send({ do: "open", link })).unreachable;
    const address = this.source.address?.(link);
    if (address) location.assign(address);
    else this.warn(this.say("not_recorded"));
    return true;
  }

  /** @param {string} text Empty to clear it. */
  warn(text) {
    this.#alert.textContent = text;
  }

  /**
   * A button in the header, whose label follows the language.
   * @param {string} name Its key in the words.
   * @param {number} order
   * @param {string} outline
   * @param {() => void} onclick
   * @param {() => boolean} [offered] By default, in every lesson.
   */
  tool(name, order, outline, onclick, offered = () => !this.head.cards) {
    const label = element("span", { class: "lk-label" });
    const button = element("button", { "data-tool": name, "data-order": order, onclick }, icon(outline), label);
    const later = [...this.tools.children].find((other) => Number(other.getAttribute("data-order")) > order);
    this.tools.insertBefore(button, later ?? null);
    this.on("head", () => {
      label.textContent = button.title = button.ariaLabel = this.say(name);
      button.hidden = !offered();
    });
    return button;
  }

  /**
   * @param {string} title
   * @param {...(Node | string)} content
   */
  dialog(title, ...content) {
    const close = element(
      "button",
      { "aria-label": this.say("close"), onclick: () => dialog.close() },
      icon("M6 6l12 12M18 6 6 18"),
    );
    const heading = element("div", { class: "lk-dialog-head" }, element("h2", {}, title), close);
    const dialog = element("dialog", { "aria-label": title, onclose: () => dialog.remove() }, heading, ...content);
    this.root.append(dialog);
    dialog.showModal();
    return dialog;
  }

  next(ease = EASING) {
    if (this.emit("next")) this.go(this.step + 1, ease);
  }

  back() {
    if (this.emit("back")) this.go(this.step - 1);
  }

  /**
   * @param {number} step Infinity for the last.
   * @param {number} ease In ms.
   */
  go(step, ease = EASING) {
    const last = this.film.steps - 1;
    if (last < 0) return;
    this.#heading = step < this.step && step > 0 ? -1 : 1;
    this.step = Math.max(0, Math.min(step, last));
    this.place = step === Infinity || (step >= last && last > 0 && this.head.ended) ? LAST : this.step;
    this.#ease = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : ease;
    this.#update();
    this.feed.pump();
  }

  /** Arranges the current stop again, after a change of size or mode. */
  refresh() {
    if (this.frame && this.frame === this.film.frames.get(this.step)) this.#arrange(this.frame, 0);
  }

  /** @param {Message} reply */
  #receive(reply) {
    if (this.signal.aborted) return;
    if ("error" in reply || reply.head) this.warn(reply.error ?? "");
    if (reply.jump !== undefined) this.place = Math.max(LAST, Math.trunc(reply.jump) || 0);
    if (reply.head) {
      this.#finish?.();
      if (reply.opened) this.parts.clear();
      this.root.lang = this.head.lang;
      this.root.classList.toggle("lk-in-gallery", Boolean(this.head.cards));
      this.root.dataset.link = this.head.link;
      this.#ease = 0;
      if (this.head.cards) for (const name of ["step", "steps", "phase"]) delete this.root.dataset[name];
    }
    const last = Math.max(this.film.steps - 1, 0);
    if (this.place === last && last > 0 && this.head.ended) this.place = LAST;
    this.step = this.place === LAST ? last : Math.min(this.place, last);
    if (reply.head) this.emit("head", reply);
    this.#update();
    this.root.dataset.loaded = String(this.film.frames.size === this.film.steps && this.head.ended !== false);
    this.emit("reply", reply);
  }

  /** While the user reads, the stop that they are heading for is drawn. */
  #prepare() {
    const coming = this.film.frames.get(this.step + this.#heading);
    if (coming && !this.#finish) this.parts.prepare(coming.parts);
  }

  #update() {
    const frame = this.film.frames.get(this.step);
    if (!frame || frame === this.frame) return;
    this.frame = frame;
    this.sentence.replaceChildren(...spanned(frame.sentence));
    // Python has escaped the text in the formulas.
    this.formulas.innerHTML = frame.formulas.map((pieces) => `<p>${pieces.join("")}</p>`).join("");
    this.#arrange(frame, this.#ease);
    this.emit("stop");
  }

  /**
   * @param {Frame} frame
   * @param {number} ease
   */
  #arrange(frame, ease) {
    this.#finish?.();
    cancelAnimationFrame(this.#animation);
    /** @type {Part[]} */
    const parts = [...frame.parts];
    this.emit("arrange", parts);
    const { width } = this;
    const room = width < 600 ? 1 : width < 960 || this.app.classList.contains("lk-presenting") ? 2 : 4;
    const { places } = this.head;
    const across = this.parts.show(parts, {
      room,
      tall: this.#tall,
      places,
      live: this.source.live,
      zoomLabel: this.say("enlarge"),
    });
    this.stage.style.setProperty("--across", String(across));
    this.stage.classList.toggle("lk-four", this.parts.corner.hasChildNodes() || (room === 4 && places === 4));
    this.stage.classList.toggle(
      "lk-enlarged",
      parts.some((part) => part.slot === this.parts.enlarged),
    );

    const painted = { step: this.step, steps: this.film.steps, phase: this.head.stops[this.step][0] };
    const began = performance.now();
    const finish = () => {
      cancelAnimationFrame(this.#animation);
      this.#finish = null;
      this.parts.paint(1);
      Object.assign(this.root.dataset, painted);
      this.#animation = requestAnimationFrame(() => setTimeout(() => this.#prepare(), 2));
    };
    const tick = () => {
      const time = (performance.now() - began) / ease;
      if (!(time < 1)) return finish();
      this.parts.paint(time * time * (3 - 2 * time));
      this.#animation = requestAnimationFrame(tick);
    };
    this.#finish = finish;
    if (ease) this.#animation = requestAnimationFrame(tick);
    else finish();
  }
}
