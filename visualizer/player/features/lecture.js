// A lecture is a plain list of links, one a line, walked through with Next alone.
// A link with `step` is that one stop; with `until` as well, a stretch; with neither, the whole lesson.

import { element, saveFile } from "../dom.js";
import { features } from "../player.js";
import { currentLink } from "./address.js";

const SHELF = "langkah-lecture";

/** @param {string} text */
function slidesOf(text) {
  const lines = text.split("\n").filter((line) => line.includes("lesson=") && !line.trim().startsWith("#"));
  return lines.map((line) => {
    const query = new URLSearchParams(line.slice(line.indexOf("?") + 1).trim());
    const [from, until] = [query.get("step"), query.get("until")];
    for (const name of ["step", "until", "token", "slide", "present", "questions", "live"]) query.delete(name);
    return { query, from: Number(from) || 0, until: until ? Number(until) : from ? Number(from) : Infinity };
  });
}

features.push((player) => {
  let text = "";
  try {
    text = localStorage.getItem(SHELF) ?? "";
  } catch {
    // A browser may forbid storage, as in a sandboxed frame. The lecture can still be saved as a file.
  }
  let moving = false;
  const position = () => (player.flags.has("slide") ? Number(player.flags.get("slide")) : NaN);
  const counter = element("span", { class: "lk-slide" });
  player.transport.append(counter);

  function mark() {
    const slides = slidesOf(text);
    counter.textContent = slides[position()] ? player.say("slide", { n: position() + 1, of: slides.length }) : "";
    button.ariaPressed = String(Boolean(counter.textContent));
    player.emit("mode");
  }

  /**
   * @param {number} at
   * @param {boolean} backwards
   */
  async function visit(at, backwards) {
    const slide = slidesOf(text)[at];
    if (!slide) return;
    slide.query.set("slide", String(at));
    slide.query.set("step", String(backwards ? (slide.until === Infinity ? -1 : slide.until) : slide.from));
    for (const [name, value] of player.flags) if (["present", "questions"].includes(name)) slide.query.set(name, value);
    moving = true;
    if (await player.open(String(slide.query))) player.flags.set("slide", String(at));
    moving = false;
    mark();
  }

  player.on("next", (event) => {
    const slide = slidesOf(text)[position()];
    if (!slide || !(player.atEnd || player.step >= slide.until)) return;
    event.preventDefault();
    if (!moving) visit(position() + 1, false);
  });
  player.on("back", (event) => {
    const slide = slidesOf(text)[position()];
    if (!slide || player.step > slide.from) return;
    event.preventDefault();
    if (!moving) visit(position() - 1, true);
  });
  let seen = false;
  player.on("returning", ({ detail: query }) => {
    seen = false;
    if (query.has("slide")) player.flags.set("slide", query.get("slide"));
    else player.flags.delete("slide");
  });
  player.on("head", ({ detail }) => {
    if (detail.opened && seen && !moving) player.flags.delete("slide"); // the lecturer went elsewhere
    seen = true;
    mark();
  });

  function edit() {
    const list = element(
      "textarea",
      { rows: 9, spellcheck: "false", "aria-label": player.say("lecture"), wrap: "off" },
      text,
    );
    const keep = (value = list.value) => {
      text = list.value = value;
      localStorage.setItem(SHELF, text);
    };
    list.oninput = () => keep();
    const add = (/** @type {string} */ tail) => () => {
      const link = currentLink(player).replace(/&step=\d+$/, "");
      keep(`${text.trimEnd()}\n?${link}${tail}\n`.trimStart());
    };
    const picker = element("input", { type: "file", accept: ".txt", hidden: true });
    picker.onchange = async () => keep(`${text.trimEnd()}\n${await picker.files?.[0].text()}`.trimStart());
    const start = () => {
      dialog.close();
      visit(0, false);
    };
    const leave = () => {
      dialog.close();
      player.flags.delete("slide");
      mark();
    };
    const row = (/** @type {Record<string, () => void>} */ actions) =>
      element(
        "p",
        { class: "lk-buttons" },
        ...Object.entries(actions).map(([name, onclick]) =>
          element("button", { "data-action": name, onclick }, player.say(`lectures.${name}`)),
        ),
      );
    const adders = {
      stop: add(`&step=${player.step}`),
      onward: add(`&step=${player.step}&until=${player.film.steps - 1}`),
      whole: add(""),
    };
    const dialog = player.dialog(
      player.say("lecture"),
      element("p", {}, player.say("lectures.help")),
      player.head.cards ? "" : player.head.ownTable ? element("p", {}, player.say("lectures.own")) : row(adders),
      list,
      picker,
      row({
        start,
        ...(counter.textContent ? { leave } : {}),
        save: () => saveFile("lecture.txt", text),
        load: () => picker.click(),
      }),
    );
  }
  const offered = () => player.source.live || Boolean(player.source.address?.(player.head.gallery));
  const button = player.tool("lecture", 60, "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1", edit, offered);
});
