// Edits the chosen weight or bias.

import { setValue } from "../dom.js";
import { onSlide } from "./gestures.js";
import { wireTyped } from "./typed.js";
import { wireWeightLists } from "./weight-lists.js";

/** @import { Target } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireInspector(shell) {
  const [box, slider, on] = ["weight", "weight-slider", "unit-on"].map(shell.input);
  const choose = (/** @type {Target} */ choose) => shell.act({ look: { choose } });
  const showLists = wireWeightLists(["part-level", "part-unit", "part-input"].map(shell.select), choose);

  shell.byId("inspect").onclick = () => {
    choose({ kind: "weight", level: 1, unit: 0, input: 0 });
    box.focus();
  };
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
    showLists(weight);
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
