// The list of lessons.

import { fetchAsset } from "../assets.js";
import { make, setText } from "../dom.js";

/** @import { Action } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireLessonList(shell) {
  shell.buttons({
    "lessons-write": { lesson: { write: false } },
    "lessons-edit": { lesson: { write: true } },
    "lessons-hand-out": { dialog: "handOut" },
    "lessons-mark": { dialog: "mark" },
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
  /** @type {(title: string, note: string, action: Action) => HTMLElement} */
  const item = (title, note, action) => {
    const words = [make("strong", {}, title), make("span", {}, note)];
    const button = make("button", { type: "button", title: "Open this lesson" }, ...words);
    button.onclick = () => shell.act(action);
    return make("li", {}, button);
  };
  /** @type {(heading: string, items: HTMLElement[]) => HTMLElement[]} */
  const part = (heading, items) =>
    items.length > 0
      ? [...(heading ? [make("h3", {}, heading)] : []), make("ul", { class: "offers" }, ...items)]
      : [];
  let listed = "";
  shell.on("dialog", (dialog) => {
    if (dialog?.kind !== "lessons") return;
    const { course, own, shown } = dialog.value;
    shell.byId("lessons-shown").hidden = !shown;
    shell.byId("lessons-mark").hidden = !shown?.[1];
    setText(shell.byId("lessons-shown-title"), shown?.[0] ?? "");
    const items = own.map(([id, title]) => item(title, "", { lesson: { resume: id } }));
    shell.byId("lessons-own").replaceChildren(...part("Yours", items));
    // The user's own come a moment later, and must not take away the button that is being pressed.
    if (listed === JSON.stringify(course)) return;
    listed = JSON.stringify(course);
    const all = course.map(({ title, length, isDone }, lesson) =>
      item(`${lesson + 1}. ${title}`, isDone ? "✓ Done" : length, { go: { lesson } }),
    );
    const parts = [...new Set(course.map((entry) => entry.part))];
    const groups = parts.flatMap((name) =>
      part(
        name,
        all.filter((_, at) => course[at].part === name),
      ),
    );
    shell.byId("lessons-list").replaceChildren(...groups);
  });
}
