// The list of lessons, and the strip that leads through one.

import { readLessons } from "../generated/unspiral.js";
import { fetchAsset } from "./assets.js";
import { buttonById, byId, dialogById, make, setText } from "./dom.js";
import { showError } from "./notices.js";
import { lookAt } from "./shell/layout.js";

/** @import { App } from "./app.js" */
/** @import { Comparison, Lesson } from "../generated/types" */

const PREFIX = "lesson=";

/** @type {(lesson: Lesson | undefined, step: number) => string} */
const hashOf = (lesson, step) => (lesson ? `${PREFIX}${lesson.id}/${step + 1}` : "");

export class Lessons {
  isOpen = false;
  /** @type {(hash: string) => void} Asks for a step, or with no hash for the user's own work. */
  onGo = () => {};
  /** @type {Lesson[] | undefined} */
  #all;
  #app;
  #showComparison;

  /**
   * @param {App} app
   * @param {(comparison: Comparison | null) => void} showComparison
   */
  constructor(app, showComparison) {
    this.#app = app;
    this.#showComparison = showComparison;
    byId("lessons").onclick = () => this.#list().catch(showError);
    byId("lesson-leave").onclick = () => {
      this.onGo("");
      byId("lessons").focus();
    };
  }

  /** @param {string} hash */
  names(hash) {
    return hash.startsWith(PREFIX);
  }

  /** @param {string} hash For after `load`. */
  show(hash) {
    const [all, [id, number = "1"]] = [this.#all ?? [], hash.slice(PREFIX.length).split(/\/|%2F/i)];
    const at = all.findIndex((lesson) => lesson.id === id);
    const [lesson, index] = [all[at], Number(number) - 1];
    if (!lesson)
      throw new Error(`lesson must be one of ${all.map((lesson) => lesson.id).join(", ")}, not "${id}".`);
    const step = lesson.steps[index];
    if (!step) throw new Error(`lesson "${id}" has the steps 1 to ${lesson.steps.length}, not ${number}.`);

    this.#app.run((studio) => studio.teach(step.link, [step.text, `Try: ${step.try}`]));
    this.#showComparison(step.compare);
    lookAt(step.look ?? "input");
    this.isOpen = true;
    byId("lesson").hidden = false;
    setText(byId("lesson-title"), lesson.title);
    setText(byId("lesson-place"), `Lesson ${at + 1}, step ${index + 1} of ${lesson.steps.length}`);
    const isLast = index === lesson.steps.length - 1;
    const next = isLast ? hashOf(all[at + 1], 0) : hashOf(lesson, index + 1);
    setText(byId("lesson-next"), !isLast ? "Next" : next ? "Next lesson" : "Finish");
    buttonById("lesson-back").disabled = index === 0;
    byId("lesson-back").onclick = () => this.onGo(hashOf(lesson, index - 1));
    byId("lesson-next").onclick = () => this.onGo(next);
    if (!byId("lesson").contains(document.activeElement) || index === 0)
      byId("lesson-next").focus({ preventScroll: true });
  }

  leave() {
    this.isOpen = false;
    byId("lesson").hidden = true;
    this.#app.run((studio) => studio.leaveLesson());
  }

  showLab() {
    this.#showComparison(null);
  }

  async load() {
    this.#all ??= readLessons(await (await fetchAsset("lessons.json")).text());
    return this.#all;
  }

  async #list() {
    const dialog = dialogById("lessons-dialog");
    const items = (await this.load()).map((lesson, index) => {
      const button = make(
        "button",
        { type: "button", title: "Start this lesson" },
        make("strong", {}, `${index + 1}. ${lesson.title}`),
        make("span", {}, `${lesson.steps.length} steps`),
      );
      button.onclick = () => {
        dialog.close();
        this.onGo(hashOf(lesson, 0));
      };
      return make("li", {}, button);
    });
    byId("lessons-list").replaceChildren(...items);
    dialog.showModal();
  }
}
