// A width slider and an activation for each hidden layer, and the buttons that add and remove layers.

import { buttonById, byId, inputById, make, setChildren, setOptions, setText, setValue } from "../dom.js";
import { choicesOf, fieldOf } from "./fields.js";
import { onTyped, onWarpedSlide } from "./gestures.js";

/** @import { App } from "../app.js" */
/** @import { UiOptions } from "../../generated/types" */

const FIRST_WIDTH = 8;

/**
 * @param {App} app
 * @param {UiOptions} catalogue
 */
export function wireLayers(app, catalogue) {
  const { range } = fieldOf(catalogue, "layers");
  if (range.kind !== "list" || range.of.kind !== "number") return;
  const widest = range.of.max;
  const activations = [
    { name: "", label: "As the network" },
    ...choicesOf(fieldOf(catalogue, "activation").range),
  ];
  const widths = () => app.controls.settings.layers;
  /** @param {number[]} layers */
  const setLayers = (layers) => app.act((studio) => studio.change({ layers }, false));

  const [add, remove, retrain] = [buttonById("add-layer"), buttonById("remove-layer"), inputById("retrain")];
  add.onclick = () => setLayers([...widths(), widths().at(-1) ?? FIRST_WIDTH]);
  remove.onclick = () => setLayers(widths().slice(0, -1));
  retrain.onchange = () => app.act((studio) => studio.setRetrain(retrain.checked));

  app.onControls((controls) => {
    const { layers, layerActivations } = controls.settings;
    add.disabled = layers.length === range.max;
    remove.disabled = layers.length === 0;
    retrain.checked = controls.retrain;
    retrain.setAttribute("aria-checked", String(controls.retrain));
    setText(byId("summary"), controls.summary);
    setChildren(
      byId("layers"),
      layers,
      (index) => widthRow(app, index, widest),
      (row, width) => {
        for (const input of row.querySelectorAll("input")) setValue(input, width);
        row.style.setProperty("--share", `${100 * shareOf(width, widest)}%`);
      },
    );
    setChildren(
      byId("layer-activations"),
      layers,
      (index) => activationRow(app, index),
      (row, _, index) =>
        setOptions(
          /** @type {HTMLSelectElement} */ (row.lastChild),
          activations,
          layerActivations[index] ?? "",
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
 * @param {App} app
 * @param {number} index
 * @param {number} widest
 */
function widthRow(app, index, widest) {
  const name = `Layer ${index + 1}`;
  const limits = { min: 1, max: widest };
  const slider = make("input", { type: "range", class: "unseen", "aria-label": `${name} width`, ...limits });
  const box = make("input", { type: "number", "aria-label": `Units in layer ${index + 1}`, ...limits });
  const track = make("span", { class: "track" }, slider);
  /** @type {(width: number | string, continued?: boolean) => void} */
  const change = (width, continued = false) => {
    const layers = app.controls.settings.layers.map((old, at) => (at === index ? width : old));
    app.act((studio) => studio.change({ layers }, continued));
  };
  /** @param {PointerEvent} event */
  const valueAt = ({ clientX }) => {
    const { left, width } = track.getBoundingClientRect();
    return widthAt((clientX - left) / width, widest);
  };
  onWarpedSlide(slider, valueAt, change);
  onTyped(box, change);
  return make(
    "div",
    { class: "field width", title: "The number of units in this hidden layer" },
    make("span", {}, name),
    track,
    box,
  );
}

/**
 * @param {App} app
 * @param {number} index
 */
function activationRow(app, index) {
  const select = make("select", { "aria-label": `Layer ${index + 1} activation` });
  select.onchange = () => {
    const { layers, layerActivations: old } = app.controls.settings;
    const layerActivations = layers.map((_, at) => (at === index ? select.value : old[at]) || null);
    app.act((studio) => studio.change({ layerActivations }, false));
  };
  return make(
    "div",
    { class: "field", title: "This layer's own activation" },
    make("span", {}, `Layer ${index + 1}`),
    select,
  );
}
