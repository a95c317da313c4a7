// Boxes that are typed in. The app reads the text, so that it can take numbers as people write them.

import { make } from "../dom.js";

/** @import { TextField } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/** @param {Record<string, string | number>} attributes */
export function numberBox(attributes) {
  return make("input", {
    type: "text",
    role: "spinbutton",
    inputmode: "numeric",
    autocomplete: "off",
    ...attributes,
  });
}

/**
 * The text is sent once the typing is done, for the field that the box stood for when it began.
 * Gives a function that shows the true value. A `live` one, which training changes, waits while the box has the focus.
 * @param {Shell} shell
 * @param {HTMLInputElement} box
 * @param {TextField | (() => TextField)} fieldOf
 * @returns {(value: string | number, live?: boolean) => void}
 */
export function wireTyped(shell, box, fieldOf) {
  /** @type {{ field: TextField, identity: number } | null} */
  let typing = null;
  let [truth, isSending] = ["", false];
  const begin = () => {
    typing ??= {
      field: typeof fieldOf === "function" ? fieldOf() : fieldOf,
      identity: shell.controls.identity,
    };
  };
  const finish = () => {
    const [field, text] = [typing?.field, box.value];
    [typing, box.value, isSending] = [null, truth, true];
    if (field) shell.act({ type: { field, text } });
    isSending = false;
  };
  box.addEventListener("input", begin);
  for (const type of ["change", "blur"]) box.addEventListener(type, finish);
  box.addEventListener("keydown", (event) => {
    const step = box.matches("[role=spinbutton]") && { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (step) {
      event.preventDefault();
      begin();
      box.value = String(Number((Number(box.value) + step * Number(box.dataset.step ?? 1)).toPrecision(12)));
    }
    if (event.key === "Escape") typing = null;
    if (step || event.key === "Enter" || event.key === "Escape") finish();
  });
  return (value, live = false) => {
    truth = String(value);
    if (typing?.identity !== shell.controls.identity) typing = null;
    const isBusy = typing || (live && !isSending && shell.focused === box);
    if (!isBusy && box.value !== truth) box.value = truth;
  };
}
