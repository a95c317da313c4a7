// A width slider and an activation for each hidden layer, and the buttons that add and remove layers.

import { make, setChildren, setOptions, setText, setValue, showIfAny } from "../dom.js";
import { choicesOf, fieldOf } from "./fields.js";
import { onWarpedSlide } from "./gestures.js";
import { numberBox, wireTyped } from "./typed.js";

/** @import { Shell } from "../shell.js" */
/** @import { Activation, UiOptions } from "../../generated/types" */

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireLayers(shell, options) {
  const activations = [
    { name: "", label: "As the network" },
    ...choicesOf(fieldOf(options, "activation").range),
  ];
  const retrain = shell.input("retrain");
  shell.buttons({ "add-layer": { lab: "addLayer" }, "remove-layer": { lab: "removeLayer" } });
  retrain.onchange = () => shell.act({ lab: { retrain: retrain.checked } });
  /** @type {ReturnType<typeof widthRow>[]} */
  const rows = [];

  shell.on("controls", (controls) => {
    const { layers, layerActivations } = controls.settings;
    shell.button("add-layer").disabled = layers.length === options.mostLayers;
    shell.button("remove-layer").disabled = layers.length === 0;
    retrain.checked = controls.retrain;
    retrain.setAttribute("aria-checked", String(controls.retrain));
    setText(shell.byId("summary"), controls.summary);
    showIfAny(shell.byId("origin"), controls.origin);
    setText(shell.byId("training-summary"), controls.training);
    const rowOf = (/** @type {number} */ layer) => {
      rows[layer] ??= widthRow(shell, layer, options.widest);
      return rows[layer].element;
    };
    setChildren(shell.byId("layers"), layers, rowOf, (_, width, layer) => rows[layer].show(width));
    setChildren(
      shell.byId("layer-activations"),
      layers,
      (layer) => activationRow(shell, layer),
      (row, _, layer) =>
        setOptions(
          /** @type {HTMLSelectElement} */ (row.lastChild),
          activations,
          layerActivations[layer] ?? "",
        ),
    );
  });
}

/** The track is logarithmic in the width plus this, which gives the small widths the most room. */
const OFFSET = 3;

/**
 * @param {number} width
 * @param {number} widest
 */
function shareOf(width, widest) {
  return Math.log((width + OFFSET) / (1 + OFFSET)) / Math.log((widest + OFFSET) / (1 + OFFSET));
}

/**
 * @param {number} share
 * @param {number} widest
 */
function widthAt(share, widest) {
  const ratio = (widest + OFFSET) / (1 + OFFSET);
  return Math.round((1 + OFFSET) * ratio ** Math.min(1, Math.max(0, share)) - OFFSET);
}

/**
 * @param {Shell} shell
 * @param {number} layer
 * @param {number} widest
 */
function widthRow(shell, layer, widest) {
  const name = `Layer ${layer + 1}`;
  const slider = make("input", {
    type: "range",
    class: "unseen",
    "aria-label": `${name} width`,
    min: 1,
    max: widest,
  });
  const [box, track] = [
    numberBox({ "aria-label": `Units in layer ${layer + 1}` }),
    make("span", { class: "track" }, slider),
  ];
  /** @param {PointerEvent} event */
  const valueAt = ({ clientX }) => {
    const { left, width } = track.getBoundingClientRect();
    return widthAt((clientX - left) / width, widest);
  };
  onWarpedSlide(slider, valueAt, (width, continued) =>
    shell.act({ lab: { width: { layer, width, continued } } }),
  );
  const showTyped = wireTyped(shell, box, { width: layer });
  return {
    element: make(
      "div",
      {
        class: "field width",
        "data-part": `layers layer${layer + 1}`,
        title: "The number of units in this hidden layer",
      },
      make("span", {}, name),
      track,
      box,
    ),
    /** @param {number} width */
    show(width) {
      setValue(slider, width);
      showTyped(width);
      track.style.setProperty("--share", `${100 * shareOf(width, widest)}%`);
    },
  };
}

/**
 * @param {Shell} shell
 * @param {number} layer
 */
function activationRow(shell, layer) {
  const select = make("select", { "aria-label": `Layer ${layer + 1} activation` });
  select.onchange = () =>
    shell.act({
      lab: { layerActivation: { layer, activation: /** @type {Activation} */ (select.value) || null } },
    });
  return make(
    "div",
    { class: "field", title: "This layer's own activation" },
    make("span", {}, `Layer ${layer + 1}`),
    select,
  );
}
