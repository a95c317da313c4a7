// Messages and progress bars. They move out of the way of the control that the user is working.

import { make, setChildren, setText } from "./dom.js";

/** @import { Shell } from "./shell.js" */

/** @param {Shell} shell */
export function wireNotices(shell) {
  const [area, message, button] = ["notices", "message", "message-action"].map(shell.byId);
  shell.buttons({ "message-action": { notice: "accept" }, "message-close": { notice: "close" } });

  /** @type {unknown} The control that was changed last. */
  let changed;
  const keepClear = () => {
    if (area.offsetHeight === 0) return;
    area.classList.remove("raised");
    const { left, right, top } = area.getBoundingClientRect();
    const isCovered = (/** @type {unknown} */ control) => {
      const box = control instanceof Element && !area.contains(control) && control.getBoundingClientRect();
      return box && box.right > left && box.left < right && box.bottom > top && box.top < innerHeight;
    };
    area.classList.toggle("raised", [changed, shell.focused].some(isCovered));
  };
  shell.root.addEventListener("input", ({ target }) => {
    changed = target;
  });
  shell.root.addEventListener(
    "focusin",
    ({ target }) => area.contains(/** @type {Node} */ (target)) || keepClear(),
  );

  shell.on("notices", (notices) => {
    message.hidden = !notices.message;
    message.classList.toggle("warning", notices.message?.isWarning ?? false);
    setText(shell.byId("message-text"), notices.message?.text ?? "");
    button.hidden = !notices.message?.button;
    setText(button, notices.message?.button ?? "");
    setChildren(
      shell.byId("progress-list"),
      notices.progress,
      () =>
        make(
          "div",
          { class: "notice" },
          make("span"),
          make("progress"),
          make("button", { type: "button", title: "Stop this" }, "Cancel"),
        ),
      (notice, { task, label, share }) => {
        const [text, bar, cancel] = /** @type {HTMLElement[]} */ ([...notice.children]);
        setText(text, label);
        bar.ariaLabel = label;
        if (share === null) bar.removeAttribute("value");
        else bar.setAttribute("value", String(share));
        cancel.onclick = () => shell.act({ notice: { cancel: task } });
      },
    );
    keepClear();
  });
}
