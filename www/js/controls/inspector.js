// Edits the chosen weight or bias. Its three lists reach every parameter without a pointer.

import { numbered, setOptions, setValue } from "../dom.js";
import { onSlide } from "./gestures.js";
import { wireTyped } from "./typed.js";

/** @import { Target } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireInspector(shell) {
  const [level, unit, input] = ["part-level", "part-unit", "part-input"].map(shell.select);
  const [box, slider, on] = ["weight", "weight-slider", "unit-on"].map(shell.input);
  /** @type {(level: number, unit: number, input: number | null) => void} */
  const choose = (level, unit, input) =>
    shell.act({ look: { choose: { kind: "weight", level, unit, input } } });

  shell.byId("inspect").onclick = () => {
    choose(1, 0, 0);
    box.focus();
  };
  level.onchange = () => choose(level.selectedIndex + 1, 0, 0);
  // The first choice of input is the bias.
  unit.onchange = input.onchange = () =>
    choose(level.selectedIndex + 1, unit.selectedIndex, input.selectedIndex ? input.selectedIndex - 1 : null);
  const showWeight = wireTyped(shell, box, () => ({
    weight: /** @type {Target} */ (shell.controls.weight?.target),
  }));
  onSlide(slider, (value, continued) => shell.act({ lab: { weight: { value, continued } } }));
  on.onchange = () => shell.act({ lab: { unitOn: on.checked } });

  shell.on("controls", ({ weight }) => {
    shell.byId("inspector").hidden = !weight;
    shell.byId("inspector-hint").hidden = Boolean(weight);
    if (!weight) return;
    shell.byId("inspector").ariaLabel = weight.name;
    setOptions(level, numbered(weight.levels), weight.target.level - 1);
    setOptions(unit, numbered(weight.units), weight.target.unit);
    setOptions(input, numbered(weight.inputs), (weight.target.input ?? -1) + 1);
    on.checked = Boolean(weight.on);
    on.parentElement?.toggleAttribute("hidden", weight.on === null);
  });
  shell.on("transport", ({ weight }) => {
    if (weight === null) return;
    showWeight(Number(weight.toPrecision(5)), true);
    // The slider must hold still under a drag.
    if (slider.matches(":active")) return;
    const reach = 5 * Math.max(1, Math.ceil(Math.abs(weight) / 5));
    Object.assign(slider, { min: -reach, max: reach });
    setValue(slider, weight);
  });
}
