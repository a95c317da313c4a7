// The dataset picker: a radio button under each thumbnail.

import { byId, make, setText } from "../dom.js";
import { showScene } from "../outlets.js";
import { choicesOf, fieldOf } from "./fields.js";

/** @import { App } from "../app.js" */
/** @import { Catalogue } from "../../generated/types" */

const SIDE = 42;

/**
 * @param {App} app
 * @param {Catalogue} catalogue
 */
export function wireDatasets(app, catalogue) {
  for (const { name, label } of choicesOf(fieldOf(catalogue, "dataset").range)) {
    const canvas = make("canvas");
    const radio = make("input", { type: "radio", name: "dataset", class: "unseen", "aria-label": label });
    radio.onchange = () => app.act((studio) => studio.change({ dataset: name }, false));
    const tile = make("label", { title: label, "data-dataset": name }, canvas, radio);
    byId("datasets").append(tile);
    let paintedFor = "";
    app.onControls(({ settings, view, data }) => {
      radio.checked = settings.dataset === name;
      tile.hidden = name === "table" && !data.hasTable;
      const conditions = `${view.theme} ${devicePixelRatio}`;
      if (paintedFor !== conditions) showScene(canvas, app.studio.thumbnail(name, SIDE));
      paintedFor = conditions;
    });
  }
  app.onControls(({ data }) => {
    setText(byId("dataset-name"), data.name);
    setText(byId("dataset-note"), data.note);
  });
}
