// The frame loop. It decides when the lab trains and draws, and sleeps when there is nothing to do.

import { attempt } from "./notices.js";
import { fillOutlets, visibleOutlets } from "./outlets.js";
import { breathe, frameSeconds, timeLeft } from "./time.js";

/** @import { Controls, Transport } from "../generated/types" */
/** @import { Studio } from "../generated/unspiral" */

// All in milliseconds.
/** A frame's time for training grows slowly between these, and falls back when a frame comes late. */
const [LEAST_TRAINING, MOST_TRAINING] = [4, 10];
const LATE = 25;
/** Drawing gets more of a frame when training needs none. */
const [DRAWING, DRAWING_AT_REST] = [8, 13];
/** A frame may be this late if that lets it show the end of a retrain or a scrub. */
const CATCH_UP = 28;
/** If training and then drawing would take longer than this, the browser gets a turn between them. */
const LONGEST_TASK = 40;
/** A journey between frames pauses this often. Nothing is drawn meanwhile, so it can be seldom. */
const STRIDE = 24;
/** A longer journey to an epoch shows where it has got to this often. A script's is in more of a hurry. */
const [GLIMPSE, HURRIED_GLIMPSE] = [400, 1500];
/** Its progress bar moves this often. */
const PROGRESS = 250;
/** Pictures are refined once nothing has changed for this long. */
const SETTLE = 120;

export class App {
  /** @type {((controls: Controls) => void)[]} */
  #controlWatchers = [];
  /** @type {((transport: Transport) => void)[]} */
  #transportWatchers = [];
  /** @type {(() => void)[]} */
  #drawnWatchers = [];
  /** @type {Promise<void> | null} */
  #journey = null;
  #frame = 0;
  #settling = 0;
  #settled = false;
  #lastFrame = 0;
  #lastGlimpse = 0;
  #hurried = false;
  #trainingTime = LEAST_TRAINING;
  /** The slowest of the latest spells of drawing, and the data that they were of. */
  #drawing = { time: 0, version: 0 };

  /** @param {Studio} studio */
  constructor(studio) {
    this.studio = studio;
    this.controls = /** @type {Controls} */ (studio.controls(true));
    this.transport = studio.transport();
  }

  /** @param {(controls: Controls) => void} watcher */
  onControls(watcher) {
    this.#controlWatchers.push(watcher);
    watcher(this.controls);
  }

  /** @param {(transport: Transport) => void} watcher */
  onTransport(watcher) {
    this.#transportWatchers.push(watcher);
    watcher(this.transport);
  }

  /**
   * Does something to the lab and brings the page up to date. An error is thrown on.
   * @template Result
   * @param {(studio: Studio) => Result} action
   */
  run(action) {
    const start = performance.now();
    try {
      return action(this.studio);
    } finally {
      [this.#lastGlimpse, this.#hurried] = [performance.now(), false];
      this.#report(true);
      this.#wake();
      if (this.transport.seeking !== null) this.#journey ??= this.#travel(start);
    }
  }

  /**
   * The same for a control: the user is told of an error, and the control goes back to the true value.
   * @param {(studio: Studio) => unknown} action
   */
  act(action) {
    attempt(() => this.run(action));
  }

  /**
   * For what changes the pictures but no control, such as the pointer or a resize.
   * @param {(studio: Studio) => unknown} action
   */
  look(action) {
    action(this.studio);
    this.#wake();
  }

  /** Like `arrival`, with as little drawing on the way as can be. */
  hurry() {
    this.#hurried = true;
    return this.arrival();
  }

  /** Resolves once the lab is no longer heading for an epoch. */
  async arrival() {
    await this.#journey;
  }

  /**
   * Resolves once every panel shows the present state.
   * @returns {Promise<void>}
   */
  drawn() {
    return new Promise((resolve) => {
      this.#drawnWatchers.push(resolve);
      // The observer tells of a panel that has just been shown only after the next frame.
      this.studio.show(visibleOutlets());
      // A hidden tab gets no frames.
      if (document.hidden) this.#drawUntilDone();
      else this.#requestFrame();
    });
  }

  /** Shows how far a journey to an epoch has got. */
  glimpse() {
    if (this.transport.seeking === null) return;
    this.#lastGlimpse = performance.now();
    this.#report(false);
    if (!document.hidden) this.#draw();
  }

  async #drawUntilDone() {
    await this.arrival();
    while (this.#draw()) await breathe();
  }

  #wake() {
    this.#settled = false;
    this.#requestFrame();
  }

