// The list of lessons, and the strip that leads through one.

import { fetchAsset } from "../assets.js";
import { make, setText } from "../dom.js";

/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireLesson(shell) {
  const [strip, next] = ["lesson", "lesson-next"].map(shell.byId);
  shell.buttons({
    "lesson-back": { go: "previousStep" },
    "lesson-next": { go: "nextStep" },
    "lesson-leave": { go: "leaveLesson" },
  });
  shell.on("fetchLessons", async () => {
    // A teacher may edit this file in a hosted copy, so the browser must ask whether it has changed.
    const text = fetchAsset("lessons.json", { cache: "no-cache" }).then((file) => file.text());
    shell.act({
      host: {
        lessons: await text.then(
          (Ok) => ({ Ok }),
          (error) => ({ Err: error.message }),
        ),
      },
    });
  });
  shell.on("dialog", (dialog) => {
    if (dialog?.kind !== "lessons") return;
    const items = dialog.value.map(([title, steps], lesson) => {
      const words = [make("strong", {}, `${lesson + 1}. ${title}`), make("span", {}, `${steps} steps`)];
      const button = make("button", { type: "button", title: "Start this lesson" }, ...words);
      button.onclick = () => shell.act({ go: { lesson } });
      return make("li", {}, button);
    });
    shell.byId("lessons-list").replaceChildren(...items);
  });
  let place = "";
  shell.on("controls", ({ lesson }) => {
    if (!lesson && strip.contains(shell.focused)) shell.byId("lessons").focus();
    strip.hidden = !lesson;
    const isNew = place !== lesson?.place;
    place = lesson?.place ?? "";
    if (!lesson || !isNew) return;
    setText(shell.byId("lesson-title"), lesson.title);
    setText(shell.byId("lesson-place"), lesson.place);
    setText(next, lesson.next);
    shell.button("lesson-back").disabled = lesson.isFirst;
    // Once the dialog that led here has closed.
    if (lesson.isFirst || !strip.contains(shell.focused))
      queueMicrotask(() => next.focus({ preventScroll: true }));
  });
}
