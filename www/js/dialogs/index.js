// Opens the dialog that the app names, and tells it when the user closes one.

/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireDialogs(shell) {
  shell.buttons({ help: { dialog: "help" }, lessons: { dialog: "lessons" }, recent: { dialog: "recent" } });
  const close = () => shell.act({ dialog: "close" });
  const dialogs = /** @type {HTMLDialogElement[]} */ (shell.all("dialog"));
  let wanted = "";
  for (const button of shell.all("[data-close]")) button.onclick = close;
  for (const dialog of dialogs) {
    // The close event comes a frame later, which is too late to stop what the dialog has started.
    dialog.oncancel = ({ target }) => target === dialog && close();
    dialog.onclose = () => dialog.id === wanted && !dialog.open && close();
  }
  shell.on("dialog", (shown) => {
    wanted = shown ? `${shown.kind}-dialog` : "";
    for (const dialog of dialogs) if (dialog.id !== wanted) dialog.close();
    for (const dialog of dialogs) if (dialog.id === wanted && !dialog.open) dialog.showModal();
  });
}
