// The tabs under the plots, and the controls of the Computation and Regions tabs.

import { byId, inputById, make, setChildren, setText, setValue } from "../dom.js";
import { onSlide } from "./gestures.js";
import { wireTabs } from "./tabs.js";
import { setView } from "./view.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function wireDock(app) {
  // The Regions tab brings the folds with it, and takes them away again.
  let lent = false;
  const showTab = wireTabs(byId("tabs"), (tab) => {
    const own = app.controls.view.regions && !(lent && app.controls.view.tab === "regions");
    lent = tab === "regions" && !own;
    setView(app, { tab, regions: own || lent });
  });
  app.onControls(({ view }) => showTab(view.tab));
  wireSteps(app);
  wireFolds(app);
}

/** @param {App} app */
function wireSteps(app) {
  /** @param {number} step */
  const chip = (step) => {
    const radio = make("input", { type: "radio", name: "step", class: "unseen" });
    radio.onchange = () => setView(app, { step });
    return make("label", { class: "chip" }, radio, make("span"));
  };
  app.onControls(({ steps, view }) =>
    setChildren(byId("steps"), steps, chip, ({ children }, name, step) => {
      /** @type {HTMLInputElement} */ (children[0]).checked = step === Math.min(view.step, steps.length - 1);
      setText(children[1], name);
    }),
  );
}

/** @param {App} app */
function wireFolds(app) {
  const [layers, folds] = [inputById("fold-layers"), inputById("folds")];
  const most = Number(folds.max);
  // At its end the slider means every layer, however many are added.
  onSlide(layers, (count) =>
    setView(app, { regions: true, foldLayers: count < Number(layers.max) ? count : most }),
  );
  onSlide(folds, (count) => setView(app, { folds: count }));
  for (const form of ["deep", "wide"]) {
    byId(`fold-${form}`).onclick = () => {
      app.act((studio) => studio.loadFolding(form === "wide"));
      setView(app, { regions: true, foldLayers: most });
    };
  }
  app.onControls(({ settings, view }) => {
    const count = Math.min(view.foldLayers, settings.layers.length);
    layers.max = String(settings.layers.length);
    layers.disabled = settings.layers.length < 2;
    setValue(layers, count);
    setText(byId("fold-layers-value"), String(count));
    setValue(folds, view.folds);
    setText(byId("folds-value"), String(view.folds));
  });
}
