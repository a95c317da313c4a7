// Saves the work as it changes. A tab writes only to works that it began, so none overwrites another's.

import { isCrash } from "../crash.js";
import { grouped } from "../dom.js";
import { showMessage } from "../notices.js";
import { written, writtenAtOnce } from "../parcel.js";
import { deleteOldWorks, writeWork } from "./store.js";

/** @import { App } from "../app.js" */

/** Milliseconds between saves, at rest and while training. A slow save makes them longer. */
const [AT_REST, TRAINING] = [200, 2000];
const TIMES_ITS_COST = 100;

export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export class Autosave {
  suspended = true;
  /** In a lesson, only the user's own data is worth saving. */
  onlyOwnData = false;
  /** @type {string | null} The work that this tab is writing to. */
  #id = null;
  /** The work and the table that the stored ending belongs to. */
  #stored = "";
  #seen = "";
  #timer = 0;
  #due = 0;
  #cost = 0;
  #failing = false;
  #writing = Promise.resolve();
  /** @type {Set<{ id: string, hasEnding: boolean }>} Saves that are still wanted, and not yet stored. */
  #underWay = new Set();
  #app;
  #onChange;

  /**
   * @param {App} app
   * @param {(id: string) => void} onChange
   */
  constructor(app, onChange) {
    this.#app = app;
    this.#onChange = onChange;
    app.onTransport(() => {
      if (this.suspended || this.#seen === this.#fingerprint() || (this.onlyOwnData && !this.#hasOwnData()))
        return;
      this.markChanged();
    });
    for (const event of ["pagehide", "visibilitychange"]) addEventListener(event, () => this.#leave());
  }

  /**
   * Takes what is shown as saved.
   * @param {string | null} id Its work, if this tab began that. Otherwise a change begins a new one.
   */
  adopt(id) {
    [this.#id, this.#seen] = [id, this.#fingerprint()];
  }

  markChanged() {
    if (!this.#id) deleteOldWorks().catch(() => {});
    this.#id ??= newId();
    this.#seen = this.#fingerprint();
    this.#onChange(this.#id);
    // A table takes a while to store, so it cannot wait until the page is closing.
    const hasNewTable = this.#app.controls.data.hasTable && this.#stored !== this.#endingKey();
    const wait = hasNewTable
      ? 0
      : Math.max(this.#app.transport.running ? TRAINING : AT_REST, TIMES_ITS_COST * this.#cost);
    if (this.#timer && this.#due <= performance.now() + wait) return;
    clearTimeout(this.#timer);
    [this.#timer, this.#due] = [window.setTimeout(() => this.flush(), wait), performance.now() + wait];
  }

  /** Saves now, if anything is unsaved. */
  flush() {
    if (this.#timer && this.#id) this.#save(this.#id);
    return this.#writing;
  }

  /** For when the lab can no longer be read. */
  abandon() {
    clearTimeout(this.#timer);
    [this.#timer, this.suspended] = [0, true];
  }

  /** The page may not live to finish a save that is under way, so that is made again in one go. */
  #leave() {
    const saves = [...this.#underWay].filter((save) => save.id === this.#id);
    if (saves.some((save) => save.hasEnding)) return void this.flush();
    if (!this.#id || !(this.#timer || (saves.length > 0 && !this.suspended))) return;
    for (const save of saves) this.#underWay.delete(save);
    this.#save(this.#id, true);
  }

  #hasOwnData() {
    const { hasTable, palette } = this.#app.controls.data;
    return hasTable || Boolean(palette?.painted);
  }

  #endingKey() {
    return `${this.#id} ${this.#app.studio.tableVersion()}`;
  }

  #fingerprint() {
    const { controls, transport } = this.#app;
    return JSON.stringify([
      transport.revision,
      transport.seeking ?? transport.epoch,
      transport.running,
      { ...controls.view, theme: 0 },
    ]);
  }

  /** @param {string} id */
  #save(id, atOnce = false) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const [{ studio, controls, transport }, start] = [this.#app, performance.now()];
    const title = `${controls.data.name}, ${controls.summary}, epoch ${grouped(transport.seeking ?? transport.epoch)}`;
    const [opening, stored, hasOwnData] = [
      (atOnce ? writtenAtOnce : written)(studio.projectOpening()),
      this.#endingKey(),
      this.#hasOwnData(),
    ];
    const ending = stored === this.#stored ? null : written(studio.projectEnding(false));
    [this.#stored, this.#cost] = [stored, performance.now() - start];
    const save = { id, hasEnding: Boolean(ending) };
    this.#underWay.add(save);
    const write = async () => {
      const parts = /** @type {const} */ ([await opening, await ending]);
      if (!this.#underWay.has(save)) return;
      const isWhole = await writeWork({ id, title, hasOwnData, time: Date.now() }, ...parts);
      this.#failing = false;
      // Another tab has deleted this work.
      if (!isWhole && id === this.#id && !this.suspended) {
        this.#stored = "";
        this.markChanged();
      }
    };
    const before = this.#writing;
    const writing = (atOnce ? write() : before.then(write)).finally(() => this.#underWay.delete(save));
    this.#writing = writing.catch((error) => this.#report(error)).then(() => before);
  }

  /** @param {Error | null} error */
  #report(error) {
    if (isCrash(error)) throw error;
    const cause =
      error?.name === "QuotaExceededError"
        ? "is full. Delete some under More, Recent work, or"
        : "is blocked, so";
    if (!this.#failing)
      showMessage(
        `Your work is not being saved: the browser's storage ${cause} save a project file to keep it.`,
      );
    [this.#failing, this.#stored] = [true, ""];
  }
}
