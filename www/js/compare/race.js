// The Race tab. It has a frame loop of its own, in which the slowest network sets the pace.

import { Race } from "../../generated/unspiral.js";
import { onSlide } from "../controls/gestures.js";
import { pointerPlace } from "../controls/pointer.js";
import { byId, inputById, setText, setValue } from "../dom.js";
import { toGif, withFilm } from "../export/film.js";
import { download } from "../export/index.js";
import { attempt } from "../notices.js";
import { sceneSize, showScene } from "../outlets.js";
import { breathe, complete, frameSeconds, timeLeft } from "../time.js";
import { numberIn, readArchitectures } from "./form.js";

/** @import { App } from "../app.js" */

export class RacePane {
  /** @type {Race | null} */
  #race = null;
  #canvas = /** @type {HTMLCanvasElement} */ (byId("race-chart"));
  /** What the race was set up from. */
  #conditions = "";
  #looping = false;
  #stale = false;
  #app;

  /**
   * @param {App} app
   * @param {() => void} showLab
   */
  constructor(app, showLab) {
    this.#app = app;
    /** @param {(race: Race) => void} action */
    const act = (action) => {
      if (this.#race) action(this.#race);
      this.draw();
    };
    /** @param {MouseEvent} event */
    const targetAt = (event) => this.#race?.pick(...pointerPlace(this.#canvas, event));
    /** @param {PointerEvent} event */
    const point = (event) => {
      const target = targetAt(event);
      this.#canvas.classList.toggle("pointing", Boolean(target));
      if (event.buttons === 1 && target?.kind === "epoch") act((race) => race.goTo(target.epoch));
    };
    this.#canvas.onpointerdown = this.#canvas.onpointermove = point;
    this.#canvas.onclick = (event) => {
      const target = targetAt(event);
      if (target?.kind !== "run") return;
      app.act((studio) => this.#race?.open(studio, target.run));
      showLab();
    };
    byId("race-start").onclick = () => this.prepare() && act((race) => race.toggle());
    onSlide(inputById("race-epoch"), (epoch) => act((race) => race.goTo(epoch)));
    byId("race-gif").onclick = () => {
      const race = this.prepare() && this.#race;
      if (race)
        download("unspiral-race.gif", (watch) =>
          withFilm(race.gif(app.studio), (film) => toGif(film, watch)),
        );
    };
    new ResizeObserver(() => this.prepare()).observe(this.#canvas);
  }

  /** Sets up a new race if what it runs on has changed. Gives false if the form is at fault. */
  prepare() {
    if (this.#canvas.clientWidth === 0) return false;
    return attempt(() => {
      const plan = { architectures: readArchitectures(), epochs: numberIn("compare-epochs") };
      const conditions = JSON.stringify([plan, this.#app.controls.settings, this.#app.controls.data.version]);
      if (conditions !== this.#conditions) {
        const race = new Race(this.#app.studio, plan);
        this.#race?.free();
        [this.#race, this.#conditions] = [race, conditions];
      }
      this.draw();
    });
  }

  async draw() {
    this.#stale = true;
    if (this.#looping) return;
    this.#looping = true;
    try {
      let last = 0;
      while ((this.#stale || this.#race?.running) && this.#canvas.clientWidth > 0) {
        const now = await new Promise(requestAnimationFrame);
        this.#race?.tick(frameSeconds(last, now));
        last = now;
        await this.#frame();
      }
    } finally {
      this.#looping = false;
    }
  }

  async #frame() {
    // The race may be replaced at any pause, so it is looked up afresh each time.
    while (this.#race && !this.#race.train(timeLeft())) await breathe();
    this.#stale = false;
    const [race, [width, height]] = [this.#race, sceneSize(this.#canvas)];
    if (!race || width === 0) return;
    setText(byId("race-start"), race.running ? "Pause race" : "Start race");
    inputById("race-epoch").max = String(race.end);
    setValue(inputById("race-epoch"), race.epoch);
    showScene(this.#canvas, await complete(race.chart(this.#app.studio, width, height)));
  }
}
