// The projection view: the whole screen, two panels, large type.

import { element } from "../dom.js";
import { features } from "../player.js";

features.push((player) => {
  const blank = element("div", { class: "lk-blank", hidden: true, onclick: () => cover(false) });
  player.root.append(blank);
  const presenting = () => player.app.classList.contains("lk-presenting");
  const narrow = () => player.source.page && matchMedia("(width < 700px)").matches;
  const cover = (/** @type {boolean} */ on) => {
    blank.hidden = !on;
  };

  /** @param {boolean} on */
  function present(on) {
    player.app.classList.toggle("lk-presenting", on);
    player.app.classList.remove("lk-settings-open");
    button.ariaPressed = String(on);
    if (on) player.flags.set("present", "1");
    else player.flags.delete("present");
    // Without a key press or a click the browser refuses, and the view fills the window instead.
    if (on && navigator.userActivation?.isActive) player.app.requestFullscreen?.().catch(() => {});
    else if (!on && document.fullscreenElement) document.exitFullscreen();
    player.root.focus({ preventScroll: true });
    player.refresh();
    player.emit("mode");
  }

  function settings() {
    if (!player.source.live) {
      if (player.emit("settings"))
        player.dialog(player.say("settings"), element("p", {}, player.say("recorded_settings")));
    } else if (presenting() || narrow()) player.app.classList.toggle("lk-settings-open");
  }

  const button = player.tool("present", 70, "M3 4h18v12H3zM12 16v4M8 20h8", () => present(!presenting()));
  const sliders = "M4 7h9M17 7h3M15 4v6M4 17h3M11 17h9M9 14v6";
  player.tool("settings", 5, sliders, settings).classList.toggle("lk-presenting-only", player.source.live);

  /** @type {Record<string, () => void>} */
  const keys = {
    f: () => present(!presenting()),
    F5: () => present(true), // a clicker's "start the show" must never reload the page
    b: () => cover(Boolean(blank.hidden)),
    ".": () => cover(Boolean(blank.hidden)),
    s: settings,
  };
  // The features start in the order of their names, so a blank screen takes a key before the transport does.
  player.on("key", (event) => {
    const key = event.detail;
    const part = /^[1-4]$/.test(key) ? player.frame?.parts[Number(key) - 1] : undefined;
    if (!blank.hidden) cover(false);
    else if (keys[key] && (key === "F5" || !player.head.cards)) keys[key]();
    else if (part) player.parts.enlarge(part.slot);
    else if (key === "Escape" && player.parts.enlarged) player.parts.enlarge("");
    else if (key === "Escape" && presenting()) present(false);
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  const left = () => !document.fullscreenElement && presenting() && present(false);
  document.addEventListener("fullscreenchange", left, { signal: player.signal });
  if (player.flags.get("present") === "1") present(true);
  else if (player.source.live && player.flags.has("live") && narrow()) settings(); // a student has asked for them
});
