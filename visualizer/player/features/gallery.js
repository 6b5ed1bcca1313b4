// The front page: a picture and a question for each lesson, in the order of the course.

import { element } from "../dom.js";
import { features } from "../player.js";

features.push((player) => {
  const gallery = element("div", { class: "lk-gallery" });
  player.stage.before(gallery);
  player.on("head", () => {
    const cards = (player.head.cards ?? []).map(({ link, picture, title, question, chapter }, at) => {
      const onclick = (/** @type {MouseEvent} */ event) => {
        if (event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        player.open(link);
      };
      return element(
        "a",
        { class: "lk-card", href: player.source.address?.(link) ?? `?${link}`, onclick },
        picture ? element("img", { src: `data:image/webp;base64,${picture}`, alt: "" }) : "",
        element("small", {}, `${at + 1} · ${chapter}`),
        element("h2", {}, title),
        element("p", {}, question),
      );
    });
    const tagline = element("p", { class: "lk-tagline" }, player.say("tagline"));
    gallery.replaceChildren(...(cards.length ? [tagline, element("div", { class: "lk-cards" }, ...cards)] : []));
  });
});
