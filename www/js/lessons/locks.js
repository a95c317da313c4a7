// A step may lock settings. Each control names, in data-lock, the setting that it changes.

/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell It must be wired first, so that the other parts can then disable what they want to. */
export function wireUnlocking(shell) {
  shell.on("controls", () => {
    for (const part of shell.all(".locked")) setLocked(part, false);
  });
}

/** @param {Shell} shell It must be wired last. */
export function wireLocking(shell) {
  let shown = 0;
  shell.on("controls", ({ lesson, identity }) => {
    if (!lesson?.freedom) return;
    const isNew = shown !== identity;
    shown = identity;
    for (const part of shell.all("[data-lock]")) {
      if (lesson.locked.includes(String(part.dataset.lock))) setLocked(part, true);
      // What is free must not be folded away.
      else if (isNew) part.parentElement?.closest("details")?.setAttribute("open", "");
    }
  });
}

/** @type {(part: HTMLElement, isLocked: boolean) => void} */
function setLocked(part, isLocked) {
  part.classList.toggle("locked", isLocked);
  for (const control of part.querySelectorAll("input, select, button"))
    control.toggleAttribute("disabled", isLocked);
}
