// Predict, then reveal. Emits `question` when one is put, `answer` when it is answered or passed over, and
// `withdrawn` when it goes. The event `ask` puts the current question, or takes it back, from outside.

/** @import { Question } from "../types.js" */
import { element, spanned } from "../dom.js";
import { placeAt } from "../handles.js";
import { features } from "../player.js";

features.push((player) => {
  /** @type {Map<number, {question: Question, choice: number | null, votes?: number[]}>} By the step it was asked at. */
  const answers = new Map();
  /** @type {Question | null} */
  let asking = null;
  /** @type {HTMLElement[]} */
  let marks = [];
  let run = "";
  const box = element("div", { class: "lk-question", role: "group", "aria-live": "polite" });
  const verdict = element("b", { class: "lk-verdict", role: "status" });
  player.note.append(box);
  const enabled = () => player.flags.get("questions") === "1";

  function withdraw() {
    if (!asking) return;
    asking = null;
    if (player.root.contains(document.activeElement)) player.root.focus({ preventScroll: true });
    for (const mark of marks) mark.remove();
    box.replaceChildren();
    player.root.classList.remove("lk-asking");
    player.emit("withdrawn");
  }

  /** @param {number | null} choice */
  function reveal(choice) {
    if (!asking) return;
    const answer = { question: asking, choice };
    answers.set(player.step, answer);
    if (!player.emit("answer", answer)) return;
    withdraw();
    player.go(player.step + 1);
  }

  /** @param {Question} question */
  function ask(question) {
    asking = question;
    player.refresh();
    player.root.classList.add("lk-asking");
    const options = question.options.map(({ label, colour }, at) =>
      element("button", { class: `lk-option lk-${colour}`, onclick: () => reveal(at) }, label),
    );
    box.append(element("p", {}, ...spanned(question.text)), element("div", { class: "lk-options" }, ...options));
    const slot = [...player.parts.slots.values()].find(({ part }) => part?.name === question.panel);
    const wide = Boolean(slot?.part?.wide);
    marks = question.options.flatMap(({ label, at }, choice) =>
      at
        ? [
            placeAt(
              element("button", { class: "lk-pick", "aria-label": label, onclick: () => reveal(choice) }),
              at,
              wide,
            ),
          ]
        : [],
    );
    if (question.about) marks.push(placeAt(element("span", { class: "lk-about" }), question.about, wide));
    slot?.body.append(...marks);
    player.emit("question", { step: player.step, question, box });
  }

  /** A class's votes count where there are any, and otherwise the choice that was made here. */
  function tally() {
    const sums = { right: 0, asked: 0 };
    for (const { question, choice, votes } of answers.values()) {
      const counts = votes?.some(Boolean) ? votes : question.options.map((_, at) => Number(at === choice));
      for (const [at, count] of counts.entries()) {
        sums.asked += count;
        if (question.answers.includes(at)) sums.right += count;
      }
    }
    return sums;
  }

  function toggle() {
    if (enabled()) player.flags.delete("questions");
    else player.flags.set("questions", "1");
    button.ariaPressed = String(enabled());
    withdraw();
    answers.clear();
    player.emit("mode");
  }
  const bubble = "M4 4h16v12H10l-5 4v-4H4zM9 10l2 2 4-4";
  const button = player.tool("questions", 10, bubble, toggle, () => player.head.hasQuestions && !player.head.pinned);
  button.ariaPressed = String(enabled());

  player.on("next", (event) => {
    const question = player.film.frames.get(player.step)?.question;
    if (event.defaultPrevented) return; // a lecture goes elsewhere from here, so the step would not follow
    if (asking) reveal(null);
    else if (enabled() && question && !answers.has(player.step)) ask(question);
    else return;
    event.preventDefault();
  });
  player.on("back", (event) => {
    if (!asking) return;
    withdraw();
    player.refresh();
    event.preventDefault();
  });
  player.on("ask", ({ detail: open }) => {
    const question = player.frame?.question;
    withdraw();
    if (!open || !question) return player.refresh();
    answers.set(player.step, { question, choice: null });
    ask(question);
  });
  player.on("key", (event) => {
    if (event.detail !== "q") return;
    event.preventDefault();
    toggle();
  });
  player.on("arrange", ({ detail: parts }) => {
    const at = parts.findIndex((/** @type {{name: string}} */ part) => part.name === asking?.panel);
    if (at >= 0) parts[at] = { ...parts[at], rank: -2 };
  });
  player.on("head", () => {
    if (player.head.run !== run) answers.clear();
    run = player.head.run;
  });
  player.on("stop", () => {
    withdraw();
    const last = answers.get(player.step - 1);
    const right = last?.question.answers.includes(last.choice ?? -1);
    const remarks = [];
    if (last) {
      const answer = last.question.options[last.question.answers[0]].label;
      remarks.push(player.say(last.choice === null ? "revealed" : right ? "right" : "wrong", { answer }));
    }
    if (player.atEnd && tally().asked) remarks.push(player.say("tally", tally()));
    verdict.textContent = remarks.join(" · ");
    verdict.className = `lk-verdict lk-${!last || last.choice === null ? "blue" : right ? "green" : "red"}`;
    if (remarks.length) player.status.firstElementChild?.after(verdict);
  });
});
