// What the address and the Back button mean. Each history entry is a link, a lesson's step or a saved work.

import { checkProjectSize, readProject } from "../../generated/unspiral.js";
import { isCrash } from "../crash.js";
import { hideMessage, showError, showMessage } from "../notices.js";
import { parcelOf } from "../parcel.js";
import { breathe, complete } from "../time.js";
import { Autosave, newId } from "./autosave.js";
import { showEmbed } from "./embed.js";
import { listWorks, readWork } from "./store.js";

/** @import { App } from "../app.js" */
/** @import { Lessons } from "../lessons.js" */
/** @import { Project, Studio } from "../../generated/unspiral" */
/** @typedef {{ hash: string, work?: string | null, tab?: string, from?: string | null }} Entry A work's `from` is the one that it grew out of. */

export const pageAddress = () => location.href.split("#")[0];

export class Navigation {
  /** A reload is the same tab. A duplicate, or a return from another site, is not. */
  #tab = (isReload() && history.state?.tab) || newId();
  /** @type {Entry} What the user's own lab shows, even while a lesson stands in front of it. */
  #home = { hash: "", work: null };
  #embedded = false;
  /** Counts the entries that have been asked for. One that is slow to read gives way to a later one. */
  #turn = 0;
  #app;
  #lessons;

  /**
   * @param {App} app
   * @param {Lessons} lessons
   */
  constructor(app, lessons) {
    this.#app = app;
    this.#lessons = lessons;
    this.autosave = new Autosave(app, (work) => {
      if (lessons.isOpen || (this.#home.work === work && !location.hash)) return;
      this.#record({ hash: "", work, tab: this.#tab, from: this.#home.work }, "replaceState");
    });
    lessons.onGo = (hash) => this.go({ ...this.#home, hash: hash || this.#home.hash });
    addEventListener("popstate", () => this.#route());
  }

  /** @param {boolean} restore Whether saved work may be opened. */
  async start(restore) {
    const entry = currentEntry();
    const isLink = entry.hash !== "" && !this.#lessons.names(entry.hash);
    if (!(isLink && this.#openLink(entry))) {
      const latest = async () => (await listWorks().catch(() => []))[0]?.id;
      const work = !restore ? null : entry.work === undefined ? await latest() : entry.work;
      await this.#openWork({
        hash: "",
        work: work ?? null,
        from: entry.from,
        tab: entry.tab === this.#tab ? entry.tab : undefined,
      });
      if (entry.hash === "") this.#record(this.#home, "replaceState");
      if (entry.hash === "" && entry.work === undefined && this.#home.work) {
        showMessage("This is where you left off.", {
          calm: true,
          action: ["Start afresh", () => this.startAfresh()],
        });
      }
    }
    this.#app.run((studio) => studio.forgetHistory());
    if (this.#lessons.names(entry.hash)) await this.#route();
  }

  /** @param {Entry} entry */
  go(entry) {
    this.autosave.flush();
    history.pushState(entry, "", pageAddress() + (entry.hash && `#${entry.hash}`));
    return this.#route();
  }

  startAfresh() {
    return this.go({ hash: "", work: null });
  }

  /** @param {Blob} file */
  async openProject(file) {
    const turn = ++this.#turn;
    const project = await projectIn(file);
    if (turn !== this.#turn) return project.free();
    if (this.#lessons.isOpen) await this.go(this.#home);
    this.#replaceWork((studio) => studio.openProject(project), null);
    if (this.#embedded) return;
    this.#record({ hash: "", work: null }, "pushState");
    this.autosave.markChanged();
    await this.autosave.flush();
  }

  async #route() {
    const [entry, turn] = [currentEntry(), ++this.#turn];
    this.autosave.flush();
    hideMessage();
    if (this.#lessons.names(entry.hash)) {
      try {
        await this.#lessons.load();
        if (turn !== this.#turn) return;
        this.#replaceWork(() => this.#lessons.show(entry.hash), null);
        this.autosave.onlyOwnData = true;
      } catch (error) {
        showError(error);
      }
      return;
    }
    if (this.#lessons.isOpen) {
      const home = this.#home;
      this.#replaceWork(() => this.#lessons.leave(), this.#ownWork(home));
      this.autosave.onlyOwnData = false;
      if (entry.hash === home.hash && (entry.hash || entry.work === home.work)) return;
    }
    if (entry.hash) this.#openLink(entry);
    else await this.#openWork(entry);
  }

  /** @param {Entry} entry */
  #ownWork({ work, tab }) {
    return (tab === this.#tab && work) || null;
  }

  /** @param {Entry} entry */
  #openLink(entry) {
    try {
      const { embed, differences } = this.#replaceWork((studio) => studio.openLink(entry.hash), null);
      [this.#home, this.#embedded] = [entry, Boolean(embed)];
      this.autosave.suspended = this.#embedded;
      showEmbed(this.#app, embed);
      if (differences.length > 0)
        showMessage(
          ["Opened from TensorFlow Playground, with these differences:", ...differences].join("\n• "),
          { calm: true },
        );
      return true;
    } catch (error) {
      if (isCrash(error)) throw error;
      showError(error);
      return false;
    }
  }

  /** @param {Entry} entry Without a work, the lab starts afresh. */
  async #openWork(entry) {
    const turn = this.#turn;
    try {
      await this.autosave.flush();
      const wanted = entry.work ? await readWork(entry.work) : null;
      const file = wanted ?? (entry.from ? await readWork(entry.from) : null);
      const project = file && (await projectIn(file));
      if (turn !== this.#turn) return project?.free();
      const isUsed = turn > 0 || this.#app.transport.revision > 0;
      this.#home = wanted ? entry : { hash: "", work: file && entry.from };
      this.#replaceWork(
        (studio) => (project ? studio.openProject(project) : isUsed && studio.openLink("")),
        this.#ownWork(this.#home),
      );
      if (entry.work && !wanted)
        showMessage(
          file
            ? "Your last change had not been saved yet. This is the work before it."
            : "This work is not in the browser's storage any more.",
        );
    } catch (error) {
      if (isCrash(error)) throw error;
      showMessage(
        `Your saved work could not be opened, and has been left as it is. ${/** @type {Error} */ (error).message}`,
      );
      this.autosave.adopt(null);
    }
    this.#embedded = this.autosave.suspended = false;
    showEmbed(this.#app, null);
  }

  /**
   * The work shown is saved first, and what takes its place is not saved over it.
   * @template Result
   * @param {(studio: Studio) => Result} open
   * @param {string | null} own
   */
  #replaceWork(open, own) {
    this.autosave.flush();
    this.autosave.suspended = true;
    try {
      const result = this.#app.run(open);
      this.autosave.adopt(own);
      if (!this.#lessons.isOpen) this.#lessons.showLab();
      return result;
    } finally {
      this.autosave.suspended = this.#embedded;
    }
  }

  /**
   * @param {Entry} entry
   * @param {"pushState" | "replaceState"} how
   */
  #record(entry, how) {
    this.#home = entry;
    history[how](entry, "", pageAddress());
  }
}

/**
 * @param {Blob} file
 * @returns {Promise<Project>}
 */
async function projectIn(file) {
  checkProjectSize(file.size);
  const parcel = await parcelOf(new Uint8Array(await file.arrayBuffer()));
  return complete(readProject(parcel)).finally(breathe);
}

/** @returns {Entry} */
function currentEntry() {
  return {
    work: history.state?.work,
    tab: history.state?.tab,
    from: history.state?.from,
    hash: location.hash.slice(1),
  };
}

function isReload() {
  return (
    /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0])
      ?.type === "reload"
  );
}
