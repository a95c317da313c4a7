// Messages and progress bars.

import { byId, make, setText } from "./dom.js";

/**
 * Replaces the lab with a message, when it cannot run at all.
 * @param {string} text
 */
export function showFatal(text) {
  byId("app").hidden = true;
  byId("fatal").hidden = false;
  setText(byId("fatal"), text);
}

/** @param {string} text */
export function showMessage(text) {
  byId("message").hidden = false;
  setText(byId("message-text"), text);
  byId("message-close").onclick = hideMessage;
}

export function hideMessage() {
  byId("message").hidden = true;
}

/** @param {unknown} error */
export function showError(error) {
  showMessage(error instanceof Error ? error.message : String(error));
}

/**
 * Tells the user if `action` fails, and gives whether it succeeded.
 * @param {() => unknown} action
 */
export function attempt(action) {
  try {
    action();
    return true;
  } catch (error) {
    showError(error);
    return false;
  }
}

/** A progress bar with a Cancel button. It appears at its first update. */
export class Progress {
  #label = make("span");
  #bar = make("progress");
  #notice;

  /** @param {() => void} cancel */
  constructor(cancel) {
    const button = make("button", { type: "button" }, "Cancel");
    button.onclick = cancel;
    this.#notice = make("div", { class: "notice" }, this.#label, this.#bar, button);
  }

  /**
   * @param {string} label
   * @param {number} share
   */
  update(label, share) {
    if (!this.#notice.isConnected) byId("progress-list").append(this.#notice);
    setText(this.#label, label);
    this.#bar.setAttribute("aria-label", label);
    this.#bar.value = share;
  }

  hide() {
    this.#notice.remove();
  }
}
