// On a guest's recorded page, "Change settings" opens the same step live, if a kernel is free.

/** @import { Player } from "../player.js" */
import { element, icon } from "../dom.js";
import { banner, goLive, visit } from "./visit.js";

/** @param {Player} player */
export function guestPage(player) {
  const announce = banner(player);
  /** @param {string} key */
  function tell(key) {
    const close = element("button", { onclick: () => announce() }, player.say("close"));
    announce(element("p", {}, player.say(key)), key === "starting" ? "" : close);
  }
  async function change() {
    tell("starting");
    const refusal = await goLive(player, true);
    if (refusal) tell(refusal);
  }
  player.on("settings", (event) => {
    event.preventDefault();
    change();
  });

  const picture = player.tools.querySelector('[data-tool="settings"] .lk-icon') ?? icon("");
  player.tools.querySelector('[data-tool="settings"]')?.remove();
  const button = element(
    "button",
    { "data-action": "change", onclick: change },
    picture,
    player.say("change_settings"),
  );
  button.hidden = Boolean(player.head.cards);
  player.root.querySelector(".lk-offers")?.append(button);
  player.flags.delete("live");
  if (visit.notice) tell(visit.notice);
}
