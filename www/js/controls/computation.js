// The computation's steps, their play button, and which part of a wide layer its table shows.

import { setOptions, setText, setValue } from "../dom.js";

/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireComputation(shell) {
  const slider = shell.input("computation-step");
  const lists = /** @type {HTMLSelectElement[]} */ (shell.all("[data-window]"));
  shell.buttons({ "computation-play": { look: "playOrStopComputation" } });
  slider.oninput = () => shell.act({ look: { set: { step: slider.valueAsNumber } } });
  for (const list of lists)
    list.onchange = () =>
      shell.act({ look: { set: { term: lists.map(({ value }) => Number(value) || 1) } } });

  shell.on("controls", ({ view, computation: { steps, isPlaying, windows } }) => {
    const step = Math.min(view.step, steps.length - 1);
    setText(shell.byId("computation-play"), isPlaying ? "Stop" : "Play steps");
    Object.assign(slider, { max: steps.length - 1, ariaValueText: steps[step] });
    setValue(slider, step);
    for (const [axis, list] of lists.entries()) {
      const noun = ["Rows", "Columns"][axis];
      const choices = windows[axis].map(([first, last]) => ({
        name: String(first),
        label: `${noun} ${first}–${last}`,
      }));
      setOptions(
        list,
        choices,
        choices.filter(({ name }) => Number(name) <= view.term[axis]).at(-1)?.name ?? "",
      );
      list.hidden = choices.length < 2;
    }
  });
}
