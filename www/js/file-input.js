// The ways in for files, cells and links: the Open buttons, a drop and a paste.

import { isTextBox, targetOf } from "./dom.js";

/** @import { Shell } from "./shell.js" */

/** This many bytes are enough to tell a project or a model from a table. */
const START = 200;

/** @param {Shell} shell */
export function wireFileInput(shell) {
  /** @param {FileList} list */
  const open = async (list) => {
    const files = [...list];
    /** @param {File} file The worker that reads all of it says so if that cannot be done. */
    const describe = async (file) => {
      const start = await file
        .slice(0, START)
        .arrayBuffer()
        .catch(() => []);
      return { name: file.name, size: file.size, start: new Uint8Array(start) };
    };
    shell.act({ file: { open: await Promise.all(files.map(describe)) } }, new Blob(files));
  };
  shell.buttons({ "model-forget": { file: "forgetModel" } });
  const picker = shell.input("file");
  for (const button of shell.all("[data-open-file]")) button.addEventListener("click", () => picker.click());
  picker.onchange = () => {
    if (picker.files?.length) open(picker.files);
    picker.value = "";
  };
  const events = /** @type {HTMLElement} */ (shell.host.events);
  events.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  events.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files);
  });
  events.addEventListener("paste", (event) => {
    if (isTextBox(targetOf(event))) return;
    // A spreadsheet copies its cells both as text and as a picture, so text comes first.
    const [text, files] = [event.clipboardData?.getData("text/plain") ?? "", event.clipboardData?.files];
    if (files?.length && !/[\n\r]./.test(text.trim())) open(files);
    else shell.act({ file: { paste: text } }, new Blob([text]));
  });
}
