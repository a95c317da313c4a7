// The two lists of a table's preview: a row for each column, and one for each line that matters.

import { grouped, make, setChildren, setOptions, setText } from "../dom.js";

/** @import { Choice, LinePreview, LineRole, Preview, TableChoice } from "../../generated/types" */
/** @typedef {(choice: TableChoice) => void} Choose */

const KINDS = [
  { name: "false", label: "numbers" },
  { name: "true", label: "categories" },
];

/**
 * @param {HTMLElement} body
 * @param {Choose} choose
 * @returns {(preview: Preview) => void}
 */
export function columnRows(body, choose) {
  let lastTicked = 0;
  /** @param {number} column */
  const create = (column) => {
    const [isLabel, isUsed, matchCase, keepNa] = ["radio", "checkbox", "checkbox", "checkbox"].map((type) =>
      make("input", { type }),
    );
    const kind = make("select", { title: "Among numbers, a word counts as a missing cell" });
    isLabel.name = "table-label";
    isLabel.onchange = () => choose({ label: column });
    isUsed.onclick = ({ shiftKey }) => {
      choose({ use: { ends: [shiftKey ? lastTicked : column, column], on: isUsed.checked } });
      lastTicked = column;
    };
    kind.onchange = () => choose({ isText: { column, on: kind.value === "true" } });
    matchCase.onchange = () => choose({ matchCase: { column, on: matchCase.checked } });
    keepNa.onchange = () => choose({ keepNa: { column, on: keepNa.checked } });
    const switches = [
      make("label", { title: "Take AA and Aa for different words" }, matchCase, "case matters"),
      make(
        "label",
        { title: "Take NA, null and ? for words, and not for missing cells" },
        keepNa,
        "NA is a value",
      ),
    ];
    return make(
      "tr",
      {},
      make("td", { title: "Predict this column" }, isLabel),
      make(
        "th",
        { scope: "row", title: "Let the network use this column. Shift-click for a range" },
        make("label", {}, isUsed, make("span")),
      ),
      make("td", {}, make("div", { class: "bars" })),
      make("td", {}, make("div", { class: "kind" }, kind, make("span"), ...switches)),
      make("td"),
    );
  };
  return ({ chosen, columns }) =>
    setChildren(body, columns, create, (row, column, index) => {
      const [isLabel, isUsed, ...switches] = row.querySelectorAll("input");
      const [name, note, bars, kind] = ["th span", ".kind > span", ".bars", "select"].map(
        (part) => /** @type {HTMLSelectElement} */ (row.querySelector(part)),
      );
      isLabel.checked = isUsed.disabled = index === chosen.label;
      isUsed.checked = Boolean(chosen.features?.includes(index));
      [isLabel.ariaLabel, kind.ariaLabel] = [`Predict ${column.name}`, `Kind of ${column.name}`];
      row.className = isLabel.checked ? "label" : isUsed.checked ? "" : "unused";
      for (const [at, state] of [column.matchCase, column.keepNa].entries()) {
        switches[at].checked = Boolean(state);
        switches[at].closest("label")?.toggleAttribute("hidden", typeof state !== "boolean");
      }
      setText(name, column.name);
      setText(note, column.note);
      setOptions(kind, KINDS, String(column.isText));
      const tallest = Math.max(1, ...column.bars);
      setChildren(
        bars,
        column.bars,
        () => make("span"),
        (bar, count) => {
          bar.style.height = `${Math.ceil((20 * count) / tallest)}px`;
        },
      );
      setText(row.children[4], column.cells.map((cell) => cell || "–").join(" · "));
    });
}

/**
 * @param {HTMLElement} body
 * @param {Choose} choose
 * @param {Choice[]} roles
 * @returns {(lines: LinePreview[]) => void}
 */
export function lineRows(body, choose, roles) {
  const role = () =>
    make("div", { class: "kind" }, make("select", { title: "What this line is" }), make("span"));
  const create = () => make("tr", {}, make("th", { scope: "row" }), make("td", {}, role()), make("td"));
  return (lines) =>
    setChildren(body, lines, create, (row, { number, text, role, reason, isAtFault }, index) => {
      const [list, note] = /** @type {[HTMLSelectElement, Element]} */ ([
        ...row.querySelectorAll("select, span"),
      ]);
      row.className = isAtFault ? "fault" : ({ skipped: "unused", header: "label" }[String(role)] ?? "");
      row.classList.toggle("after-gap", index > 0 && lines[index - 1].number + 1 < number);
      list.ariaLabel = `Line ${number}`;
      list.onchange = () => choose({ line: { number, role: /** @type {LineRole} */ (list.value) } });
      setText(row.children[0], grouped(number));
      setOptions(list, roles, role);
      setText(note, reason);
      setText(row.children[2], text);
    });
}
