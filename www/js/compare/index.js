// The Compare view, which takes the lab's place on the page and uses its data and training settings.

import { Study } from "../../generated/unspiral.js";
import { wireTabs } from "../controls/dock.js";
import { all, byId, setText } from "../dom.js";
import { showMessage } from "../notices.js";
import { wireForm } from "./form.js";
import { runStudy } from "./pool.js";
import { RacePane } from "./race.js";
import { StudyPane } from "./studies.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function wireCompare(app) {
  let comparing = false;
  /** @param {boolean} wanted */
  const show = (wanted) => {
    comparing = wanted;
    for (const part of all("[data-mode]")) part.hidden = (part.dataset.mode === "compare") !== comparing;
    setText(byId("compare-toggle"), comparing ? "Back to the lab" : "Compare");
    if (comparing && app.transport.running) app.act((studio) => studio.pause());
  };
  const showLab = () => show(false);
  const race = new RacePane(app, showLab);
  const studies = [new StudyPane(app, "seeds", showLab), new StudyPane(app, "map", showLab)];

  byId("compare-toggle").onclick = () => show(!comparing);
  wireTabs(byId("compare-tabs"));
  // The map has architectures of its own.
  byId("compare-tabs").addEventListener("click", () => {
    byId("architectures").toggleAttribute("disabled", !byId("pane-map").hidden);
  });
  wireForm(app, () => race.prepare());
  app.onControls(() => {
    if (!comparing) return;
    race.prepare();
    for (const study of studies) study.draw();
  });
}

/**
 * For scripts: one row for each architecture and seed.
 * @param {App} app
 * @param {any} options
 */
export async function compare(app, options) {
  const { workers, ...plan } = options ?? {};
  const study = new Study(app.studio, "seeds", typeof options === "object" ? plan : options);
  try {
    await runStudy(study, { workers, onFailure: showMessage });
    return study.rows();
  } finally {
    study.free();
  }
}