  #requestFrame() {
    this.#frame ||= requestAnimationFrame((now) => this.#onFrame(now));
  }

  /** @param {number} now */
  #onFrame(now) {
    this.#frame = 0;
    const start = performance.now();
    const seconds = frameSeconds(this.#lastFrame, now);
    if (this.transport.seeking !== null) {
      // The journey goes on between frames, and draws when it ends.
      if (!this.studio.train(CATCH_UP)) return;
    } else if (this.transport.running) {
      this.studio.tick(seconds);
      const next = this.#trainingTime + (1000 * seconds > LATE ? -1.5 : 0.01);
      this.#trainingTime = Math.min(MOST_TRAINING, Math.max(LEAST_TRAINING, next));
      this.studio.train(this.#trainingTime);
    }
    this.#show(start);
    this.#lastFrame = this.transport.running ? now : 0;
  }

  /**
   * Heads for an epoch at full speed, between frames and in a hidden tab too.
   * @param {number} asked When the action that led to this began.
   */
  async #travel(asked) {
    try {
      await (performance.now() - asked < STRIDE / 4 ? Promise.resolve() : breathe());
      for (let reported = performance.now(); this.transport.seeking !== null; ) {
        const start = performance.now();
        if (this.studio.train(timeLeft(STRIDE))) {
          this.#arrive(start);
          continue;
        }
        await breathe();
        if (performance.now() - this.#lastGlimpse > (this.#hurried ? HURRIED_GLIMPSE : GLIMPSE)) {
          this.glimpse();
          await breathe();
        } else if (performance.now() - reported > PROGRESS) {
          reported = performance.now();
          this.#report(false);
        }
      }
    } finally {
      this.#journey = null;
    }
  }

  /** @param {number} start */
  #arrive(start) {
    // A frame that is already on its way will draw this, unless newer input replaces it first.
    if (!this.#hurried && !(this.#frame && performance.now() - this.#lastGlimpse < CATCH_UP))
      return this.#show(start);
    this.#report(false);
    this.#requestFrame();
  }

  /** @param {number} start When this task began. */
  #show(start) {
    this.#report(false);
    const { hasTable, version } = this.controls.data;
    const expected = hasTable && version !== this.#drawing.version ? LONGEST_TASK : this.#drawing.time;
    if (performance.now() - start + expected > LONGEST_TASK) breathe().then(() => this.#drawAndGoOn());
    else this.#drawAndGoOn();
  }

  #drawAndGoOn() {
    const busy = this.#draw();
    clearTimeout(this.#settling);
    if (busy || this.transport.running) this.#requestFrame();
    else if (!this.#settled) this.#settling = window.setTimeout(() => this.#settle(), SETTLE);
  }

  #settle() {
    if (this.#frame || this.#journey) return;
    this.#settled = true;
    this.#requestFrame();
  }

  /** Gives true if there is more to draw. */
  #draw() {
    const start = performance.now();
    const report = this.studio.draw(
      this.transport.running || this.#journey ? DRAWING : DRAWING_AT_REST,
      this.#settled,
    );
    fillOutlets(report);
    this.#drawing = {
      time: Math.max(performance.now() - start, 0.9 * this.#drawing.time),
      version: this.controls.data.version,
    };
    if (!report.busy && this.transport.seeking === null) {
      for (const watcher of this.#drawnWatchers.splice(0)) watcher();
    }
    return report.busy;
  }

  /** @param {boolean} always Whether the controls are refreshed even if the lab has nothing new. */
  #report(always) {
    const controls = this.studio.controls(always);
    this.transport = this.studio.transport();
    if (controls) {
      this.controls = controls;
      for (const watcher of this.#controlWatchers) watcher(controls);
    }
    for (const watcher of this.#transportWatchers) watcher(this.transport);
  }
}
