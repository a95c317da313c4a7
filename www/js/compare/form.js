// What is to be compared: the architectures and the number of epochs.

import { defaultPlan, matchedArchitectures, parseArchitecture } from "../../generated/unspiral.js";
import { typedIn } from "../controls/gestures.js";
import { all, byId, inputById } from "../dom.js";
import { attempt } from "../notices.js";

/** @import { App } from "../app.js" */

const boxes = /** @type {HTMLInputElement[]} */ (all("#architectures input[type=text]"));

/**
 * @param {App} app
 * @param {() => void} onChange
 */
export function wireForm(app, onChange) {
  const { architectures, seeds, epochs, goal } = defaultPlan();
  fill(architectures);
  inputById("compare-epochs").valueAsNumber = epochs;
  inputById("compare-goal").valueAsNumber = 100 * goal;
  inputById("seeds-count").valueAsNumber = seeds.length;

  for (const input of [...boxes, inputById("compare-epochs")]) input.onchange = onChange;
  byId("match").onclick = () =>
    attempt(() => {
      fill(matchedArchitectures(app.studio, numberIn("budget")));
      onChange();
    });
}

/** @param {number[][]} architectures */
export function fill(architectures) {
  for (const [index, box] of boxes.entries()) box.value = architectures[index]?.join(", ") ?? "";
}

export function readArchitectures() {
  return boxes.filter((box) => box.value.trim()).map((box) => parseArchitecture(box.value));
}

/** @param {string} id */
export function numberIn(id) {
  return typedIn(inputById(id));
}
