/** @import { Layer, Stack } from "./types.js" */
import { drawLayer, newContext, PANEL } from "./paint.js";

/**
 * The layers of `stack`, with those that `other` has in the same shape moved `share` of the way there.
 * @param {Stack} stack
 * @param {Stack} other
 * @param {number} share
 * @returns {Layer[]}
 */
function glided(stack, other, share) {
  const twins = new Map(other);
  return stack.map(([key, layer]) => {
    const twin = twins.get(key);
    if (!twin || twin.id === layer.id || !layer.shape || twin.shape !== layer.shape) return layer;
    return { ...layer, id: "", points: layer.points.map((value, at) => value + (twin.points[at] - value) * share) };
  });
}

/** A panel's canvas. Between two stops, an artist whose shape is unchanged glides and the others cross-fade. */
export class PanelScreen {
  #context = newContext(1, 1);
  #spare = newContext(1, 1);
  canvas = this.#context.canvas;
  /** @type {Stack} */
  #from = [];
  /** @type {Stack} */
  #to = [];
  #width = PANEL.width;
  #painted = false;

  /**
   * @param {Stack} stack
   * @param {boolean} wide
   */
  aim(stack, wide) {
    const same = stack.length === this.#to.length && stack.every(([, layer], at) => layer.id === this.#to[at][1].id);
    this.#painted &&= same;
    [this.#from, this.#to] = [this.#to, stack];
    this.#width = PANEL.width * (wide ? 2 : 1);
  }

  /** @param {number} cssWidth */
  resize(cssWidth) {
    const width = Math.max(1, Math.round(cssWidth * devicePixelRatio));
    const height = Math.max(1, Math.round((width * PANEL.height) / this.#width));
    if (width === this.canvas.width && height === this.canvas.height) return;
    for (const { canvas } of [this.#context, this.#spare]) Object.assign(canvas, { width, height });
    this.#painted = false;
  }

  /** @param {number} share How far the easing has come; 1 is the stop itself. */
  paint(share) {
    if (this.#painted) return;
    this.#painted = share >= 1;
    if (share >= 1 || !this.#from.length) {
      this.#fill(this.#context, glided(this.#to, [], 0));
      return;
    }
    const [before, after] = [glided(this.#from, this.#to, share), glided(this.#to, this.#from, 1 - share)];
    this.#fill(this.#context, before);
    if (before.length === after.length && before.every((layer, at) => layer.id === after[at].id)) return;
    this.#fill(this.#spare, after);
    this.#context.globalAlpha = share;
    this.#context.drawImage(this.#spare.canvas, 0, 0);
    this.#context.globalAlpha = 1;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Layer[]} layers
   */
  #fill(context, layers) {
    context.fillStyle = "#fff";
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    for (const layer of layers) drawLayer(context, layer, this.canvas.width / this.#width);
  }
}
