// The lesson editor.

import { numberBox, wireTyped } from "../controls/typed.js";
import { checkboxes, make, setChildren, setText, setValue, showIfAny } from "../dom.js";

/** @import { EditorAction, GoalKey, UiOptions } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireEditor(shell, options) {
  const edit = (/** @type {EditorAction} */ edit) => shell.act({ lesson: { edit } });
  const [title, text, invitation, question] = ["title", "text", "try", "question"].map((name) =>
    shell.input(`editor-${name}`),
  );
  title.oninput = () => edit({ title: title.value });
  text.oninput = () => edit({ text: text.value });
  invitation.oninput = () => edit({ invitation: invitation.value });
  question.oninput = () => edit({ question: question.value });
  shell.buttons({
    "editor-add": { lesson: { edit: "addStep" } },
    "editor-up": { lesson: { edit: { move: { down: false } } } },
    "editor-down": { lesson: { edit: { move: { down: true } } } },
    "editor-delete": { lesson: { edit: "delete" } },
    "editor-capture": { lesson: { edit: "capture" } },
    "editor-preview": { lesson: { edit: "preview" } },
    "editor-close": { lesson: { edit: "close" } },
    "editor-hand-out": { dialog: "handOut" },
    "editor-mark": { dialog: "mark" },
  });
  shell.byId("editor-add").addEventListener("click", () => text.focus());
  // The list grows or shrinks at the first click, so the second of a double click could land on any of these.
  for (const name of ["add", "delete", "capture"])
    shell
      .byId(`editor-${name}`)
      .addEventListener("click", (event) => event.detail > 1 && event.stopImmediatePropagation(), true);
  const stepRow = (/** @type {number} */ choose) => {
    const button = make("button", { type: "button", title: "Edit this step, and set the lab up as it does" });
    button.onclick = () => edit({ choose });
    return make("li", {}, button);
  };
  wireTask(shell, options);

  shell.on("controls", ({ editor }) => {
    shell.byId("editor").hidden = !editor;
    if (!editor) return;
    const { steps, chosen, step } = editor;
    setValue(title, editor.title);
    setChildren(shell.byId("editor-steps"), steps, stepRow, ({ children: [button] }, words, index) => {
      setText(button, `${index + 1}. ${words}`);
      button.setAttribute("aria-current", String(index === chosen));
    });
    shell.button("editor-up").disabled = chosen === 0;
    shell.button("editor-down").disabled = chosen + 1 >= steps.length;
    for (const name of ["delete", "preview", "hand-out", "mark"])
      shell.button(`editor-${name}`).disabled = !step;
    shell.byId("editor-step").hidden = !step;
    shell.byId("editor-empty").hidden = Boolean(step);
    setValue(text, step?.text ?? "");
    setValue(invitation, step?.invitation ?? "");
    setValue(question, step?.question ?? "");
    showIfAny(shell.byId("editor-problem"), step?.problem ?? null);
  });
}

/**
 * The chosen step's goal and locks.
 * @param {Shell} shell
 * @param {UiOptions} options
 */
function wireTask(shell, { goalKeys, freedoms }) {
  const [locks, list] = [shell.input("editor-locks"), shell.byId("editor-free")];
  const free = checkboxes(list, freedoms, []);
  locks.onchange = list.onchange = () =>
    shell.act({ lesson: { edit: { free: locks.checked ? free() : null } } });
  const bounds = goalKeys.map(({ name, label }) => {
    const words = name.endsWith("Accuracy") ? `${label}, %` : label;
    const boxes = ["least", "most"].map((end) =>
      numberBox({ "aria-label": `${words}, at ${end}`, inputmode: "decimal" }),
    );
    shell.byId("editor-goal").append(make("span", {}, words), ...boxes);
    return boxes.map((box, end) =>
      wireTyped(shell, box, { bound: [/** @type {GoalKey} */ (name), end === 0] }),
    );
  });
  shell.on("controls", ({ editor }) => {
    const step = editor?.step;
    if (!step) return;
    locks.checked = Boolean(step.free);
    list.hidden = !step.free;
    for (const box of list.querySelectorAll("input")) box.checked = Boolean(step.free?.includes(box.value));
    for (const [key, shows] of bounds.entries())
      for (const [end, show] of shows.entries()) show(step.bounds[key][end]);
  });
}
