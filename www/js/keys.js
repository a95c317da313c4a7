// Keyboard shortcuts. A key belongs first to whatever has the focus.

import { isTextBox, targetOf } from "./dom.js";

/** @import { Shell } from "./shell.js" */

/** Space does nothing on a slider, or on a tile or a tab that is chosen already. */
const TAKES_SPACE = "button:not([aria-selected=true]), summary, [type=checkbox], [type=radio]:not(:checked)";

/** @param {Shell} shell */
export function wireKeys(shell) {
  const events = /** @type {HTMLElement} */ (shell.host.events);
  events.addEventListener("keydown", (event) => {
    const [target, key] = [targetOf(event), event.key?.toLowerCase()];
    if (event.defaultPrevented || event.altKey || isTextBox(target) || shell.all("dialog[open]").length > 0)
      return;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      return shell.act({ lab: key === "y" || event.shiftKey ? "redo" : "undo" });
    }
    // A clicker sends these, wherever the focus happens to be.
    if (shell.controls.preferences.presenter && !shell.controls.embed && /^page(up|down)$/.test(key)) {
      event.preventDefault();
      return shell.act({ go: { click: { forward: key === "pagedown" } } });
    }
    if (
      !shell.controls.preferences.shortcuts ||
      target.matches("select") ||
      (key === " " && target.matches(TAKES_SPACE))
    )
      return;
    // The rows of the list of shortcuts say which control each key presses.
    const row = shell.all("[data-key]").find((row) => row.dataset.key === key);
    const control = row && shell.byId(String(row.dataset.presses));
    if (!control || control.closest("[hidden], .left-out")) return;
    event.preventDefault();
    if (!event.repeat || control.id === "step") control.click();
  });
}
