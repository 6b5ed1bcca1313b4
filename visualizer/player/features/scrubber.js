// The track of a run: a named section for each phase, wide enough for its name however few stops it has.

/** @import { Section } from "../sections.js" */
import { element } from "../dom.js";
import { features } from "../player.js";
import { sectionsOf } from "../sections.js";

const SCRUB_EASING = 90; // ms

features.push((player) => {
  // The keyboard and screen readers use this input. It lies unseen over the sections, whose widths it cannot follow.
  const scrubber = element("input", { type: "range", min: 0, class: "lk-scrubber" });
  const row = element("div", { class: "lk-phases", "aria-hidden": "true" });
  const counter = element("span", { class: "lk-counter" });
  player.transport.append(element("div", { class: "lk-track" }, row, scrubber), counter);
  /** @type {(Section & {node: HTMLElement, card?: "opening" | "recap"})[]} */
  let sections = [];
  let [listed, measured] = ["", ""];
  let held = false;
  let release = 0;
  let movedAt = 0;

  /**
   * @param {number} step
   * @param {"opening" | "recap"} [card]
   */
  function scrubTo(step, card) {
    if (card && card === player.card) return;
    player.emit("scrub");
    // A hand that outruns the easing would only ever see the stop before.
    const ease = performance.now() - movedAt < SCRUB_EASING ? 0 : SCRUB_EASING;
    if (step !== player.step) movedAt = performance.now();
    player.go(step, ease);
    if (card) player.showCard(card);
  }

  /** @param {PointerEvent} event */
  function follow({ clientX }) {
    const reached = sections.filter(({ node }) => node.getBoundingClientRect().left <= clientX);
    const { node, from, count, card } = reached[reached.length - 1] ?? sections[0];
    const { left, width } = node.getBoundingClientRect();
    const within = Math.floor((count * (clientX - left)) / width);
    scrubTo(from + Math.max(0, Math.min(within, count - 1)), card);
  }

  scrubber.oninput = () => {
    if (held) scrubber.valueAsNumber = player.step;
    else scrubTo(scrubber.valueAsNumber);
  };
  scrubber.onpointerdown = (event) => {
    clearTimeout(release);
    held = true;
    scrubber.setPointerCapture(event.pointerId);
    follow(event);
  };
  scrubber.onpointermove = (event) => held && follow(event);
  scrubber.onlostpointercapture = () => {
    release = setTimeout(() => {
      held = false; // after the input has had its own last word on the touch
    });
  };

  /**
   * @param {string} name
   * @param {number} count
   */
  const stretch = (name, count) => element("div", { style: `flex-grow: ${count ** 0.8}` }, element("span", {}, name));

  /**
   * @param {"opening" | "recap"} card
   * @param {number} from
   */
  const ofCard = (card, from) => ({ phase: null, from, count: 1, card, node: stretch(player.say(card), 1) });

  player.on("head", () => {
    const { stops = [], phases = {}, opening, recap, ended, lang } = player.head;
    scrubber.max = String(stops.length - 1);
    scrubber.ariaLabel = player.say("step");
    const ofStops = sectionsOf(stops);
    const state = JSON.stringify([ofStops, phases, lang, ended, Boolean(opening), Boolean(recap)]);
    if (state === listed) return;
    [listed, measured] = [state, ""];
    sections = ofStops.map((section) => {
      const name = section.phase === null ? player.say("again") : phases[section.phase];
      return { ...section, node: stretch(name, section.count) };
    });
    if (opening) sections.unshift(ofCard("opening", 0));
    if (recap && ended) sections.push(ofCard("recap", stops.length - 1));
    row.replaceChildren(...sections.map(({ node }) => node));
  });

  /** Where the names do not all fit, they get smaller, and then only the current one shows. */
  function fitNames() {
    for (const fit of ["whole", "tight", "current"]) {
      row.dataset.fit = fit;
      const last = /** @type {HTMLElement | null} */ (row.lastElementChild);
      if (!last || last.offsetLeft + last.offsetWidth <= row.clientWidth + 1) return;
    }
  }
  const observer = new ResizeObserver(fitNames);
  observer.observe(row);
  player.signal.addEventListener("abort", () => observer.disconnect());

  player.on("arranged", () => {
    const { stops, phases, ended } = player.head;
    const { step } = player;
    const place = `${step} / ${stops.length - 1}${ended ? "" : "…"}`;
    scrubber.valueAsNumber = step;
    scrubber.ariaValueText = player.card ? player.say(player.card) : `${place}, ${phases[stops[step][0]]}`;
    counter.textContent = player.card ? "" : place;
    const current = sections.findIndex(({ from, count, card = "" }) => card === player.card && step < from + count);
    for (const [at, { node, from, count }] of sections.entries()) {
      const done = at === current ? (step - from + 0.5) / count : Number(at < current);
      node.style.setProperty("--done", `${100 * done}%`);
      node.classList.toggle("lk-current", at === current);
    }
    row.dataset.current = sections[current]?.node.textContent ?? "";
    if (measured !== listed) fitNames();
    measured = listed;
  });
});
