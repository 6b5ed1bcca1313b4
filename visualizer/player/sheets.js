// Tables and code, as HTML.

/** @import { Box } from "./layout.js" */
/** @import { Cell, Grid, Part } from "./types.js" */
import { element } from "./dom.js";

const EASY_FONT = 15; // px; words in cells wrap before the type gets smaller than this
const LEAST_FONT = 12.5; // px; a table that would need smaller type scrolls
const LINE = { least: 1.25, most: 1.95 }; // of a table, in its type size
const TITLE_LINES = 2.1;

/**
 * @param {"td" | "th"} tag
 * @param {Cell[]} cells
 * @param {Cell[]} [before] The same line at the stop before.
 */
function tableRow(tag, cells, before) {
  const made = cells.map(([text, colour, marked], at) => {
    const cell = element(text ? tag : "td", { class: colour && `lk-${colour}` }, text);
    cell.classList.toggle("lk-marked", marked);
    cell.classList.toggle("lk-worded", /\p{L}{2}.* .*\p{L}{2}/u.test(text));
    cell.classList.toggle("lk-changed", Boolean(before && text) && before?.[at]?.[0] !== text);
    return cell;
  });
  return element("tr", {}, ...made);
}

/**
 * @param {Grid} grid
 * @param {Grid} [before]
 */
function tableOf({ header, rows, footer }, before) {
  const table = element("table");
  if (header.length) table.append(element("thead", {}, tableRow("th", header)));
  table.append(element("tbody", {}, ...rows.map((cells, at) => tableRow("td", cells, before?.rows[at]))));
  if (footer.length) table.append(element("tfoot", {}, tableRow("td", footer, before?.footer)));
  return table;
}

/**
 * @param {string} code
 * @param {number} [marked]
 */
function listingOf(code, marked) {
  const lines = code.split("\n").map((text, at) => {
    const [, statement, comment] = /^(.*?)((?:^|\s)# .*)?$/s.exec(text) ?? [];
    const style = `--indent: ${Math.max(text.search(/\S/), 0) + 2}ch`;
    const line = element("div", { style }, statement, element("i", {}, comment ?? (statement ? "" : " ")));
    line.classList.toggle("lk-marked", at === marked);
    return line;
  });
  return element("code", {}, ...lines);
}

/** A table or a listing, in the largest type that its place allows. */
export class SheetView {
  #title = element("h2");
  #body = element("div", { class: "lk-sheet-body", tabindex: "0", role: "group" });
  node = element("div", { class: "lk-sheet" }, this.#title, this.#body);
  /** @type {Part | undefined} */
  #part;
  #shown = "";
  #fitted = "";

  /**
   * @param {Part | undefined} part
   * @param {Box} room
   */
  show(part, room) {
    const state = JSON.stringify([part?.title, part?.grid, part?.code, part?.line, room]);
    const before = part?.name === this.#part?.name ? this.#part?.grid : undefined;
    this.#part = part;
    this.node.hidden = !part;
    if (state === this.#shown) return;
    this.#shown = state;
    if (!part) return this.#body.replaceChildren();
    this.#title.textContent = this.#title.title = this.#body.ariaLabel = part.title;
    this.#body.replaceChildren(part.grid ? tableOf(part.grid, before) : listingOf(part.code ?? "", part.line));
    this.#fit(part, room);
    if (part.line === undefined) return;
    this.#reveal(this.#body.querySelector(".lk-marked"));
    if (!this.node.offsetHeight) this.#shown = "";
  }

  /**
   * @param {boolean[]} lit For each line of the table.
   * @param {boolean} reveal Whether to scroll to the first of them.
   */
  light(lit, reveal) {
    const lines = this.#body.querySelectorAll("tbody tr");
    for (const [at, line] of lines.entries()) line.classList.toggle("lk-lit", Boolean(lit[at]));
    if (reveal && lit.includes(true)) this.#reveal(lines[lit.indexOf(true)]);
  }

  /**
   * Digits are all equally wide, so a table in which only they changed, as under a moving hand, is not measured again.
   * @param {Part} part
   * @param {Box} room
   */
  #fit({ grid }, room) {
    const shape = JSON.stringify(grid ?? "code").replace(/\d/g, "0") + JSON.stringify(room);
    if (shape === this.#fitted) return;
    this.#fitted = shape;
    if (grid) this.#fitTable(room);
    else this.#setType(Math.min(room.width / 34, room.height / 17));
  }

  /** @param {Box} room */
  #fitTable({ width, height }) {
    const lines = this.#body.querySelectorAll("tr").length;
    const byWidth = (/** @type {number} */ font) => font * Math.min(1, (width + 1) / this.#body.scrollWidth);
    // Each measurement after a change lays the table out again, so all that can be is set before the first.
    this.node.classList.remove("lk-wraps");
    this.node.style.setProperty("--row-padding", "0");
    let font = this.#setType(Math.min(width / 24, height / 16, height / (lines * LINE.least + TITLE_LINES)));
    if (!this.node.offsetHeight) this.#shown = this.#fitted = ""; // behind a card it cannot be measured yet
    if (byWidth(font) < Math.min(font, EASY_FONT)) {
      font = this.#setType(Math.min(font, EASY_FONT));
      this.node.classList.add("lk-wraps");
    }
    const narrower = byWidth(font);
    if (narrower < font) font = this.#setType(0.98 * narrower);
    const spare = (height - (TITLE_LINES + 0.2) * font - (this.#body.firstElementChild?.clientHeight ?? 0)) / lines;
    const padding = Math.min(Math.max(spare, 0), (LINE.most - LINE.least) * font) / 2;
    this.node.style.setProperty("--row-padding", `${padding}px`);
  }

  /** @param {number} wanted */
  #setType(wanted) {
    const font = Math.max(wanted, LEAST_FONT);
    this.node.style.fontSize = `${font}px`;
    return font;
  }

  /** @param {Element | null} line */
  #reveal(line) {
    if (line instanceof HTMLElement) this.#body.scrollTop = line.offsetTop - this.#body.clientHeight / 2;
  }
}
