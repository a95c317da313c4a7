// The ways in for a table: the button, a drop, a paste and a script.

import { byId, inputById } from "../dom.js";
import { previewTable } from "./dialog.js";
import { TableReader } from "./reader.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function wireTables(app) {
  const picker = inputById("file");
  byId("open-table").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) previewTable(app, picker.files[0]);
    picker.value = "";
  };
  document.addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    previewTable(app, file);
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (target instanceof Element && target.matches("textarea, [type=text], [type=number]")) return;
    // A spreadsheet copies its cells both as text and as a picture.
    const text = clipboardData?.getData("text/plain") ?? "";
    const file = /[\n\r]./.test(text) ? new File([text], "Pasted table") : clipboardData?.files[0];
    if (file) previewTable(app, file);
  });
}

/**
 * @param {App} app
 * @param {unknown} blob
 * @param {unknown} options
 */
export async function loadTable(app, blob, options) {
  const reader = new TableReader(asBlob(blob));
  try {
    await reader.load(app, options);
  } finally {
    reader.close();
  }
  await app.arrival();
}

/** @param {unknown} blob */
export function asBlob(blob) {
  // Not instanceof: an embedding page has a Blob class of its own.
  if (/^\[object (Blob|File)]$/.test(Object.prototype.toString.call(blob))) return /** @type {Blob} */ (blob);
  throw new Error(`blob must be a Blob or a File, not ${typeof blob === "string" ? "text" : blob}.`);
}
