// The entry point for anywidget, in Jupyter.

import { bytesOf } from "./bytes.js";
import { element } from "./dom.js";
import { Player } from "./player.js";
import { tellOfSilence } from "./silence.js";
import { WidgetLine } from "./widget.js";

/** @param {{model: any, el: HTMLElement}} widget */
function render({ model, el }) {
  const line = new WidgetLine();
  const first = bytesOf(model.get("first"));
  const player = new Player(el, { first, live: true, page: model.get("page"), request: line.request });
  el.append(element("style", {}, `.${model.get("still_class")} { display: none !important; }`));
  const started = player.start();
  const detach = line.attach(model, player, started);
  if (!player.source.page) started.then(() => tellOfSilence(model, player));
  return () => {
    detach();
    player.close();
  };
}

export default { render };
