// Keyboard shortcuts, one-line explanations, and what a screen reader is told.

import { all, byId, dialogById, inputById, setText } from "../dom.js";
import { canvasOf } from "../outlets.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function wireHelp(app) {
  byId("help").addEventListener("click", () => dialogById("help-dialog").showModal());
  document.addEventListener("keydown", pressByKey);

  // A title needs a mouse, so it is also shown for the keyboard's focus, and on request for a touch.
  const [line, always] = [byId("explanation"), inputById("explain")];
  let tabbing = false;
  document.addEventListener("keydown", ({ key }) => {
    tabbing = key === "Tab";
  });
  document.addEventListener("pointerdown", () => {
    tabbing = false;
  });
  for (const type of ["focusin", "pointerover", "change"]) {
    document.addEventListener(type, ({ target }) => {
      const wanted = always.checked || (type === "focusin" && tabbing);
      const part =
        wanted && target instanceof Element && !target.closest("dialog")
          ? target.closest("[data-help], [title]")
          : null;
      setText(line, part?.getAttribute("data-help") ?? part?.getAttribute("title") ?? "");
    });
  }

  let wasMoving = false;
  app.onTransport(({ running, seeking }) => {
    const moving = running || seeking !== null;
    if (wasMoving && !moving)
      app.drawn().then(() => setText(byId("announcement"), canvasOf("input").ariaLabel ?? ""));
    wasMoving = moving;
  });
}

/**
 * The rows of the list of shortcuts say which control each key presses.
 * @param {KeyboardEvent} event
 */
function pressByKey(event) {
  const target = /** @type {Element} */ (event.target);
  const isTaken =
    target.closest("dialog, select, textarea, [type=text], [type=number]") ||
    (event.key === " " && target.matches("button, input, summary"));
  if (
    isTaken ||
    event.defaultPrevented ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    !inputById("shortcuts-on").checked
  )
    return;
  const row = all("[data-key]").find((row) => row.dataset.key === event.key.toLowerCase());
  const control = row && byId(String(row.dataset.presses));
  if (!control || control.closest("[hidden], .left-out")) return;
  event.preventDefault();
  control.click();
}
