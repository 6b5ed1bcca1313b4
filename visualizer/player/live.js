// The entry point for anywidget, in Voila and Jupyter.

/** @import { Message, Source } from "./types.js" */
import { Player } from "./player.js";

const bytesOf = (/** @type {DataView} */ view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** @param {{model: any, el: HTMLElement}} widget */
function render({ model, el }) {
  const client = Math.random().toString(36).slice(2); // a widget may have several views
  /** @type {(chunk: Uint8Array) => void} */
  let answer = () => {};
  /** @type {Source} */
  const source = {
    first: bytesOf(model.get("first")),
    live: true,
    page: model.get("page"),
    request: (command, buffers) =>
      new Promise((resolve) => {
        answer = resolve;
        model.send({ ...command, client }, undefined, buffers);
      }),
  };
  const player = new Player(el, source);
  const started = player.start();
  const listen = (/** @type {Message} */ message, /** @type {DataView[]} */ buffers) => {
    if (message.client === client) answer(bytesOf(buffers[0]));
    else if (message.stale && message.by !== client) started.then(() => player.feed.nudge());
  };
  model.on("msg:custom", listen);
  return () => {
    model.off("msg:custom", listen);
    player.close();
  };
}

export default { render };
