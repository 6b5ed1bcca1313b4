// A guest's page can follow the lecturer's lesson, settings, step and question: see `server/classroom.py`.

/** @import { Player } from "../player.js" */
/** @import { Message } from "../types.js" */
import { element } from "../dom.js";
import { connect } from "./visit.js";

/** @param {Player} player */
export function following(player) {
  const follows = () => !player.source.live && player.flags.get("follow") === "1";
  const state = element("span", { class: "lk-follow-state", role: "status" });
  const button = element("button", { "data-action": "follow", onclick: () => (follows() ? stop() : start()) });
  player.tools.after(element("div", { class: "lk-offers" }, state, button));
  /** @type {Message} */
  let cue = {};
  /** @type {ReturnType<typeof connect>} */
  let line;
  /** @type {Promise<unknown>} Messages are taken in their order. */
  let turn = Promise.resolve();
  let failures = 0;

  function label() {
    const doing = failures ? "reconnecting" : cue.leading && cue.step != null ? "following" : "awaiting";
    state.textContent = follows() ? player.say(doing) : "";
    state.dataset.state = doing;
    button.textContent = player.say(follows() ? "unfollow" : "follow");
    button.hidden = !follows() && !cue.leading;
  }

  function start() {
    if (player.source.live) return location.assign(`?${player.head.gallery}&follow=1`); // which frees the kernel
    player.flags.set("follow", "1");
    player.root.classList.add("lk-following");
    /** @type {HTMLElement | null} */ (player.transport.querySelector('[aria-pressed="true"]'))?.click(); // pause
    player.feed.close();
    if (player.feed.waitingSince) turn = new Promise((done) => player.addEventListener("reply", done, { once: true }));
    line?.send({ follow: true });
    player.emit("mode");
    label();
  }

  /** Back to the recorded example, and to the same step unless the lecturer had changed its settings. */
  function stop() {
    const all = [...new URLSearchParams(player.head.link)];
    const kept = all.filter(([name]) => ["lesson", "example", "lang"].includes(name));
    const same = kept.length === all.length && !player.head.ownTable && !player.head.pinned && !player.head.cards;
    location.replace(`?${new URLSearchParams([...kept, ...(same ? [["step", String(player.step)]] : [])])}`);
  }

  /** @param {Message} message */
  async function take(message) {
    if (message.chunk) {
      const link = player.head.link.split("&")[0];
      const reply = await player.film.take(message.chunk);
      if (reply.head && reply.head.link.split("&")[0] !== link) player.parts.clear();
      return player.feed.receive(reply);
    }
    const before = cue;
    cue = message;
    if (cue.step != null) player.go(cue.step);
    const open = player.root.classList.contains("lk-asking");
    if (cue.question !== before.question || open !== Boolean(cue.question)) player.emit("ask", cue.question);
    label();
  }

  function listen() {
    line = connect("class", {
      opened() {
        failures = 0;
        if (follows()) line.send({ follow: true });
      },
      heard(message) {
        if (follows()) turn = turn.then(() => take(message));
        else cue = message;
        label();
      },
      closed() {
        cue = {};
        // At scattered moments, so that a whole class does not knock at once.
        setTimeout(listen, Math.min(++failures, 10) * 1000 * (0.5 + Math.random()));
        label();
      },
    });
  }

  const voted = element("p", { class: "lk-votes", role: "status" });
  player.on("answer", (event) => {
    if (!follows()) return;
    event.preventDefault(); // the lecturer reveals it
    line.send({ question: cue.question, choice: event.detail.choice });
    player.root.querySelectorAll(".lk-option").forEach((option, at) => {
      option.ariaPressed = String(at === event.detail.choice);
    });
    voted.textContent = player.say("voted");
    player.root.querySelector(".lk-question")?.append(voted);
  });
  const ignoreKey = (/** @type {Event} */ event) => follows() && event.stopImmediatePropagation();
  player.addEventListener("key", ignoreKey, { capture: true });
  player.on("head", label);
  if (follows()) start();
  listen();
}
