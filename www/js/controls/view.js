// The controls that change how the lab is looked at: the hidden plot's, the tabs, and those inside the tabs.

import { make, numbered, radioChip, setChildren, setOptions, setText, setValue } from "../dom.js";
import { wireTabs } from "./tabs.js";
import { numberBox, wireTyped } from "./typed.js";

/** @import { Tab, UiOptions, View } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

const AS_IT_IS = [{ name: "", label: "As it is" }];

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireView(shell, options) {
  for (const box of /** @type {HTMLInputElement[]} */ (shell.all("[data-view]"))) {
    const key = /** @type {keyof View} */ (box.dataset.view);
    box.onchange = () => shell.act({ look: { set: { [key]: box.checked } } });
    shell.on("controls", ({ view }) => Object.assign(box, { checked: view[key] }));
  }
  const showTab = wireTabs(shell, "tabs", (tab) => shell.act({ look: { tab: /** @type {Tab} */ (tab) } }));
  shell.on("controls", ({ view }) => showTab(view.tab));
  wireHidden(shell, options);
  wireSteps(shell);
  wireFolds(shell);
}

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
function wireHidden(shell, { projections }) {
  const [stop, projection] = ["stop", "projection"].map(shell.select);
  stop.onchange = () => shell.act({ look: { moveTo: { position: stop.selectedIndex, dragged: false } } });
  projection.onchange = () => shell.act({ look: { set: { projection: projection.value } } });
  for (const [axis, name] of ["x", "y", "z"].entries()) {
    const box = numberBox({});
    const [label, show] = [make("label", {}, `${name} unit`, box), wireTyped(shell, box, { axisUnit: axis })];
    shell.byId("axis-units").append(label);
    shell.on("controls", ({ hidden: { axisUnits } }) => {
      label.hidden = axis >= axisUnits.length;
      show(axisUnits[axis] ?? "");
    });
  }
  shell.on("controls", ({ view, hidden: { stops, position, projected } }) => {
    setOptions(stop, numbered(stops), Math.round(position));
    setOptions(projection, projected ? projections : AS_IT_IS, projected ? view.projection : "");
    projection.disabled = !projected;
    shell.all("[data-panel=hidden]")[0].classList.toggle("turnable", view.solid);
  });
}

/** @param {Shell} shell */
function wireSteps(shell) {
  const chip = (/** @type {number} */ step) =>
    radioChip("step", () => shell.act({ look: { set: { step } } }), make("span"));
  shell.on("controls", ({ steps, view }) =>
    setChildren(shell.byId("steps"), steps, chip, ({ children }, name, step) => {
      /** @type {HTMLInputElement} */ (children[0]).checked = step === Math.min(view.step, steps.length - 1);
      setText(children[1], name);
    }),
  );
}

/** @param {Shell} shell */
function wireFolds(shell) {
  const [layers, folds] = ["fold-layers", "folds"].map(shell.input);
  layers.oninput = () => shell.act({ look: { foldLayers: layers.valueAsNumber } });
  folds.oninput = () => shell.act({ look: { set: { folds: folds.valueAsNumber } } });
  shell.buttons({
    "fold-deep": { lab: { loadFolding: { wide: false } } },
    "fold-wide": { lab: { loadFolding: { wide: true } } },
  });
  shell.on("controls", ({ settings, view }) => {
    const count = Math.min(view.foldLayers, settings.layers.length);
    Object.assign(layers, { max: settings.layers.length, disabled: settings.layers.length < 2 });
    setValue(layers, count);
    setText(shell.byId("fold-layers-value"), String(count));
    setValue(folds, view.folds);
    setText(shell.byId("folds-value"), String(view.folds));
  });
}
