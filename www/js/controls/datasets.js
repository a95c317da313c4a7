// The dataset picker: the present one, which opens into named tiles in groups.

import { datasetThumbnail } from "../../generated/unspiral.js";
import { make, setText } from "../dom.js";
import { onPixelRatio, showScene } from "../panels.js";
import { choicesOf, fieldOf } from "./fields.js";

/** @import { UiOptions } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

const SIDE = 44;

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireDatasets(shell, options) {
  const picker = /** @type {HTMLDetailsElement} */ (shell.byId("dataset-picker"));
  const close = () => {
    picker.open = false;
    picker.querySelector("summary")?.focus();
  };
  const choices = choicesOf(fieldOf(options, "dataset").range);
  /** @param {string} name */
  const tileOf = (name) => {
    const label = choices.find((choice) => choice.name === name)?.label ?? name;
    const radio = make("input", { type: "radio", name: "dataset", class: "unseen" });
    radio.onchange = () => shell.act({ lab: { set: { key: "dataset", value: name, continued: false } } });
    // The arrow keys click too, but they only look through the tiles.
    radio.onclick = ({ detail }) => void picker.toggleAttribute("open", detail === 0);
    radio.onkeydown = ({ key }) => void (/^(Enter|Escape)$/.test(key) && setTimeout(close));
    const canvas = make("canvas", { width: SIDE, height: SIDE, "data-dataset": name });
    const tile = make("label", { title: `Train on this data: ${label}` }, canvas, label, radio);
    shell.on("controls", ({ settings, data }) => {
      radio.checked = settings.dataset === name;
      tile.hidden = name === "table" && !data.hasTable;
    });
    return tile;
  };
  for (const [group, names] of options.datasetGroups) {
    const legend = make("legend", {}, group);
    shell.byId("datasets").append(make("fieldset", { class: "datasets" }, legend, ...names.map(tileOf)));
  }
  picker.querySelector("button")?.addEventListener("click", close);

  // Only those in sight are drawn, so that the plots need not wait for them.
  const present = shell.byId("dataset-thumbnail");
  const paint = () => {
    const canvases = /** @type {HTMLCanvasElement[]} */ (
      picker.open ? shell.all("[data-dataset]") : [present]
    );
    for (const canvas of canvases) {
      const wanted = [canvas.dataset.dataset, shell.controls.view.theme, devicePixelRatio];
      if (canvas.dataset.drawn !== wanted.join())
        showScene(canvas, datasetThumbnail(wanted[0], wanted[1], SIDE));
      canvas.dataset.drawn = wanted.join();
    }
  };
  picker.ontoggle = () => {
    paint();
    picker.scrollIntoView({ block: "nearest" });
  };
  onPixelRatio(paint);
  shell.on("controls", ({ settings, data }) => {
    present.dataset.dataset = settings.dataset;
    setText(shell.byId("dataset-name"), data.name);
    setText(shell.byId("dataset-note"), data.note);
    paint();
  });
}
