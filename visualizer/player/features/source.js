// The generator's own source, with the line at which it stands.

/** @import { Part } from "../types.js" */
import { features } from "../player.js";

features.push((player) => {
  let open = false;
  function toggle() {
    open = !open;
    button.ariaPressed = String(open);
    player.refresh();
  }
  const button = player.tool("code", 30, "M8 7l-5 5 5 5M16 7l5 5-5 5", toggle);
  player.on("key", (event) => {
    if (event.detail !== "c") return;
    event.preventDefault();
    toggle();
  });
  player.on("arrange", ({ detail: parts }) => {
    const source = player.frame?.source;
    if (!open || !source || !parts.length) return;
    const ranked = /** @type {Part[]} */ (parts).toSorted((a, b) => a.rank - b.rank);
    const main = ranked.find((part) => !part.pinned) ?? ranked[0];
    const code = {
      name: "source",
      slot: "source",
      rank: -1,
      title: player.say("code"),
      code: source.text,
      line: source.line,
    };
    parts.splice(0, parts.length, main, {
      ...code,
      wide: player.width >= 960 && !main.wide && !player.flags.has("present"),
    });
  });
});
