// The ways in for files, cells and links: the Open buttons, a drop and a paste.

import { hashIn, isProject } from "../generated/unspiral.js";
import { all, inputById } from "./dom.js";
import { showError } from "./notices.js";
import { previewTable } from "./table/dialog.js";

/** @import { App } from "./app.js" */
/** @import { Navigation } from "./share/navigation.js" */

/**
 * @param {App} app
 * @param {Navigation} navigation
 */
export function wireIntake(app, navigation) {
  /** @param {File} file */
  const open = async (file) => {
    try {
      if (isProject(new Uint8Array(await file.slice(0, 200).arrayBuffer())))
        await navigation.openProject(file);
      else previewTable(app, file);
    } catch (error) {
      showError(error);
    }
  };
  const picker = inputById("file");
  for (const button of all("[data-open-file]")) button.addEventListener("click", () => picker.click());
  picker.onchange = () => {
    if (picker.files?.length) open(picker.files[0]);
    picker.value = "";
  };
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (target instanceof Element && target.matches("textarea, [type=text], [type=number]")) return;
    // A spreadsheet copies its cells both as text and as a picture, so text comes first.
    const text = clipboardData?.getData("text/plain") ?? "";
    if (/[\n\r]./.test(text.trim())) return open(new File([text], "Pasted table"));
    if (clipboardData?.files.length) return open(clipboardData.files[0]);
    const hash = hashIn(text);
    if (hash) navigation.go({ hash });
  });
}
