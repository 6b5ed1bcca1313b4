// The lecturer's side of a class: the students' QR code, leading, and the tally of their answers.

/** @import { Player } from "../player.js" */
/** @import { Message } from "../types.js" */
import { element } from "../dom.js";
import { connect, enquire, visit } from "./visit.js";

const WAS_LEADING = "langkah-leading";

/** @param {Player} player */
export function leading(player) {
  /** @type {ReturnType<typeof connect> | null} */
  let line = null;
  /** @type {HTMLElement | null} Where the open question is. */
  let box = null;
  /** @type {Message} */
  let tally = {};
  const followers = element("span", { class: "lk-followers" });
  const answered = element("p", { class: "lk-votes" });
  const lead = element("button", { "data-action": "lead", onclick: toggle });
  const report = () => line?.send({ step: player.step, asking: Boolean(box) });

  function showTally() {
    lead.ariaPressed = button.ariaPressed = String(Boolean(line));
    followers.textContent = line ? player.say("followers", { n: tally.followers ?? 0 }) : "";
    lead.textContent = [player.say(line ? "stop_leading" : "lead"), followers.textContent].filter(Boolean).join(" · ");
    /** @type {number[] | undefined} */
    const votes = line && tally.step === player.step ? tally.votes : undefined;
    if (!box || !votes) return;
    const total = votes.reduce((sum, count) => sum + count, 0);
    box.querySelectorAll(".lk-option").forEach((option, at) => {
      const share = `${Math.round((100 * votes[at]) / (total || 1))}%`;
      option.setAttribute("data-votes", share);
      /** @type {HTMLElement} */ (option).style.setProperty("--share", share);
    });
    answered.textContent = player.say("answered", { n: total, of: Math.max(total, tally.followers) });
    box.querySelector(".lk-options")?.append(answered);
  }

  function toggle() {
    sessionStorage.setItem(WAS_LEADING, line ? "" : "1"); // so that a restored page goes on leading
    if (line) return line.close();
    line = connect(`lead/${visit.kernel}`, {
      opened: report,
      heard(message) {
        tally = message;
        showTally();
      },
      closed() {
        [line, tally] = [null, {}];
        showTally();
      },
    });
    showTally();
  }

  async function invite() {
    const response = await enquire(`invitation?lang=${player.head.lang}`);
    if (!response?.ok) return player.warn(player.say("still_away"));
    /** @type {{links: {link: string, qr: string}[]}} */
    const { links } = await response.json();
    const card = element("div", { class: "lk-invitation" }, player.say("no_network"));
    let at = -1;
    const turn = () => {
      const { link, qr } = links[++at % links.length];
      card.replaceChildren(element("img", { src: qr, alt: player.say("scan") }), element("p", {}, link));
    };
    if (links.length) turn();
    const other = links.length > 1 ? element("button", { onclick: turn }, player.say("other_address")) : "";
    const buttons = element("div", { class: "lk-buttons" }, lead, other);
    showTally();
    player.dialog(player.say("scan"), card, buttons, element("p", {}, player.say("lead_help")));
  }

  const code = "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v.1M14 20h.1M18 18h2v2h-2z";
  const button = player.tool("share", 65, code, invite, () => true);
  button.append(followers);
  player.on("key", (event) => {
    const action = { j: invite, l: toggle }[/** @type {"j" | "l"} */ (event.detail)];
    if (!action) return;
    event.preventDefault();
    action();
  });
  player.on("question", ({ detail }) => {
    box = detail.box;
    report();
  });
  player.on("answer", ({ detail }) => {
    if (tally.step === player.step) detail.votes = tally.votes;
  });
  player.on("withdrawn", () => {
    box = null;
    queueMicrotask(report); // by then the page is at its next step
  });
  player.on("stop", report);
  player.on("head", () => player.head.cards && report());
  player.on("head", showTally);
  if (sessionStorage.getItem(WAS_LEADING)) toggle();
}
