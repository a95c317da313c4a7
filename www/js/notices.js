// Messages, progress bars, and the line that says what has gone wrong with the run.

import { isTextBox, make, setChildren, setText, showShare } from "./dom.js";

/** @import { Shell } from "./shell.js" */

/** @param {Shell} shell */
export function wireNotices(shell) {
  const [problem, message, button] = ["problem", "message", "message-action"].map(shell.byId);
  shell.buttons({
    "message-action": { notice: "accept" },
    "message-close": { notice: "close" },
    "problem-offer": { lab: "mend" },
  });

  const showDiagnosis = () => {
    const { diagnosis } = shell.transport;
    problem.hidden = !diagnosis || Boolean(shell.controls.compare);
    setText(shell.byId("problem-text"), diagnosis?.text ?? "");
    setText(shell.byId("problem-offer"), diagnosis?.offer ?? "");
  };
  shell.on("transport", showDiagnosis);
  shell.on("controls", showDiagnosis);

  shell.on("notices", (notices) => {
    const isNew = message.hidden && Boolean(notices.message);
    message.hidden = !notices.message;
    message.classList.toggle("warning", notices.message?.isWarning ?? false);
    setText(shell.byId("message-text"), notices.message?.text ?? "");
    shell.byId("model").hidden = !notices.model;
    setText(shell.byId("model-text"), notices.model ?? "");
    button.hidden = !notices.message?.button;
    setText(button, notices.message?.button ?? "");
    // The message takes its room from the settings, where the box that it is about must stay in sight.
    if (isNew && isTextBox(shell.focused)) shell.focused?.scrollIntoView({ block: "nearest" });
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
        showShare(bar, share);
        cancel.onclick = () => shell.act({ notice: { cancel: task } });
      },
    );
  });
}
