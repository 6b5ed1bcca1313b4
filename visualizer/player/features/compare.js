// Pins the run on show, so that the next change of a setting appears beside it.

import { features } from "../player.js";

features.push((player) => {
  const toggle = () => player.send({ do: "pin", on: !player.head.pinned });
  const offered = () => player.source.live && !player.head.cards;
  const button = player.tool("compare", 20, "M4 5h6v14H4zM14 5h6v14h-6z", toggle, offered);
  player.on("head", () => {
    button.ariaPressed = String(Boolean(player.head.pinned));
  });
});
