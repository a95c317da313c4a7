// The preview of a table: what was understood, and the choices that change it.

import {
  buttonById,
  byId,
  dialogById,
  inputById,
  make,
  numbered,
  selectById,
  setChildren,
  setOptions,
  setText,
} from "../dom.js";
import { TableReader } from "./reader.js";

/** @import { App } from "../app.js" */
/** @import { Preview } from "../../generated/types" */

const dialog = dialogById("table-dialog");
const use = buttonById("table-use");
const [label, task, separator, decimal] = ["label", "task", "separator", "decimal"].map((key) =>
  selectById(`table-${key}`),
);
const header = inputById("table-header");

/**
 * @param {App} app
 * @param {Blob} blob
 */
export function previewTable(app, blob) {
  dialog.onclose?.(new Event("close"));
  const reader = new TableReader(blob);
  /** @type {Record<string, unknown>} Only what the user has chosen: the rest is guessed afresh each time. */
  let options = {};
  /** @param {Record<string, unknown>} chosen */
  const choose = async (chosen) => {
    options = chosen;
    use.disabled = true;
    try {
      const preview = await reader.preview(chosen);
      if (options === chosen)
        show(preview, (features) => choose({ ...options, label: preview.chosen.label, features }));
    } catch (error) {
      if (options === chosen) showProblem(/** @type {Error} */ (error).message);
    }
  };
  const form = () => ({ separator: options.separator, decimal: options.decimal, header: options.header });
  label.onchange = () => choose({ ...form(), label: label.selectedIndex });
  task.onchange = () => choose({ ...options, label: label.selectedIndex, task: task.value });
  separator.onchange = () => choose({ ...form(), separator: separator.value });
  header.onchange = () => choose({ ...form(), header: header.checked });
  decimal.onchange = () => choose({ ...options, decimal: decimal.value });
  use.onclick = () => {
    use.disabled = true;
    reader.load(app, options).then(
      () => dialog.close(),
      (error) => showProblem(error.message),
    );
  };
  dialog.onclose = () => reader.close();

  setText(byId("table-name"), reader.name);
  showProblem(null);
  showNotes(["Reading…"]);
  byId("table-choices").hidden = byId("table-grid").hidden = true;
  if (!dialog.open) dialog.showModal();
  choose(options);
}

/**
 * @param {Preview} preview
 * @param {(features: number[]) => void} onFeatures
 */
function show({ chosen, columns, notes, problem, tasks, separators, decimals }, onFeatures) {
  setOptions(label, numbered(columns.map(({ name }) => name)), String(chosen.label));
  setOptions(task, tasks, String(chosen.task));
  setOptions(separator, separators, String(chosen.separator));
  setOptions(decimal, decimals, String(chosen.decimal));
  header.checked = Boolean(chosen.header);
  const body = byId("table-columns");
  const row = () =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, make("label", {}, make("input", { type: "checkbox" }), make("span"))),
      make("td"),
      make("td"),
    );
  setChildren(body, columns, row, (row, { name, note, cells }, index) => {
    const [box, text] = /** @type {[HTMLInputElement, Element]} */ ([...row.querySelectorAll("input, span")]);
    box.checked = Boolean(chosen.features?.includes(index));
    box.disabled = index === chosen.label;
    row.className = box.disabled ? "label" : box.checked ? "" : "unused";
    setText(text, name);
    setText(row.children[1], box.disabled ? `the label: ${note}` : note);
    setText(row.children[2], cells.map((cell) => cell || "–").join(" · "));
  });
  body.onchange = () =>
    onFeatures([...body.querySelectorAll("input")].flatMap((box, index) => (box.checked ? [index] : [])));
  byId("table-choices").hidden = byId("table-grid").hidden = false;
  showProblem(problem);
  showNotes(notes);
  use.disabled = Boolean(problem);
  if (document.activeElement?.matches("[data-close]")) use.focus();
}

/** @param {string[]} notes */
function showNotes(notes) {
  setChildren(byId("table-notes"), notes, () => make("p"), setText);
}

/** @param {string | null} problem */
function showProblem(problem) {
  showNotes([]);
  byId("table-problem").hidden = !problem;
  setText(byId("table-problem"), problem ?? "");
}
