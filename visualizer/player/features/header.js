// The way back to the gallery, the title, the examples and the language.

import { element, icon } from "../dom.js";
import { features } from "../player.js";

features.push((player) => {
  const reachable = (/** @type {string} */ link) => player.source.live || Boolean(player.source.address?.(link));
  const home = element("button", { class: "lk-home", onclick: () => player.open(player.head.gallery) });
  home.append(icon("M3 20h6v-5h6v-5h6V4"));
  const heading = element("h1");
  const examples = element("select", { class: "lk-examples", onchange: () => player.open(examples.value) });
  player.title.append(home, heading, examples);

  const other = () => Object.keys(player.head.languages).find((lang) => lang !== player.head.lang) ?? "en";
  const otherLink = () => `${player.head.languages[other()]}&step=${player.step}`;
  const switchLanguage = () =>
    player.source.live ? player.send({ do: "set", options: { lang: other() } }) : player.open(otherLink());
  const globe = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18";
  player.tool("other_language", 80, globe, switchLanguage, () => reachable(otherLink()));

  let listed = "";
  player.on("head", () => {
    const { head } = player;
    heading.textContent = head.title;
    home.title = home.ariaLabel = player.say("gallery");
    home.disabled = Boolean(head.cards) || !reachable(head.gallery);
    examples.ariaLabel = player.say("example");
    const offered = (head.examples ?? []).filter(({ link, current }) => current || reachable(link));
    examples.hidden = offered.length < 2;
    if (JSON.stringify(offered) !== listed) {
      listed = JSON.stringify(offered);
      examples.replaceChildren(...offered.map(({ label, link }) => element("option", { value: link }, label)));
    }
  });
  player.on("reply", ({ detail }) => {
    if (detail.head || detail.error) examples.value = player.head.examples?.find(({ current }) => current)?.link ?? "";
  });

  player.on("stop", () => {
    const { head } = player;
    const [phase, iteration] = head.stops[player.step];
    const remarks = [...head.notices, ...(head.ownTable && player.source.live ? [player.say("not_in_link")] : [])];
    const listRemarks = () => player.dialog(head.title, ...remarks.map((remark) => element("p", {}, remark)));
    const legend = (head.legend ?? []).map((line) => element("b", { class: "lk-legend" }, line));
    player.status.replaceChildren(
      element("b", { class: "lk-phase" }, head.phases[phase]),
      element("span", { class: "lk-iteration" }, iteration ? player.say("iteration", { n: iteration }) : ""),
      element(
        "span",
        { class: "lk-notices", title: remarks.join(" · "), onclick: () => remarks.length && listRemarks() },
        ...legend,
        remarks.join(" · "),
      ),
    );
    const next = player.atEnd ? head.next : null;
    const onward = next ?? player.frame?.see;
    if (onward && reachable(onward.link)) {
      const onclick = () => player.open(onward.link);
      const label = player.say(next ? "next_lesson" : "see_lesson", onward);
      player.status.append(element("button", { class: "lk-onward", onclick }, label));
    }
    if (head.failure) player.warn(player.atEnd ? head.failure : "");
  });
});
