// The drawer's preview: how the table was read, its first rows, and which columns are features and label.

/** @import { Player } from "../player.js" */
/** @import { Message } from "../types.js" */
import { element } from "../dom.js";

/** @typedef {(action: string, details?: Message) => unknown} AskTable */

/**
 * @param {Message} table
 * @param {string | undefined} refusal Why the last thing that was brought could not be taken.
 * @param {Player} player
 * @param {AskTable} ask
 */
export function previewOf(table, refusal, player, ask) {
  const trouble = refusal ?? table.problem;
  const alert = trouble ? element("p", { class: "lk-trouble", role: "alert" }, trouble) : "";
  const question = table.question ? readingQuestion(table.question, ask) : "";
  if (!table.columns.length && !table.reading) return [alert, question];
  const marked = table.columns.filter((/** @type {Message} */ column) => column.role === "feature");
  const unmark = { class: "lk-unmark", "data-key": "none", onclick: () => ask("pick", { role: "none" }) };
  return [
    alert,
    question,
    element(
      "div",
      { class: "lk-summary" },
      element("h3", {}, table.title),
      element("span", {}, table.size),
      marked.length > 2 ? element("button", unmark, player.say("table.no_features")) : "",
    ),
    table.reading ? readingChoices(table, player, ask) : "",
    table.columns.length ? firstRows(table, player, ask) : "",
    element("p", { class: "lk-remarks" }, [...table.chosen, ...table.notices].join(" · ")),
  ];
}

/**
 * @param {Message} question
 * @param {AskTable} ask
 */
function readingQuestion({ text, answers }, ask) {
  const buttons = answers.map((/** @type {Message} */ { decimal, value, why }) => {
    const attributes = { "data-decimal": decimal, onclick: () => ask("read", { decimal }) };
    return element("button", attributes, element("b", {}, value), element("small", {}, why));
  });
  return element("div", { class: "lk-two-readings", role: "alert" }, element("p", {}, text), ...buttons);
}

/**
 * @param {Message} table
 * @param {Player} player
 * @param {AskTable} ask
 */
function readingChoices({ reading, way }, player, ask) {
  /**
   * @param {string} name
   * @param {[string | number, string][]} options
   */
  function choice(name, options) {
    const select = element("select", { "data-key": name, onchange: () => ask("read", { [name]: select.value }) });
    select.append(...options.map(([value, label]) => element("option", { value }, label)));
    select.value = reading[name];
    return element("label", {}, element("small", {}, player.say(`table.${name}`)), select);
  }
  const sheets = reading.sheets.map((/** @type {string} */ name) => [name, name]);
  return element(
    "div",
    { class: "lk-reading" },
    sheets.length > 1 ? choice("sheet", sheets) : "",
    way === "type" ? "" : choice("header", reading.headers),
    choice("decimal", [
      ["", player.say("automatic")],
      ["point", player.say("table.point")],
      ["comma", player.say("table.comma")],
    ]),
  );
}

/**
 * @param {Message} table
 * @param {Player} player
 * @param {AskTable} ask
 */
function firstRows({ columns, numbers }, player, ask) {
  const marks = (/** @type {Message} */ column) => ({ "data-role": column.role, "data-numeric": column.numeric });
  const picker = (/** @type {Message} */ column, /** @type {string} */ role) => {
    const word = player.say(`table.${role}`);
    const state = { "aria-pressed": String(column.role === role), "aria-label": `${word}: ${column.name}` };
    const onclick = () => ask("pick", { role, column: column.name });
    return element("button", { ...state, "data-key": `${role} ${column.name}`, onclick }, word);
  };
  const heading = (/** @type {Message} */ column) =>
    element(
      "th",
      { scope: "col", ...marks(column) },
      element("b", { title: column.name }, column.name),
      element("small", { class: column.doubt && "lk-flagged" }, column.kind),
      element("small", { class: "lk-flagged" }, column.missing),
      element("div", { class: "lk-roles" }, ...column.roles.map((/** @type {string} */ role) => picker(column, role))),
    );
  const row = (/** @type {number} */ number, /** @type {number} */ at) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, String(number)),
      ...columns.map((/** @type {Message} */ column) => element("td", marks(column), column.cells[at])),
    );
  const head = element("thead", {}, element("tr", {}, element("td"), ...columns.map(heading)));
  const region = { class: "lk-rows", tabindex: 0, role: "region", "aria-label": player.say("table.preview") };
  return element("div", region, element("table", {}, head, element("tbody", {}, ...numbers.map(row))));
}
