// The Many seeds and Map tabs: runs a study, and shows it as it fills in.

import { Study } from "../../generated/unspiral.js";
import { placeTooltip, pointerPlace } from "../controls/pointer.js";
import { buttonById, byId, make, selectById } from "../dom.js";
import { download } from "../export/index.js";
import { toPng } from "../export/png.js";
import { attempt, Progress, showError, showMessage } from "../notices.js";
import { sceneSize, showScene, showSheet } from "../outlets.js";
import { numberIn, readArchitectures } from "./form.js";
import { runStudy } from "./pool.js";

/** @import { App } from "../app.js" */
/** @import { Design } from "../../generated/types" */

const NOTHING = { heading: "", lines: [], tables: [] };

/** Milliseconds between redraws while runs are coming in. Drawing takes a core from the workers. */
const REFRESH = 200;

export class StudyPane {
  /** @type {Study | null} */
  #study = null;
  #refresh = 0;
  #app;
  #design;
  #canvas;

  /**
   * @param {App} app
   * @param {Design} design
   * @param {() => void} showLab
   */
  constructor(app, design, showLab) {
    this.#app = app;
    this.#design = design;
    this.#canvas = /** @type {HTMLCanvasElement} */ (byId(`${design}-chart`));
    /** @param {number} run */
    const open = (run) => {
      app.act((studio) => this.#study?.open(studio, run));
      showLab();
    };
    /** @param {MouseEvent} event */
    const runAt = (event) => {
      const target = this.#study?.pick(...pointerPlace(this.#canvas, event));
      return target?.kind === "run" ? target.run : null;
    };
    this.#canvas.onpointermove = (event) => {
      this.#describe(runAt(event));
      placeTooltip(byId("compare-tooltip"), event);
    };
    this.#canvas.onpointerleave = () => this.#describe(null);
    this.#canvas.onclick = (event) => {
      const run = runAt(event);
      if (run !== null) open(run);
    };
    byId(`${design}-run`).onclick = () => attempt(() => this.#start());
    byId(`${design}-open`).onclick = () => open(Number(selectById(`${design}-runs`).value));
    byId(`${design}-csv`).onclick = () =>
      this.#save("csv", async (study) => new Blob([study.csv()], { type: "text/csv" }));
    byId(`${design}-png`).onclick = () => this.#save("png", (study) => toPng(study.figure(app.studio)));
    new ResizeObserver(() => this.draw()).observe(this.#canvas);
  }

  draw() {
    clearTimeout(this.#refresh);
    this.#refresh = 0;
    const [study, [width, height]] = [this.#study, sceneSize(this.#canvas)];
    if (!study || width === 0) return;
    showScene(this.#canvas, study.chart(this.#app.studio, width, height));
    showSheet(byId(`${this.#design}-sheet`), study.sheet());
    const [list, chosen] = [selectById(`${this.#design}-runs`), selectById(`${this.#design}-runs`).value];
    list.replaceChildren(
      ...study.names().flatMap((name, run) => (name ? [make("option", { value: run }, name)] : [])),
    );
    list.value = chosen;
    list.selectedIndex = Math.max(0, list.selectedIndex);
    byId(`${this.#design}-results`).hidden = list.length === 0;
  }

  #start() {
    const design = this.#design;
    const plan = { seeds: numberIn(`${design}-count`), epochs: numberIn("compare-epochs") };
    const listed = design === "seeds" && {
      architectures: readArchitectures(),
      goal: Number(numberIn("compare-goal")) / 100,
    };
    const study = new Study(this.#app.studio, design, { ...plan, ...listed });
    this.#study?.free();
    this.#study = study;
    byId(`${design}-intro`).hidden = true;
    this.#run(study);
  }

  /** @param {Study} study */
  async #run(study) {
    const running = new AbortController();
    const progress = new Progress(() => running.abort());
    const start = performance.now();
    const onOutcome = () => {
      const share = study.progress();
      const seconds = Math.ceil(((performance.now() - start) / 1000) * (1 / share - 1));
      const left = seconds > 120 ? `${Math.round(seconds / 60)} min` : `${seconds} s`;
      progress.update(share ? `Comparing: about ${left} left` : "Comparing", share);
      this.#refresh ||= window.setTimeout(() => this.draw(), REFRESH);
    };
    const button = buttonById(`${this.#design}-run`);
    button.disabled = true;
    onOutcome();
    try {
      await runStudy(study, { signal: running.signal, onOutcome, onFailure: showMessage });
    } catch (error) {
      if (!running.signal.aborted) showError(error);
    }
    button.disabled = false;
    progress.hide();
    this.draw();
  }

  /** @param {number | null} run */
  #describe(run) {
    this.#canvas.classList.toggle("pointing", run !== null);
    showSheet(byId("compare-tooltip"), run === null || !this.#study ? NOTHING : this.#study.describe(run));
  }

  /**
   * @param {string} extension
   * @param {(study: Study) => Promise<Blob>} create
   */
  #save(extension, create) {
    const study = this.#study;
    if (study) download(`unspiral-${this.#design}.${extension}`, () => create(study));
  }
}
