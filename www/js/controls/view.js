// The controls that change how the lab is looked at.

import { all, byId, make, numbered, selectById, setChildren, setOptions, setValue } from "../dom.js";
import { canvasOf } from "../outlets.js";
import { onTyped } from "./gestures.js";

/** @import { App } from "../app.js" */
/** @import { UiOptions, View } from "../../generated/types" */

const AS_IT_IS = [{ name: "", label: "As it is" }];

/**
 * @param {App} app
 * @param {Partial<Record<keyof View, unknown>>} changes
 */
export function setView(app, changes) {
  app.act((studio) => studio.setView(changes));
}

/**
 * Choosing what is on another axis swaps the two.
 * @param {number[]} axes
 * @param {number} axis
 * @param {unknown} chosen
 */
export function withAxis(axes, axis, chosen) {
  return axes.map((other, at) => (at === axis ? chosen : other === chosen ? axes[axis] : other));
}

/**
 * @param {App} app
 * @param {UiOptions} catalogue
 */
export function wireView(app, { projections }) {
  for (const box of /** @type {HTMLInputElement[]} */ (all("[data-view]"))) {
    const key = /** @type {keyof View} */ (box.dataset.view);
    box.onchange = () => setView(app, { [key]: box.checked });
    app.onControls(({ view }) => {
      box.checked = Boolean(view[key]);
    });
  }

  const [stop, projection] = [selectById("stop"), selectById("projection")];
  stop.onchange = () => app.act((studio) => studio.moveTo(Number(stop.value)));
  projection.onchange = () => setView(app, { projection: projection.value });
  app.onControls(({ view, stops, position, projected, axisUnits, width }) => {
    setOptions(stop, numbered(stops), Math.round(position));
    setOptions(projection, projected ? projections : AS_IT_IS, projected ? view.projection : "");
    projection.disabled = !projected;
    canvasOf("hidden").classList.toggle("turnable", view.solid);

    setChildren(
      byId("axis-units"),
      axisUnits,
      (axis) => unitBox(app, axis),
      (label, unit) => {
        const box = /** @type {HTMLInputElement} */ (label.lastChild);
        box.max = String(width);
        setValue(box, unit);
      },
    );
  });
}

/**
 * @param {App} app
 * @param {number} axis
 */
function unitBox(app, axis) {
  const box = make("input", { type: "number", min: 1 });
  onTyped(box, (unit) => {
    const { axisUnits, view } = app.controls;
    const shown = view.units.map((other, at) => axisUnits[at] ?? other);
    setView(app, { units: withAxis(shown, axis, unit) });
  });
  return make("label", {}, `${"xyz"[axis]} unit`, box);
}
