// The dataset picker: a radio button under each thumbnail.

import { all, byId, make, setText } from "../dom.js";
import { showScene } from "../outlets.js";
import { breathe } from "../time.js";
import { choicesOf, fieldOf } from "./fields.js";

/** @import { App } from "../app.js" */
/** @import { UiOptions } from "../../generated/types" */

const SIDE = 42;

/**
 * @param {App} app
 * @param {UiOptions} catalogue
 */
export function wireDatasets(app, catalogue) {
  for (const { name, label } of choicesOf(fieldOf(catalogue, "dataset").range)) {
    const canvas = make("canvas", { width: SIDE, height: SIDE });
    const radio = make("input", { type: "radio", name: "dataset", class: "unseen", "aria-label": label });
    radio.onchange = () => app.act((studio) => studio.change({ dataset: name }, false));
    const tile = make("label", { title: label, "data-dataset": name }, canvas, radio);
    byId("datasets").append(tile);
    app.onControls(({ settings, data }) => {
      radio.checked = settings.dataset === name;
      tile.hidden = name === "table" && !data.hasTable;
    });
  }
  app.onControls(({ data }) => {
    setText(byId("dataset-name"), data.name);
    setText(byId("dataset-note"), data.note);
  });
}

/**
 * Paints the thumbnails, now and whenever the theme or the pixels change. The plots need not wait for this.
 * @param {App} app
 */
export async function paintThumbnails(app) {
  let paintedFor = "";
  const paintAll = async () => {
    const conditions = `${app.controls.view.theme} ${devicePixelRatio}`;
    if (paintedFor === conditions) return;
    paintedFor = conditions;
    for (const tile of all("[data-dataset]")) {
      await breathe();
      showScene(
        /** @type {HTMLCanvasElement} */ (tile.firstChild),
        app.studio.thumbnail(tile.dataset.dataset, SIDE),
      );
    }
  };
  await paintAll();
  app.onControls(paintAll);
}
