// The table drawer: the ways to bring a table, above a preview of it. Python does all the reading.

/** @import { Player } from "../player.js" */
/** @import { Message } from "../types.js" */
import { element } from "../dom.js";
import { features } from "../player.js";
import { PointPad } from "./data-draw.js";
import { CellGrid } from "./data-grid.js";
import { previewOf } from "./data-preview.js";

const UPLOAD_PIECE = 2 ** 19; // bytes; Colab drops a message of about 1 MB
const TABLE_WAYS = ["file", "paste", "type", "draw", "builtin"];

class TableDrawer {
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  /** @type {Message} The latest preview: see `visualizer/widgets/preview.py`. */
  #table = {};
  #way = "file";
  #uploads = 0;
  #ways = element("div", { class: "lk-ways" });
  #source = element("div", { class: "lk-source" });
  #progress = element("div", { class: "lk-sending", role: "status" });
  #preview = element("div", { class: "lk-preview" });
  #foot = element("div", { class: "lk-drawer-foot" });

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.grid = new CellGrid(this.say, (rows) => this.ask("type", { rows }));
    this.pad = new PointPad(this.say, (points) => this.ask("draw", { points }));
  }

  say = (/** @type {string} */ key, values = {}) => this.player.say(`table.${key}`, values);

  /**
   * @param {string} action
   * @param {Message} [details]
   * @param {ArrayBuffer[]} [buffers]
   */
  ask = async (action, details = {}, buffers = []) => {
    this.#preview.ariaBusy = "true";
    const reply = await this.player.send({ do: `table.${action}`, ...details }, buffers);
    this.#preview.ariaBusy = "false";
    if (reply.table || reply.failed) this.#show(reply.table ?? this.#table, reply.refused ?? reply.error);
    return reply;
  };

  /** @param {Message} [table] By default, the one that is on the screen. */
  async open(table) {
    if (this.#dialog?.open) return;
    const shown = table ?? (await this.player.send({ do: "table.look" })).table;
    if (!shown || this.#dialog?.open) return;
    const body = element("div", { class: "lk-drawer-body" }, this.#source, this.#progress, this.#preview);
    this.#dialog = this.player.dialog(this.say("title"), this.#ways, body, this.#foot);
    this.#dialog.classList.add("lk-drawer");
    this.#dialog.addEventListener("close", () => this.grid.flush());
    this.#show(shown);
    this.#turnTo(shown.way || "file");
  }

  /**
   * @param {Blob} content
   * @param {string} name Empty for pasted cells.
   */
  async upload(content, name) {
    const mine = ++this.#uploads;
    await this.open();
    this.#turnTo(name ? "file" : "paste");
    this.#show(this.#table); // without the last refusal
    const { size } = content;
    const bar = element("progress", { max: size || 1, value: 0, "aria-label": this.say("reading") });
    const label = element("span", {}, this.say("uploading", { name: name || this.say("pasted") }));
    this.#progress.replaceChildren(label, bar);
    try {
      for (let at = 0; mine === this.#uploads; at += UPLOAD_PIECE) {
        const piece = await content.slice(at, at + UPLOAD_PIECE).arrayBuffer();
        if (mine !== this.#uploads) return;
        if (at + UPLOAD_PIECE >= size) {
          label.textContent = this.say("reading");
          bar.removeAttribute("value");
        } else bar.value = at;
        const reply = await this.ask("upload", { name, size, at }, [piece]);
        if (reply.table || reply.failed) break;
      }
    } catch {
      this.#show(this.#table, this.say("unreadable"));
    }
    if (mine === this.#uploads) this.#progress.replaceChildren();
  }

  /** @param {string} way */
  #turnTo(way) {
    this.grid.flush();
    this.#way = this.#source.dataset.way = way;
    const tab = (/** @type {string} */ each) => {
      const attributes = { "data-way": each, "aria-pressed": String(each === way), onclick: () => this.#turnTo(each) };
      return element("button", attributes, this.say(`ways.${each}`));
    };
    this.#ways.replaceChildren(...TABLE_WAYS.map(tab));
    this.#source.replaceChildren(...this.#sourceOf(way));
    /** @type {HTMLElement} */ (
      this.#source.querySelector("textarea") ?? this.#ways.children[TABLE_WAYS.indexOf(way)]
    ).focus();
  }

  /** @param {string} way */
  #sourceOf(way) {
    const table = this.#table;
    if (way === "type") return this.grid.show(table.grid, table.most);
    if (way === "draw") return this.pad.show(table.classes);
    if (way === "paste") {
      // Some phone keyboards insert the clipboard as typing, with no paste event.
      const onchange = () => area.value && this.upload(new Blob([area.value]), "");
      const area = element("textarea", { rows: 2, placeholder: this.say("paste_here"), onchange });
      area.ariaLabel = this.say("paste_here");
      return [area];
    }
    if (way === "builtin") {
      return table.builtin.map((/** @type {string[]} */ [name, about]) => {
        const attributes = { "data-table": name, onclick: () => this.ask("use", { name }) };
        return element("button", attributes, element("b", {}, about), element("small", {}, name));
      });
    }
    const onchange = () => input.files?.[0] && this.upload(input.files[0], input.files[0].name);
    const input = element("input", { type: "file", hidden: true, onchange });
    const choose = element("button", { class: "lk-primary", onclick: () => input.click() }, this.say("choose"));
    return [input, choose, element("span", {}, this.say("drop")), element("small", {}, this.say("formats"))];
  }

  /**
   * @param {Message} table
   * @param {string} [refusal]
   */
  #show(table, refusal) {
    this.#table = table;
    const scrolled = this.#preview.querySelector(".lk-rows")?.scrollLeft ?? 0;
    const focused = this.#preview.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
    this.#preview.replaceChildren(...previewOf(table, refusal, this.player, this.ask));
    this.#preview.querySelector(".lk-rows")?.scrollTo(scrolled, 0);
    for (const control of this.#preview.querySelectorAll("[data-key]")) {
      if (control instanceof HTMLElement && control.dataset.key === focused) control.focus({ preventScroll: true });
    }
    if (this.#way === "file" || this.#way === "paste")
      this.#preview.firstElementChild?.scrollIntoView({ block: "nearest" });
    const own = table.isOwn
      ? element("button", { "data-action": "forget", onclick: () => this.ask("forget") }, this.say("forget"))
      : element("button", { "data-action": "own", onclick: () => this.ask("use") }, `← ${table.own}`);
    const onward = { class: "lk-primary", "data-action": "done", onclick: () => this.#dialog?.close() };
    const ready = this.say(this.player.head.cards ? "to_lessons" : "done");
    const done = element("button", onward, table.problem || table.question ? this.player.say("close") : ready);
    const back = { "data-action": "earlier", onclick: () => this.ask("earlier") };
    const earlier = table.isOwn && table.earlier ? element("button", back, `← ${this.say("earlier")}`) : "";
    this.#foot.replaceChildren(table.own ? own : "", earlier, done);
  }
}

features.push((player) => {
  const drawer = new TableDrawer(player);
  const offered = () => player.source.live && Boolean(player.head.takesTable || player.head.cards);
  player.tool("data", 10, "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14", () => drawer.open(), offered);
  player.on("reply", ({ detail }) => detail.asks && drawer.open(detail.table));

  const area = player.source.page ? document.documentElement : player.app;
  const options = { signal: player.signal };
  const hasFile = (/** @type {DragEvent} */ event) => offered() && event.dataTransfer?.types.includes("Files");
  const hint = (/** @type {boolean} */ on) => {
    if (on) player.root.dataset.dropping = drawer.say("drop_here");
    else delete player.root.dataset.dropping;
  };
  /** @param {DragEvent} event */
  function hover(event) {
    if (!hasFile(event)) return;
    event.preventDefault();
    event.stopPropagation();
    hint(event.type === "dragover" || (event.type === "dragleave" && Boolean(event.relatedTarget)));
    const file = event.type === "drop" && event.dataTransfer?.files[0];
    if (file) drawer.upload(file, file.name);
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    area.addEventListener(type, hover, options);

  /** @param {ClipboardEvent} event */
  function paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const target = /** @type {Element} */ (event.target);
    const elsewhere = target.closest("input, textarea, [contenteditable], dialog") && !target.closest(".lk-drawer");
    if (!offered() || elsewhere || !text.trim().includes("\n")) return;
    event.preventDefault();
    drawer.upload(new Blob([text]), "");
  }
  area.addEventListener("paste", paste, options);
});
