// The Export GIF button and its menu of presets.

import { buttonById, byId, make } from "../dom.js";
import { download, exportBlob } from "../export/index.js";

/** @import { App } from "../app.js" */
/** @import { Catalogue } from "../../generated/types" */

/**
 * @param {App} app
 * @param {Catalogue} catalogue
 */
export function wireExports(app, { presets }) {
  const menu = /** @type {HTMLDetailsElement} */ (byId("export-menu"));
  let busy = false;
  /** @param {string} preset */
  const save = async (preset) => {
    menu.open = false;
    if (busy) return;
    busy = true;
    await download(`unspiral-${preset}.gif`, (watch) => exportBlob(app, "gif", { preset }, watch));
    busy = false;
  };
  buttonById("export-gif").onclick = () => save(presets[0].name);
  for (const { name, label } of presets) {
    const button = make("button", { type: "button" }, label);
    button.onclick = () => save(name);
    byId("presets").append(button);
  }
  document.addEventListener("pointerdown", ({ target }) => {
    menu.open &&= menu.contains(/** @type {Node} */ (target));
  });
  menu.onkeydown = ({ key }) => {
    menu.open &&= key !== "Escape";
  };
}
