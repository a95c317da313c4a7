// Small helpers for making and updating elements.

/** @import { Choice } from "../generated/types" */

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
 * Leaves the element alone if it already says this, so that an unchanged frame needs no layout. It keeps the text
 * node, because a new node makes the browser match every `:has()` rule above it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent === text) return;
  const { firstChild, lastChild } = element;
  // An empty node would keep the element from being `:empty`.
  if (text && firstChild instanceof Text && firstChild === lastChild) firstChild.data = text;
  else element.textContent = text;
}

/**
 * @param {HTMLInputElement} input
 * @param {string | number} value
 */
export function setValue(input, value) {
  if (input.value !== String(value)) input.value = String(value);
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
  if (select.value !== String(chosen)) select.value = String(chosen);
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

/**
 * @param {string} name The group's.
 * @param {() => void} choose
 * @param {(Node | string)[]} content
 */
export function radioChip(name, choose, ...content) {
  const radio = make("input", { type: "radio", name, class: "unseen" });
  radio.onchange = choose;
  return make("label", { class: "chip" }, radio, ...content);
}

/**
 * @param {HTMLElement} element
 * @param {string | null} text
 */
export function showIfAny(element, text) {
  element.hidden = !text;
  setText(element, text ?? "");
}

/**
 * @param {Element} bar
 * @param {number | null} share Null if it is not known.
 */
export function showShare(bar, share) {
  if (share === null) bar.removeAttribute("value");
  else bar.setAttribute("value", String(share));
}

/**
 * The element that an event began at, even inside a shadow root.
 * @param {Event} event
 */
export function targetOf(event) {
  return event.composedPath().find((part) => part instanceof Element) ?? document.body;
}

/** @param {Element | null} element */
export function isTextBox(element) {
  return Boolean(element?.matches("textarea, [type=text]"));
}

/** The browser reads a download some time after its click. */
const KEEP_DOWNLOAD = 60_000;

/**
 * @param {string} name
 * @param {Blob} file
 */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD);
}
