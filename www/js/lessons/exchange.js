// The dialogs in which a lesson is handed out, handed in and marked.

import { make, setChildren, setText, setValue, showIfAny, showShare } from "../dom.js";

/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireHandOut(shell) {
  const problem = shell.byId("handOut-problem");
  shell.buttons({ "handOut-file": { lesson: "saveFile" }, "handOut-page": { lesson: "savePage" } });
  shell.on("dialog", (dialog) => {
    if (dialog?.kind !== "handOut") return;
    shell.byId("handOut-as-link").hidden = !dialog.value.link;
    shell.input("handOut-link").value = `${shell.host.address()}#${dialog.value.link}`;
    showIfAny(problem, dialog.value.problem);
  });
}

/** @param {Shell} shell */
export function wireHandIn(shell) {
  const name = shell.input("handIn-name");
  name.oninput = () => shell.act({ lesson: { name: name.value } });
  shell.on("dialog", (dialog) => {
    if (dialog?.kind !== "handIn") return;
    const { steps, link, problem } = dialog.value;
    setValue(name, dialog.value.name);
    setChildren(
      shell.byId("handIn-steps"),
      steps,
      () => make("li"),
      (item, [text, isDone]) => setText(item, `${isDone ? "✓" : "✗"} ${text}`),
    );
    shell.input("handIn-link").value = link ? `${shell.host.address()}#${link}` : "";
    shell.button("handIn-copy").disabled = !link;
    showIfAny(shell.byId("handIn-problem"), problem);
  });
}

/** @param {Shell} shell */
export function wireMarking(shell) {
  shell.byId("mark-start").onclick = () => shell.act({ lesson: { mark: shell.input("mark-links").value } });
  shell.buttons({ "mark-csv": { lesson: "saveMarks" } });
  const newRow = (/** @type {number} */ openMark) => {
    const button = make("button", { type: "button", title: "Show this run in the lab" }, "Open");
    button.onclick = () => shell.act({ lesson: { openMark } });
    return make("tr", {}, ...Array.from({ length: 6 }, () => make("td")), make("td", {}, button));
  };
  shell.on("dialog", (dialog) => {
    if (dialog?.kind !== "mark") return;
    const { title, summary, share, rows, problem } = dialog.value;
    setText(shell.byId("mark-title"), `Mark hand-ins: ${title}`);
    setText(shell.byId("mark-summary"), summary);
    shell.byId("mark-progress").hidden = share === null;
    showShare(shell.byId("mark-progress"), share);
    showIfAny(shell.byId("mark-problem"), problem);
    shell.byId("mark-table").hidden = rows.length === 0;
    shell.button("mark-csv").disabled = rows.length === 0 || share !== null;
    setChildren(shell.byId("mark-rows"), rows, newRow, (row, { cells, hasFailed, canOpen }) => {
      for (const [column, text] of cells.entries()) setText(row.children[column], text);
      row.classList.toggle("failed", hasFailed);
      row.querySelector("button")?.toggleAttribute("hidden", !canOpen);
    });
  });
}
