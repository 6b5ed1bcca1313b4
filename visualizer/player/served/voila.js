// Voila's scripts keep a browser busy for a second or more, so they are loaded once the first picture is painted.

import { element } from "../dom.js";
import { visit } from "./visit.js";

export function loadVoila() {
  // Voila starts at the window's `load`, which may have passed by now.
  const listen = window.addEventListener.bind(window);
  Object.assign(window, {
    addEventListener: (/** @type {string} */ type, /** @type {() => void} */ listener, /** @type {any} */ options) =>
      type === "load" && document.readyState === "complete" ? setTimeout(listener) : listen(type, listener, options),
  });
  const scripts = ["voila-style.js", "voila.js"].map((name) =>
    Object.assign(element("script", { src: `${visit.base}voila/static/${name}` }), { async: false }),
  );
  const append = () => document.head.append(...scripts);
  if (document.hidden) append();
  else requestAnimationFrame(() => setTimeout(append));
}
