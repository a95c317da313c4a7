// Small helpers for finding, making and updating elements.

/** @import { Choice } from "../generated/types" */

/**
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @returns {E}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element #${id}.`);
  return /** @type {E} */ (element);
}

export const inputById = /** @type {typeof byId<HTMLInputElement>} */ (byId);
export const selectById = /** @type {typeof byId<HTMLSelectElement>} */ (byId);
export const dialogById = /** @type {typeof byId<HTMLDialogElement>} */ (byId);
export const buttonById = /** @type {typeof byId<HTMLButtonElement>} */ (byId);

/**
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} selector
 * @returns {E[]}
 */
export function all(selector) {
  return /** @type {E[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Leaves the element alone if it already says this, so that an unchanged frame needs no layout.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Leaves alone a field that is being typed in.
 * @param {HTMLInputElement} input
 * @param {string | number} value
 */
export function setValue(input, value) {
  if (!input.dataset.typing && input.value !== String(value)) input.value = String(value);
}

/**
 * Gives `parent` one child per item, reusing those it has so that focus and drags survive.
 * @template Item
 * @template {Element} Child
 * @param {Element} parent
 * @param {readonly Item[]} items
 * @param {(index: number) => Child} create
 * @param {(child: Child, item: Item, index: number) => void} update
 */
export function setChildren(parent, items, create, update) {
  while (parent.children.length > items.length) parent.lastElementChild?.remove();
  items.forEach((item, index) => {
    const child = parent.children[index] ?? parent.appendChild(create(index));
    update(/** @type {Child} */ (child), item, index);
  });
}

/**
 * @param {HTMLSelectElement} select
 * @param {readonly Choice[]} choices
 * @param {string | number} chosen
 */
export function setOptions(select, choices, chosen) {
  setChildren(
    select,
    choices,
    () => make("option"),
    (option, { name, label }) => {
      option.value = name;
      setText(option, label);
    },
  );
  select.value = String(chosen);
}

/**
 * Choices whose names are their positions.
 * @param {readonly string[]} labels
 */
export function numbered(labels) {
  return labels.map((label, index) => ({ name: String(index), label }));
}

/**
 * Fills `group` with a chip for each choice. Gives a function that reads the ticked names.
 * @param {HTMLElement} group
 * @param {readonly Choice[]} choices
 * @param {string[]} ticked
 */
export function checkboxes(group, choices, ticked) {
  const boxes = choices.map(({ name }) =>
    Object.assign(make("input", { type: "checkbox", value: name }), { checked: ticked.includes(name) }),
  );
  group.append(...choices.map(({ label }, at) => make("label", { class: "chip" }, boxes[at], label)));
  return () => boxes.filter((box) => box.checked).map((box) => box.value);
}

/** @param {number} count Setting up Intl for this would delay the first picture. */
export function grouped(count) {
  return Number.isInteger(count) ? String(count).replace(/\B(?=(\d{3})+$)/g, ",") : String(count);
}
