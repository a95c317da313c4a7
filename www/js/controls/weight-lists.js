// Three lists that reach any weight or bias without a pointer: its layer, its unit and its input.

import { numbered, setOptions } from "../dom.js";

/** @import { ChosenWeight } from "../../generated/types" */

/**
 * Gives a function that shows a weight in them.
 * @param {HTMLSelectElement[]} lists
 * @param {(target: ChosenWeight["target"]) => void} choose
 * @returns {(weight: ChosenWeight) => void}
 */
export function wireWeightLists([level, unit, input], choose) {
  level.onchange = () => choose({ kind: "weight", level: level.selectedIndex + 1, unit: 0, input: 0 });
  unit.onchange = input.onchange = () => {
    // The first choice of input is the bias.
    const source = input.selectedIndex ? input.selectedIndex - 1 : null;
    choose({ kind: "weight", level: level.selectedIndex + 1, unit: unit.selectedIndex, input: source });
  };
  return ({ target, levels, units, inputs }) => {
    setOptions(level, numbered(levels), target.level - 1);
    setOptions(unit, numbered(units), target.unit);
    setOptions(input, numbered(inputs), (target.input ?? -1) + 1);
  };
}
