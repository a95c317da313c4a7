// The Compare view, which takes the lab's place on the page and uses its data and training settings.

import { Study } from "../../generated/unspiral.js";
import { wireTabs } from "../controls/tabs.js";
import { all, byId, setText } from "../dom.js";
import { showMessage } from "../notices.js";
import { fill, wireForm } from "./form.js";
import { runStudy } from "./pool.js";
import { RacePane } from "./race.js";
import { StudyPane } from "./studies.js";

/** @import { App } from "../app.js" */

/** @import { Comparison } from "../../generated/types" */

/**
 * Gives a function that shows a comparison, or with null the lab.
 * @param {App} app
 */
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

  byId("compare-close").onclick = showLab;
  byId("compare-toggle").onclick = () => show(!comparing);
  // The map has architectures of its own.
  const showTab = wireTabs(byId("compare-tabs"), (tab) =>
    byId("architectures").toggleAttribute("disabled", tab === "map"),
  );
  wireForm(app, () => race.prepare());
  app.onControls(() => {
    if (!comparing) return;
    race.prepare();
    for (const study of studies) study.draw();
  });
  return (/** @type {Comparison | null} */ comparison) => {
    if (comparison) fill(comparison.architectures);
    if (comparison) showTab(comparison.tab);
    byId("architectures").toggleAttribute("disabled", !byId("pane-map").hidden);
    show(Boolean(comparison));
    race.prepare();
  };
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
