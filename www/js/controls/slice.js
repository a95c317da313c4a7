// For data with more than two features: the input plot's axes, and where the other columns are held.

import { make, numbered, setChildren, setOptions, setText, setValue } from "../dom.js";
import { onSlide } from "./gestures.js";

/** @import { Shell } from "../shell.js" */

const STEPS = 200;

/** @param {Shell} shell */
export function wireSlice(shell) {
  const lists = [shell.select("slice-x"), shell.select("slice-y")];
  lists.forEach((list, axis) => {
    list.onchange = () => shell.act({ look: { axis: { axis, column: list.selectedIndex } } });
  });
  shell.on("controls", ({ data: { slice } }) => {
    shell.byId("slice").hidden = !slice;
    if (!slice) return;
    for (const [axis, list] of lists.entries())
      setOptions(list, numbered(slice.held.map(({ name }) => name)), slice.axes[axis]);
    setChildren(
      shell.byId("slice-held"),
      slice.held,
      (column) => heldRow(shell, column),
      (row, held) => {
        const [name, slider, text, list] =
          /** @type {[HTMLElement, HTMLInputElement, HTMLElement, HTMLSelectElement]} */ ([...row.children]);
        const [low, high] = held.range;
        row.hidden = !held.free;
        list.hidden = held.categories.length === 0;
        slider.hidden = text.hidden = !list.hidden;
        slider.ariaLabel = list.ariaLabel = row.title = `Hold ${held.name} at`;
        slider.ariaValueText = held.text;
        setText(name, held.name);
        setText(text, held.text);
        setValue(slider, Math.round((STEPS * (held.value - low)) / (high - low)));
        setOptions(list, numbered(held.categories), held.value);
      },
    );
  });
}

/**
 * @param {Shell} shell
 * @param {number} column
 */
function heldRow(shell, column) {
  const [slider, list] = [make("input", { type: "range", min: 1, max: STEPS - 1 }), make("select")];
  const columns = () => shell.controls.data.slice?.held ?? [];
  /** @param {number} value */
  const hold = (value) => shell.act({ look: { hold: { column, value } } });
  onSlide(slider, (step) => {
    const [low, high] = columns()[column].range;
    hold(low + ((high - low) * step) / STEPS);
  });
  list.onchange = () => hold(list.selectedIndex);
  return make(
    "div",
    { class: "field" },
    make("span"),
    slider,
    make("span", { class: "value", "aria-hidden": "true" }),
    list,
  );
}
