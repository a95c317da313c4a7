// The preview of a table: what was understood, and the choices that change it.

import { make, numbered, setChildren, setOptions, setText, showProblem } from "../dom.js";

/** @import { Decimal, Preview, Separator, TableChoice, TaskKind, UiOptions } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireTable(shell, { tasks, separators, decimals }) {
  const [label, task, separator, decimal] = ["label", "task", "separator", "decimal"].map((key) =>
    shell.select(`table-${key}`),
  );
  const [header, body, use] = [
    shell.input("table-header"),
    shell.byId("table-columns"),
    shell.button("table-use"),
  ];
  const choose = (/** @type {TableChoice} */ table) => shell.act({ file: { table } });
  label.onchange = () => choose({ label: label.selectedIndex });
  task.onchange = () => choose({ task: /** @type {TaskKind} */ (task.value) });
  separator.onchange = () => choose({ separator: /** @type {Separator} */ (separator.value) });
  decimal.onchange = () => choose({ decimal: /** @type {Decimal} */ (decimal.value) });
  header.onchange = () => choose({ header: header.checked });
  body.onchange = () =>
    choose({
      features: [...body.querySelectorAll("input")].flatMap((box, index) => (box.checked ? [index] : [])),
    });
  shell.buttons({ "table-use": { file: "useTable" } });

  /** @param {Preview} preview */
  const show = ({ chosen, columns }) => {
    setOptions(label, numbered(columns.map(({ name }) => name)), String(chosen.label));
    setOptions(task, tasks, String(chosen.task));
    setOptions(separator, separators, String(chosen.separator));
    setOptions(decimal, decimals, String(chosen.decimal));
    header.checked = Boolean(chosen.header);
    const name = () =>
      make("th", { scope: "row" }, make("label", {}, make("input", { type: "checkbox" }), make("span")));
    const row = () => make("tr", {}, name(), make("td"), make("td"));
    setChildren(body, columns, row, (row, { name, note, cells }, index) => {
      const [box, text] = /** @type {[HTMLInputElement, Element]} */ ([
        ...row.querySelectorAll("input, span"),
      ]);
      box.checked = Boolean(chosen.features?.includes(index));
      box.disabled = index === chosen.label;
      row.className = box.disabled ? "label" : box.checked ? "" : "unused";
      setText(text, name);
      setText(row.children[1], box.disabled ? `the label: ${note}` : note);
      setText(row.children[2], cells.map((cell) => cell || "–").join(" · "));
    });
  };
  shell.on("dialog", (dialog) => {
    if (dialog?.kind !== "table") return;
    const { name, preview, problem, isReading } = dialog.value;
    setText(shell.byId("table-name"), name);
    shell.byId("table-choices").hidden = shell.byId("table-grid").hidden = !preview;
    if (preview && !isReading) show(preview);
    setChildren(
      shell.byId("table-notes"),
      problem ? [] : (preview?.notes ?? ["Reading…"]),
      () => make("p"),
      setText,
    );
    showProblem(shell.byId("table-problem"), problem);
    use.disabled = isReading || Boolean(problem);
    if (shell.focused?.matches("[data-close]")) use.focus();
  });
}
