// The preview of a table: what was understood, and the choices that change it.

import { wireTabs } from "../controls/tabs.js";
import { grouped, make, numbered, setChildren, setOptions, setText, showIfAny, showShare } from "../dom.js";
import { columnRows, lineRows } from "./table-rows.js";

/** @import { Decimal, Preview, Separator, TableChoice, TaskKind, UiOptions } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireTable(shell, { tasks, separators, decimals, lineRoles }) {
  const [label, task, sheet, separator, decimal] = ["label", "task", "sheet", "separator", "decimal"].map(
    (key) => shell.select(`table-${key}`),
  );
  const picture = shell.select("table-picture");
  const [header, all, use] = [
    shell.input("table-header"),
    shell.input("table-all"),
    shell.button("table-use"),
  ];
  const choose = (/** @type {TableChoice} */ table) => shell.act({ file: { table } });
  label.onchange = () => choose({ label: label.selectedIndex });
  task.onchange = () => choose({ task: /** @type {TaskKind} */ (task.value) });
  sheet.onchange = () => choose({ sheet: sheet.selectedIndex });
  separator.onchange = () => choose({ separator: /** @type {Separator} */ (separator.value) });
  decimal.onchange = () => choose({ decimal: /** @type {Decimal} */ (decimal.value) });
  picture.onchange = () => choose({ picture: JSON.parse(picture.value) });
  header.onchange = () => choose({ header: header.checked });
  all.onchange = () => choose({ use: { ends: [0, label.length], on: all.checked } });
  shell.buttons({ "table-use": { file: "useTable" } });
  const selectTab = wireTabs(shell, "table-tabs");
  const showColumns = columnRows(shell.byId("table-columns"), choose);
  const showLines = lineRows(shell.byId("table-lines"), choose, lineRoles);

  /** @param {Preview} preview */
  const show = (preview) => {
    const { chosen, columns, sheets, suggestion, skipped } = preview;
    setOptions(label, numbered(columns.map(({ name }) => name)), String(chosen.label));
    setOptions(task, tasks, String(chosen.task));
    setOptions(sheet, numbered(sheets), String(chosen.sheet));
    setOptions(separator, separators, String(chosen.separator));
    setOptions(
      decimal,
      chosen.decimal ? decimals : [...decimals, { name: "", label: "Choose…" }],
      chosen.decimal ?? "",
    );
    for (const list of [sheet, separator, decimal])
      list.closest("label")?.toggleAttribute("hidden", (list === sheet) === (sheets.length === 0));
    const shapes = preview.shapes.map(([width, height]) => ({
      name: `[${width},${height}]`,
      label: `pixels, ${width} wide and ${height} high`,
    }));
    setOptions(
      picture,
      [{ name: "null", label: "separate features" }, ...shapes],
      JSON.stringify(chosen.picture),
    );
    const isSuggested = preview.looksLikePictures && !chosen.picture;
    shell.byId("table-pictures").hidden = shapes.length === 0 && !chosen.picture;
    shell.byId("table-pictures").classList.toggle("asking", isSuggested);
    shell.byId("table-picture-hint").hidden = !isSuggested;
    header.checked = Boolean(chosen.header);
    all.checked = chosen.features?.length === columns.length - 1;
    shell.byId("table-question").hidden = columns.length === 0;
    shell.byId("table-question").classList.toggle("asking", Boolean(suggestion));
    setText(shell.byId("table-suggestion"), suggestion ?? "");
    setText(shell.byId("tab-lines"), skipped ? `Lines (${grouped(skipped)} skipped)` : "Lines");
    showColumns(preview);
    showLines(preview.lines);
  };
  /** @type {(id: string, lines: string[]) => void} */
  const write = (id, lines) => {
    setChildren(shell.byId(id), lines, () => make("p"), setText);
    shell.byId(id).hidden = lines.length === 0;
  };
  let wasShown = false;
  shell.on("dialog", (dialog) => {
    const preview = dialog?.kind === "table" ? dialog.value.preview : null;
    const isNew = Boolean(preview) && !wasShown;
    wasShown = Boolean(preview);
    if (dialog?.kind !== "table") return;
    const { name, problem, isReading, share } = dialog.value;
    setText(shell.byId("table-name"), name);
    shell.byId("table-body").hidden = !preview;
    if (preview && !isReading) show(preview);
    write("table-warnings", preview?.warnings ?? []);
    write("table-notes", problem ? [] : (preview?.notes ?? ["Reading…"]));
    showIfAny(shell.byId("table-problem"), problem);
    shell.byId("table-progress").hidden = !isReading;
    showShare(shell.byId("table-progress"), share);
    use.disabled = isReading || Boolean(problem);
    if (!isNew) return;
    const fault = shell.all("#table-lines .fault")[0];
    selectTab(fault || preview?.columns.length === 0 ? "lines" : "columns");
    fault?.scrollIntoView({ block: "center" });
    (preview?.suggestion ? label : use).focus();
  });
}
