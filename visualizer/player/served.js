// The entry point for a page of `langkah serve`: see `server/handlers.py`.

import { Player } from "./player.js";
import { WidgetLine } from "./widget.js";

const visit = JSON.parse(document.getElementById("lk-visit")?.textContent ?? "");
const servedApp = /** @type {HTMLElement} */ (document.querySelector(".lk-app"));
const servedLine = new WidgetLine();
const servedFirst = Uint8Array.from(atob(visit.first), (letter) => letter.charCodeAt(0));
const servedPlayer = new Player(servedApp, { first: servedFirst, live: true, page: true, request: servedLine.request });
servedApp.prepend(servedPlayer.root);
const servedStart = servedPlayer.start();
Object.assign(globalThis, {
  langkahAttach: (/** @type {any} */ model) => servedLine.attach(model, servedPlayer, servedStart),
  voila_finish() {},
});
new WebSocket(`${location.origin.replace("http", "ws")}${visit.base}langkah/seat/${visit.kernel}`);
