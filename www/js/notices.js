// Messages and progress bars.

import { isCrash } from "./crash.js";
import { byId, make, setText } from "./dom.js";

/**
 * Replaces the lab with a message, when it cannot run at all.
 * @param {string} text
 */
export function showFatal(text) {
  byId("app").hidden = byId("loading").hidden = true;
  byId("fatal").hidden = false;
  setText(byId("fatal"), text);
}

/** Milliseconds for which a calm message with an action stays. */
const OFFERED = 10_000;
let hiding = 0;

/**
 * @param {string} text
 * @param {{ calm?: boolean, action?: [label: string, act: () => void] }} [options]
 */
export function showMessage(text, { calm, action } = {}) {
  clearTimeout(hiding);
  if (calm && action) hiding = window.setTimeout(hideMessage, OFFERED);
  byId("message").hidden = false;
  byId("message").classList.toggle("warning", !calm);
  setText(byId("message-text"), text);
  Object.assign(byId("message-action"), {
    hidden: !action,
    textContent: action?.[0] ?? "",
    onclick: action?.[1],
  });
  byId("message-close").onclick = hideMessage;
}

export function hideMessage() {
  byId("message").hidden = true;
}

/** @param {unknown} error */
export function showError(error) {
  if (isCrash(error)) reportError(error);
  else showMessage(error instanceof Error ? error.message : String(error));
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
