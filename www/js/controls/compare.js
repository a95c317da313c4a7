// The controls of the Compare view.

import { setOptions, setText, setValue } from "../dom.js";
import { showText } from "../panels.js";
import { wireTabs } from "./tabs.js";
import { wireTyped } from "./typed.js";

/** @import { CompareControls, CompareTab, TextField } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireCompare(shell) {
  const toggle = shell.byId("compare-toggle");
  toggle.onclick = () => shell.act({ compare: { show: !shell.controls.compare } });
  shell.buttons({ "compare-close": { compare: { show: false } }, match: { compare: "matchDepths" } });
  const showTab = wireTabs(shell, "compare-tabs", (tab) =>
    shell.act({ compare: { tab: /** @type {CompareTab} */ (tab) } }),
  );

  /** @type {(box: HTMLElement, field: TextField, read: (compare: CompareControls) => string | number) => void} */
  const typed = (box, field, read) => {
    const show = wireTyped(shell, /** @type {HTMLInputElement} */ (box), field);
    shell.on("controls", ({ compare }) => compare && show(read(compare)));
  };
  for (const [value, box] of shell.all("#values > input").entries())
    typed(box, { value }, ({ values }) => values[value]);
  typed(shell.byId("sweep-values"), "sweepValues", ({ sweepValues }) => sweepValues);
  typed(shell.byId("sweep-count"), "sweepSeeds", ({ options }) => options.sweepSeeds);
  typed(shell.byId("budget"), "budget", ({ budget }) => budget);
  typed(shell.byId("compare-epochs"), "compareEpochs", ({ options }) => options.compareEpochs);
  typed(shell.byId("seeds-count"), "seeds", ({ options }) => options.seeds);
  typed(shell.byId("map-count"), "mapSeeds", ({ options }) => options.mapSeeds);
  for (const id of ["compare-goal", "map-goal"])
    typed(shell.byId(id), "goal", ({ options }) => Number((100 * options.goal).toPrecision(12)));

  const vary = shell.select("vary");
  vary.onchange = () => shell.act({ compare: { vary: vary.value } });

  shell.on("controls", ({ compare }) => {
    setText(toggle, compare ? "Back to the lab" : "Compare");
    for (const part of shell.all("[data-layers]")) part.hidden = compare?.varied === "layers";
    if (!compare) return;
    showTab(compare.tab);
    // The map has architectures of its own.
    shell.byId("varied").hidden = compare.tab === "map";
    setOptions(vary, compare.variables, compare.varied);
    shell.byId("values").hidden = compare.tab === "sweep";
    shell.byId("sweep-values").hidden = compare.tab !== "sweep";
    shell.byId("depths").hidden = compare.tab === "sweep" || compare.varied !== "layers";
    showText(shell.byId("compare-tooltip"), compare.tooltip);
  });
  wireRace(shell);
  for (const tab of ["seeds", "sweep", "map"]) wireStudy(shell, tab);
}

/** @param {Shell} shell */
function wireRace(shell) {
  const slider = shell.input("race-epoch");
  shell.buttons({ "race-start": { compare: "run" }, "race-gif": { compare: "exportPicture" } });
  slider.oninput = () => shell.act({ compare: { raceTo: slider.valueAsNumber } });
  shell.on("controls", ({ compare }) => {
    if (compare?.tab !== "race") return;
    setText(shell.byId("race-start"), compare.isRunning ? "Pause race" : "Start race");
    slider.max = String(compare.options.compareEpochs);
    setValue(slider, shell.transport.raceEpoch);
  });
  shell.on("transport", ({ raceEpoch }) => setValue(slider, raceEpoch));
}

/**
 * @param {Shell} shell
 * @param {string} tab
 */
function wireStudy(shell, tab) {
  const [list, results] = [shell.select(`${tab}-runs`), shell.byId(`${tab}-results`)];
  shell.buttons({
    [`${tab}-run`]: { compare: "run" },
    [`${tab}-csv`]: { compare: "exportCsv" },
    [`${tab}-png`]: { compare: "exportPicture" },
  });
  shell.byId(`${tab}-open`).onclick = () => shell.act({ compare: { open: Number(list.value) } });
  shell.on("controls", ({ compare }) => {
    if (compare?.tab !== tab) return;
    shell.button(`${tab}-run`).disabled = compare.isRunning;
    shell.byId(`${tab}-intro`).hidden = compare.hasStudy;
    for (const part of ["chart", "sheet"]) shell.byId(`${tab}-${part}`).hidden = !compare.hasStudy;
    results.hidden ||= !compare.hasStudy;
  });
  shell.on("paint", ({ updates }) => {
    for (const update of updates) {
      if (update.kind !== "study" || update.tab !== tab) continue;
      showText(shell.byId(`${tab}-sheet`), update.text);
      setOptions(
        list,
        update.runs.flatMap((label, run) => (label ? [{ name: String(run), label }] : [])),
        list.value,
      );
      list.selectedIndex = Math.max(0, list.selectedIndex);
      results.hidden = list.length === 0;
    }
  });
}
