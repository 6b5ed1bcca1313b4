// Saves the run on show as a file. Python makes it in slices: see `widgets/downloads.py`.

/** @import { Player } from "../player.js" */
/** @import { Message } from "../types.js" */
import { element, saveFile } from "../dom.js";
import { features } from "../player.js";

/**
 * @param {Player} player
 * @param {Message} request
 * @param {(share: number) => boolean} goOn Is told the share that is done, and may call it off.
 * @returns {Promise<Message>} The last reply, with the `file` that was saved or an `error`.
 */
async function fetchExport(player, request, goOn) {
  let reply = await player.send({ do: "export", ...request });
  const { ticket } = reply;
  const pieces = [];
  // A reply with a share may also repeat an error of the settings, which does not concern the export.
  while ("share" in reply && !reply.file) {
    if (!goOn(reply.share)) return player.send({ do: "export_cancel" });
    reply = await player.send({ do: "export_more", ticket });
    if (reply.tail?.length) pieces.push(reply.tail);
  }
  if (reply.file && goOn(1)) saveFile(reply.file, new Blob(pieces));
  return reply;
}

features.push((player) => {
  /** @type {Promise<Message>} */
  let working = Promise.resolve({});

  function open() {
    const say = (/** @type {string} */ key, values = {}) => player.say(`export.${key}`, values);
    const copies = element("input", { type: "number", min: 1, max: 60, value: 1, required: true });
    const stops = element("input", { type: "text", maxlength: 200, placeholder: say("each_kind") });
    const progress = element("progress", { "aria-label": say("working") });
    const outcome = element("p", { class: "lk-export-outcome", role: "status" });
    let wanted = false;
    const giveUp = () => {
      wanted = false;
    };
    const cancel = element("button", { onclick: giveUp }, say("cancel"));
    const busy = element("div", { class: "lk-export-busy lk-buttons", hidden: true }, progress, cancel);

    /**
     * @param {string} name
     * @param {string} format
     * @param {() => Message} options
     * @param {HTMLInputElement} [field]
     */
    function choice(name, format, options = () => ({}), field = undefined) {
      const button = element(
        "button",
        { "data-export": name, onclick: () => field?.reportValidity() !== false && start(button, format, options()) },
        element("b", {}, say(name), element("small", {}, format)),
        element("span", {}, say(`${name}_help`)),
      );
      return element("div", {}, button, field ? element("label", {}, say(`${name}_field`), field) : "");
    }

    /**
     * @param {HTMLElement} button
     * @param {string} format
     * @param {Message} options
     */
    async function start(button, format, options) {
      wanted = choices.disabled = true;
      busy.hidden = false;
      outcome.textContent = say("working");
      progress.removeAttribute("value");
      cancel.focus();
      await working; // one from a dialog that was closed is still being called off
      working = fetchExport(player, { format, options }, (share) => {
        if (share) progress.value = share;
        return wanted;
      });
      const reply = await working;
      outcome.textContent = !wanted ? say("cancelled") : reply.file ? say("saved", { file: reply.file }) : reply.error;
      if (!("share" in reply)) player.warn(""); // it is said here instead
      choices.disabled = false;
      busy.hidden = true;
      button.focus();
    }

    const here = () => ({ step: player.step });
    const choices = element(
      "fieldset",
      { class: "lk-exports", "aria-label": say("title") },
      choice("page", "html"),
      choice("table", "csv"),
      choice("video", "mp4"),
      choice("animation", "gif"),
      choice("picture", "png", here),
      choice("drawing", "svg", here),
      choice("handout", "pdf", () => ({ stops: stops.value.trim() || null }), stops),
      choice("worksheet", "pdf", () => ({ copies: copies.valueAsNumber }), copies),
    );
    player.dialog(say("title"), choices, busy, outcome).addEventListener("close", giveUp);
  }

  const offered = () => player.source.live && !player.head.cards;
  player.tool("download", 50, "M12 4v11M7 11l5 5 5-5M5 20h14", open, offered);
});
