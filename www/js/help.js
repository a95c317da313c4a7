// One-line explanations, and what a screen reader is told.

import { setText } from "./dom.js";

/** @import { Shell } from "./shell.js" */

/** @param {Shell} shell */
export function wireHelp(shell) {
  // A title needs a mouse, so it is also shown for the keyboard's focus, and on request for a touch.
  let isTabbing = false;
  for (const type of ["keydown", "pointerdown"]) {
    shell.host.events.addEventListener(type, (event) => {
      isTabbing = /** @type {KeyboardEvent} */ (event).key === "Tab";
    });
  }
  for (const type of ["focusin", "pointerover", "change"]) {
    shell.root.addEventListener(type, ({ target }) => {
      const isWanted = shell.controls.preferences.explain || (type === "focusin" && isTabbing);
      const part =
        isWanted && target instanceof Element && !target.closest("dialog")
          ? target.closest("[data-help], [title]")
          : null;
      setText(
        shell.byId("explanation"),
        part?.getAttribute("data-help") ?? part?.getAttribute("title") ?? "",
      );
    });
  }

  // Once a run has come to rest, its next picture is read out.
  let isDue = false;
  const isMoving = () => shell.transport.running || shell.transport.seeking !== null;
  shell.on("transport", () => {
    isDue ||= isMoving();
  });
  shell.on("paint", ({ waiting }) => {
    if (!isDue || isMoving() || waiting.length > 0) return;
    isDue = false;
    setText(shell.byId("announcement"), shell.all("[data-panel=input]")[0].ariaLabel ?? "");
  });
}
