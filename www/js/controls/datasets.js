// The dataset picker: a radio button under each thumbnail.

import { datasetThumbnail } from "../../generated/unspiral.js";
import { make, setText } from "../dom.js";
import { onPixelRatio, showScene } from "../panels.js";
import { choicesOf, fieldOf } from "./fields.js";

/** @import { UiOptions } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

const SIDE = 42;

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireDatasets(shell, options) {
  for (const { name, label } of choicesOf(fieldOf(options, "dataset").range)) {
    const canvas = make("canvas", { width: SIDE, height: SIDE });
    const radio = make("input", { type: "radio", name: "dataset", class: "unseen", "aria-label": label });
    radio.onchange = () => shell.act({ lab: { set: { key: "dataset", value: name, continued: false } } });
    const tile = make("label", { title: label, "data-dataset": name }, canvas, radio);
    shell.byId("datasets").append(tile);

    let theme = "";
    // Each in a task of its own, so that the plots need not wait for them all.
    const paint = () => setTimeout(() => showScene(canvas, datasetThumbnail(name, theme, SIDE)));
    onPixelRatio(paint);
    shell.on("controls", ({ settings, data, view }) => {
      radio.checked = settings.dataset === name;
      tile.hidden = name === "table" && !data.hasTable;
      if (theme !== view.theme) paint();
      theme = view.theme;
    });
  }
  shell.on("controls", ({ data }) => {
    setText(shell.byId("dataset-name"), data.name);
    setText(shell.byId("dataset-note"), data.note);
  });
}
