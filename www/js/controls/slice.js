// For data with more than two features: the input plot's axes, and where the other columns are held.

import { byId, make, numbered, selectById, setChildren, setOptions, setText, setValue } from "../dom.js";
import { onSlide } from "./gestures.js";
import { setView, withAxis } from "./view.js";

/** @import { App } from "../app.js" */

const STEPS = 200;

/** @param {App} app */
export function wireSlice(app) {
  const lists = [selectById("slice-x"), selectById("slice-y")];
  lists.forEach((list, axis) => {
    list.onchange = () =>
      setView(app, { axes: withAxis(app.controls.data.slice?.axes ?? [], axis, list.selectedIndex) });
  });
  app.onControls(({ data: { slice } }) => {
    byId("slice").hidden = !slice;
    if (!slice) return;
    for (const [axis, list] of lists.entries()) setOptions(list, numbered(slice.features), slice.axes[axis]);
    setChildren(
      byId("slice-held"),
      slice.held,
      (column) => heldRow(app, column),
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
 * @param {App} app
 * @param {number} column
 */
function heldRow(app, column) {
  const [slider, list] = [make("input", { type: "range", min: 1, max: STEPS - 1 }), make("select")];
  const columns = () => app.controls.data.slice?.held ?? [];
  /** @param {number} value */
  const hold = (value) =>
    setView(app, { held: columns().map((_, at) => (at === column ? value : app.controls.view.held[at])) });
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
