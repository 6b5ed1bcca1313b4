// Carries the player's commands over a widget's messages.

/** @import { Message } from "./types.js" */
/** @import { Player } from "./player.js" */
import { bytesOf } from "./bytes.js";

export class WidgetLine {
  #client = Math.random().toString(36).slice(2); // a widget may have several views
  /** @type {(chunk: Uint8Array) => void} */
  #answer = () => {};
  /** @type {(model: any) => void} */
  #attached = () => {};
  #model = new Promise((resolve) => {
    this.#attached = resolve;
  });

  /**
   * A request made before the widget has arrived waits for it.
   * @param {Message} command
   * @param {ArrayBuffer[]} buffers
   * @returns {Promise<Uint8Array>}
   */
  request = (command, buffers) =>
    new Promise((resolve) => {
      this.#answer = resolve;
      this.#model.then((model) => model.send({ ...command, client: this.#client }, undefined, buffers));
    });

  /**
   * @param {any} model
   * @param {Player} player
   * @param {Promise<void>} started
   * @returns {() => void} Detaches it again.
   */
  attach(model, player, started) {
    const listen = (/** @type {Message} */ message, /** @type {DataView[]} */ buffers) => {
      if (message.client === this.#client) this.#answer(bytesOf(buffers[0]));
      else if (message.stale && message.by !== this.#client) started.then(() => player.feed.nudge());
    };
    model.on("msg:custom", listen);
    this.#attached(model);
    return () => model.off("msg:custom", listen);
  }
}
