// The controls that change how the lab is looked at: the hidden plot's, the views inside the network, and the folds.

import { make, numbered, setOptions, setText, setValue } from "../dom.js";
import { numberBox, wireTyped } from "./typed.js";

/** @import { Projection, Tab, UiOptions, View } from "../../generated/types" */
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
  const list = shell.select("tab");
  list.onchange = () => shell.act({ look: { tab: /** @type {Tab} */ (list.value) } });
  shell.on("controls", ({ view: { tab }, viewsAlone }) => {
    setOptions(list, options.tabs, tab);
    shell.byId("views").dataset.tab = tab;
    list.hidden = viewsAlone.length > 0;
    /** @type {string[]} */
    const shown = list.hidden ? viewsAlone : [tab];
    for (const part of shell.all("[data-tabs]"))
      part.hidden = !part.dataset.tabs?.split(" ").some((name) => shown.includes(name));
  });
  wireHidden(shell);
  wireFolds(shell);
}

/** @param {Shell} shell */
function wireHidden(shell) {
  const [stop, projection] = ["stop", "projection"].map(shell.select);
  stop.onchange = () => shell.act({ look: { moveTo: { position: stop.selectedIndex, dragged: false } } });
  projection.onchange = () => shell.act({ look: { project: /** @type {Projection} */ (projection.value) } });
  for (const [axis, name] of ["x", "y", "z"].entries()) {
    const box = numberBox({});
    const [label, show] = [make("label", {}, `${name} unit`, box), wireTyped(shell, box, { axisUnit: axis })];
    shell.byId("axis-units").append(label);
    shell.on("controls", ({ hidden: { axisUnits } }) => {
      label.hidden = axis >= axisUnits.length;
      show(axisUnits[axis] ?? "");
    });
  }
  shell.on("controls", ({ view, hidden }) => {
    const isProjected = hidden.projections.length > 0;
    setOptions(stop, numbered(hidden.stops), Math.round(hidden.position));
    setOptions(projection, isProjected ? hidden.projections : AS_IT_IS, isProjected ? hidden.projection : "");
    projection.disabled = !isProjected;
    shell.all("[data-panel=hidden]")[0].classList.toggle("turnable", view.solid);
  });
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
