// The ways in for files, cells and links: the Open buttons, a drop and a paste.

import { isTextBox, targetOf } from "./dom.js";

/** @import { Shell } from "./shell.js" */

/** So many bytes tell a project from a table. */
const START = 200;

/** @param {Shell} shell */
export function wireFileInput(shell) {
  /** @param {File} file */
  const open = async (file) => {
    // The worker that reads the whole file says so if that cannot be done.
    const start = new Uint8Array(
      await file
        .slice(0, START)
        .arrayBuffer()
        .catch(() => []),
    );
    shell.act({ file: { open: { name: file.name, size: file.size, start } } }, file);
  };
  const picker = shell.input("file");
  for (const button of shell.all("[data-open-file]")) button.addEventListener("click", () => picker.click());
  picker.onchange = () => {
    if (picker.files?.length) open(picker.files[0]);
    picker.value = "";
  };
  const events = /** @type {HTMLElement} */ (shell.host.events);
  events.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  events.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
  events.addEventListener("paste", (event) => {
    if (isTextBox(targetOf(event))) return;
    // A spreadsheet copies its cells both as text and as a picture, so text comes first.
    const [text, file] = [event.clipboardData?.getData("text/plain") ?? "", event.clipboardData?.files[0]];
    if (file && !/[\n\r]./.test(text.trim())) open(file);
    else shell.act({ file: { paste: text } }, new Blob([text]));
  });
}
