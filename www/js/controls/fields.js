// Builds a control for each setting that the page asks for, from the lab's own table of settings.

import { checkboxes, grouped, make, setOptions, setText, setValue } from "../dom.js";
import { onSlide } from "./gestures.js";
import { numberBox, wireTyped } from "./typed.js";

/** @import { Shell } from "../shell.js" */
/** @import { UiOptions, Field, Settings } from "../../generated/types" */
/** @typedef {(value: unknown, continued?: boolean) => void} Change */
/** @typedef {{ parts: HTMLElement[], show: (value: any) => void }} Control */

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireFields(shell, options) {
  for (const holder of shell.all("[data-fields]")) {
    const group = /** @type {HTMLElement | null} */ (holder.closest("[data-group]"))?.dataset.group;
    for (const key of holder.dataset.fields?.split(" ") ?? []) {
      const row = holder.appendChild(
        fieldRow(shell, fieldOf(options, key), holder.dataset.prefix ?? "setting"),
      );
      if (group) row.dataset.part = `${group} ${key}`;
    }
  }
}

/**
 * @param {UiOptions} options
 * @param {string} key
 */
export function fieldOf({ fields }, key) {
  return /** @type {Field} */ (fields.find((field) => field.key === key));
}

/**
 * The options of a setting, or of each of its items.
 * @param {Field["range"]} range
 * @returns {import("../../generated/types").Choice[]}
 */
export function choicesOf(range) {
  if (range.kind === "choice") return range.of;
  return range.kind === "list" || range.kind === "optional" ? choicesOf(range.of) : [];
}

/**
 * @param {Shell} shell
 * @param {Field} field
 * @param {string} prefix Of its id. A setting may have a second control in a view that is about it.
 */
function fieldRow(shell, field, prefix) {
  const key = /** @type {keyof Settings} */ (field.key);
  /** @type {Change} */
  const change = (value, continued = false) => shell.act({ lab: { set: { key, value, continued } } });
  const { parts, show } = controlFor(field)(field, change, shell);
  parts[0].id = `${prefix}-${key}`;
  const row = make(
    "div",
    { class: "field", title: field.help, "data-lock": key },
    make("label", { for: parts[0].id }, field.label),
    ...parts,
  );
  if (/seed$/i.test(key)) {
    const button = make(
      "button",
      { type: "button", "aria-label": `New ${field.label.toLowerCase()}` },
      "New",
    );
    button.onclick = () => shell.act({ lab: { reseed: key } });
    row.append(button);
  }
  shell.on("controls", ({ settings, unused }) => {
    row.hidden = unused.includes(key);
    show(settings[key]);
  });
  return row;
}

/** @param {Field} field */
function controlFor({ key, range, stops }) {
  if (range.kind === "choice") return choiceList;
  if (range.kind === "list") return choiceChips;
  if (stops.length === 0) return typedNumber;
  return key === "batch" ? batchList : stopSlider;
}

/** @type {(field: Field, change: Change) => Control} */
function choiceList(field, change) {
  const select = make("select");
  select.onchange = () => change(select.value);
  return { parts: [select], show: (value) => setOptions(select, choicesOf(field.range), value) };
}

/** @type {(field: Field, change: Change) => Control} */
function choiceChips(field, change) {
  const group = make("fieldset", { class: "chips", "aria-label": field.label });
  const ticked = checkboxes(group, choicesOf(field.range), []);
  const boxes = group.querySelectorAll("input");
  group.onchange = () => change(ticked());
  /** @param {string[]} chosen */
  const show = (chosen) => {
    for (const box of boxes) {
      box.checked = chosen.includes(box.value);
      box.disabled = box.checked && chosen.length === 1;
    }
  };
  return { parts: [group], show };
}

/** @type {(field: Field, change: Change, shell: Shell) => Control} */
function typedNumber({ key }, _, shell) {
  const box = numberBox({});
  return { parts: [box], show: wireTyped(shell, box, { setting: key }) };
}

/** @type {(field: Field, change: Change) => Control} */
function batchList({ stops }, change) {
  const select = make("select");
  select.onchange = () => change(Number(select.value));
  const choice = (/** @type {number} */ stop) => ({
    name: String(stop),
    label: stop ? String(stop) : "All points",
  });
  return {
    parts: [select],
    show: (value) => setOptions(select, [...new Set([...stops, value])].map(choice), value),
  };
}

/** @type {(field: Field, change: Change) => Control} */
function stopSlider({ stops }, change) {
  const slider = make("input", { type: "range", min: 0, max: stops.length - 1 });
  const output = make("span", { class: "value", "aria-hidden": "true" });
  onSlide(slider, (index, continued) => change(stops[index], continued));
  /** @param {number} value */
  const show = (value) => {
    const gaps = stops.map((stop) => Math.abs(stop - value));
    setValue(slider, gaps.indexOf(Math.min(...gaps)));
    setText(output, grouped(value));
    slider.setAttribute("aria-valuetext", grouped(value));
  };
  return { parts: [slider, output], show };
}
