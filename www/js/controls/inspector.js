// Edits the chosen weight or bias. Its three lists reach every parameter without a pointer.

import { byId, inputById, numbered, selectById, setOptions, setValue } from "../dom.js";
import { onSlide, onTyped } from "./gestures.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function wireInspector(app) {
  const [level, unit, input] = ["part-level", "part-unit", "part-input"].map(selectById);
  const [box, slider, on] = ["weight", "weight-slider", "unit-on"].map(inputById);
  /** @type {(level: number, unit: number, input: number | null) => void} */
  const choose = (level, unit, input) =>
    app.act((studio) => studio.choose({ kind: "weight", level, unit, input }));

  byId("inspect").onclick = () => {
    choose(1, 0, 0);
    box.focus();
  };
  level.onchange = () => choose(level.selectedIndex + 1, 0, 0);
  // The first choice of input is the bias.
  unit.onchange = input.onchange = () =>
    choose(level.selectedIndex + 1, unit.selectedIndex, input.selectedIndex ? input.selectedIndex - 1 : null);
  onTyped(box, (value) =>
    app.act((studio) => studio.setWeight(value === "" ? Number.NaN : Number(value), false)),
  );
  onSlide(slider, (value, continued) => app.act((studio) => studio.setWeight(value, continued)));
  on.onchange = () => app.act((studio) => studio.switchUnit(on.checked));

  app.onControls(({ part }) => {
    byId("inspector").hidden = !part;
    byId("inspector-hint").hidden = Boolean(part);
    if (part?.target.kind !== "weight") return;
    byId("inspector").setAttribute("aria-label", part.name);
    setOptions(level, numbered(part.levels), part.target.level - 1);
    setOptions(unit, numbered(part.units), part.target.unit);
    setOptions(input, numbered(part.inputs), (part.target.input ?? -1) + 1);
    on.checked = Boolean(part.on);
    /** @type {HTMLElement} */ (on.parentElement).hidden = part.on === null;
  });
  app.onTransport(({ weight }) => {
    if (weight === null) return;
    // The range must hold still under a drag.
    if (!slider.matches(":active")) {
      const reach = 5 * Math.max(1, Math.ceil(Math.abs(weight) / 5));
      Object.assign(slider, { min: -reach, max: reach });
    }
    setValue(slider, weight);
    setValue(box, Number(weight.toPrecision(5)));
  });
}
