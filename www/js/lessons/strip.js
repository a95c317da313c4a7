// The strip that leads through a lesson, with its goal and its answer.

import { make, setChildren, setText, setValue, showIfAny } from "../dom.js";

/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireLesson(shell) {
  const [strip, next] = ["lesson", "lesson-next"].map(shell.byId);
  shell.buttons({
    "lesson-back": { go: "previousStep" },
    "lesson-next": { go: "nextStep" },
    "lesson-leave": { go: "leaveLesson" },
    "lesson-restart": { lesson: "startOver" },
    "lesson-hand-in": { dialog: "handIn" },
    "lesson-marks": { dialog: "mark" },
  });
  wireTask(shell);
  let place = "";
  shell.on("controls", ({ lesson }) => {
    if (!lesson && strip.contains(shell.focused)) shell.byId("lessons").focus();
    strip.hidden = !lesson;
    const isNew = place !== `${lesson?.title} ${lesson?.place}`;
    place = `${lesson?.title} ${lesson?.place}`;
    if (!lesson || !isNew) return;
    setText(shell.byId("lesson-title"), lesson.title);
    setText(shell.byId("lesson-place"), lesson.place);
    showIfAny(next, lesson.next);
    shell.button("lesson-back").disabled = lesson.isFirst;
    // Once the dialog that led here has closed.
    if (lesson.isFirst || !strip.contains(shell.focused))
      queueMicrotask(() =>
        (next.hidden ? shell.byId("lesson-hand-in") : next).focus({ preventScroll: true }),
      );
  });
}

/** @param {Shell} shell */
function wireTask(shell) {
  const [answer, conditions] = [shell.input("lesson-answer"), shell.byId("goal-conditions")];
  answer.oninput = () => shell.act({ lesson: { answer: answer.value } });
  shell.on("controls", ({ lesson }) => {
    if (!lesson) return;
    answer.hidden = lesson.answer === null;
    answer.readOnly = lesson.isVisit;
    setValue(answer, lesson.answer ?? "");
    showIfAny(shell.byId("lesson-freedom"), lesson.freedom);
    shell.byId("goal").hidden = !lesson.hasGoal;
    shell.byId("lesson-restart").hidden = !lesson.hasGoal || lesson.isVisit;
    shell.byId("lesson-hand-in").hidden = !lesson.canHandIn;
    shell.byId("lesson-marks").hidden = !lesson.isVisit;
  });
  shell.on("transport", ({ goal }) => {
    setText(shell.byId("goal-title"), goal?.isMet ? "✓ Goal reached" : "Goal");
    shell.byId("goal").classList.toggle("met", Boolean(goal?.isMet));
    // Going on is allowed at any time, but invited only once the goal is reached.
    shell.byId("lesson-next").classList.toggle("primary", goal?.isMet ?? true);
    showIfAny(shell.byId("goal-problem"), goal?.problem ?? null);
    const row = () => make("li", {}, make("span"), make("strong"), make("progress"));
    setChildren(conditions, goal?.conditions ?? [], row, (item, { label, value, wanted, isMet, share }) => {
      const [words, figure, bar] = item.children;
      setText(words, `${label}, ${wanted}`);
      setText(figure, `${value} ${isMet ? "✓" : "✗"}`);
      Object.assign(bar, { value: share, ariaLabel: label });
      item.classList.toggle("met", isMet);
    });
  });
}
