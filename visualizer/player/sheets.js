// Tables and code, as HTML.

/** @import { Cell, Part } from "./types.js" */
import { element } from "./dom.js";

/**
 * @param {"td" | "th"} tag
 * @param {Cell[]} cells
 */
function tableRow(tag, cells) {
  const cell = (/** @type {Cell} */ [text, colour, marked]) =>
    element(text ? tag : "td", { class: `${colour ? `lk-${colour}` : ""} ${marked ? "lk-marked" : ""}` }, text);
  return element("tr", {}, ...cells.map(cell));
}

/** @param {Part} part */
export function sheet({ title, grid, code = "", line }) {
  const body = element("div", { class: "lk-sheet-body", tabindex: "0", role: "group", "aria-label": title });
  if (grid) {
    const table = element("table", { style: `--rows: ${grid.rows.length + Math.sign(grid.footer.length) + 1}` });
    if (grid.header.length) table.append(element("thead", {}, tableRow("th", grid.header)));
    table.append(element("tbody", {}, ...grid.rows.map((cells) => tableRow("td", cells))));
    if (grid.footer.length) table.append(element("tfoot", {}, tableRow("td", grid.footer)));
    body.append(table);
  } else {
    const lines = code.split("\n").map((text, at) => {
      const [, statement, comment] = /^(.*?)((?:^|\s)# .*)?$/s.exec(text) ?? [];
      return element(
        "div",
        { class: at === line ? "lk-marked" : null, style: `--indent: ${Math.max(text.search(/\S/), 0) + 2}ch` },
        statement,
        element("i", {}, comment ?? (statement ? "" : " ")),
      );
    });
    body.append(element("code", {}, ...lines));
  }
  return element("div", { class: "lk-sheet" }, element("h2", {}, title), body);
}
