// The tabs under the plots, and the controls of the Computation and Regions tabs.

import { all, byId, inputById, make, setChildren, setText, setValue } from "../dom.js";
import { onSlide } from "./gestures.js";
import { setView } from "./view.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function wireDock(app) {
  wireTabs(byId("tabs"));
  byId("tab-regions").addEventListener("click", () => setView(app, { regions: true }));
  wireDialogs();
  wireSteps(app);
  wireFolds(app);
}

/** Any button with data-close closes the dialog that it is in. */
export function wireDialogs() {
  for (const button of all("[data-close]")) button.onclick = () => button.closest("dialog")?.close();
}

/** @param {HTMLElement} list */
export function wireTabs(list) {
  const tabs = all(`#${list.id} [role=tab]`);
  /** @param {HTMLElement} chosen */
  const select = (chosen) => {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(String(tab.getAttribute("aria-controls"))).hidden = tab !== chosen;
    }
  };
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(tab));
    tab.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = step && tabs.at((index + step) % tabs.length);
      if (!next) return;
      next.focus();
      next.click();
    };
  });
  select(tabs[0]);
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
