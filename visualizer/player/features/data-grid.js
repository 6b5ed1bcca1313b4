// A small grid to type a table into. There is always an empty row at its foot.

import { element } from "../dom.js";

const TYPING_PAUSE = 350; // ms

export class CellGrid {
  /** @type {string[][]} */
  #rows = [];
  #most = [0, 0];
  #timer = 0;
  #body = element("tbody");

  /**
   * @param {(key: string, values?: Record<string, number>) => string} say
   * @param {(rows: string[][]) => void} report
   */
  constructor(say, report) {
    this.say = say;
    this.report = report;
  }

  /**
   * @param {string[][]} rows
   * @param {number[]} most The most rows and columns.
   */
  show(rows, most) {
    this.#most = most;
    this.#fill(rows);
    const widen = () => this.#fill(this.#rows.map((row) => [...row, ""].slice(0, most[1])));
    const clear = () => this.#fill([this.#rows[0]]);
    return [
      element("div", { class: "lk-cells" }, element("table", {}, this.#body)),
      element(
        "div",
        { class: "lk-buttons" },
        element("button", { "data-action": "widen", onclick: widen }, this.say("add_column")),
        element("button", { "data-action": "clear", onclick: clear }, this.say("clear")),
        element("small", {}, this.say("type_help")),
      ),
    ];
  }

  /** Sends what has been typed since the last pause. */
  flush() {
    if (this.#timer) this.report(this.#rows);
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** @param {string[][]} rows */
  #fill(rows) {
    this.#rows = [];
    this.#body.replaceChildren();
    for (const row of rows) this.#append([...row]);
    this.#grow();
  }

  #grow() {
    const rows = this.#rows;
    while (rows.length < this.#most[0] && (rows.length < 6 || rows.at(-1)?.some(Boolean))) {
      this.#append(rows[0].map(() => ""));
    }
  }

  /** @param {string[]} cells */
  #append(cells) {
    const row = this.#rows.push(cells) - 1;
    const inputs = cells.map((value, column) => {
      const label = this.say(row ? "cell" : "name", { row: row + 1, column: column + 1 });
      const input = element("input", { value, "aria-label": label, maxlength: 200, autocapitalize: "off", size: 1 });
      input.addEventListener("input", () => {
        cells[column] = input.value;
        this.#grow();
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.flush(), TYPING_PAUSE);
      });
      input.addEventListener("keydown", (event) => {
        const down = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
        const next = down && this.#body.rows[row + down]?.querySelectorAll("input")[column];
        if (!next) return;
        event.preventDefault();
        next.focus();
        next.select();
      });
      return element("td", {}, input);
    });
    this.#body.append(element("tr", {}, element("th", { scope: "row" }, String(row + 1)), ...inputs));
  }
}
