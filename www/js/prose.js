// Builds a lesson's text. It may come from anyone, so nothing in it is ever taken as HTML.

import { make } from "./dom.js";

/** @import { Piece } from "../generated/types" */

const MATHML = "http://www.w3.org/1998/Math/MathML";
/** In MathML, these could make a request, run a script, or reach out of the formula. */
const UNSAFE = /^(on|href|src|style|class|id|xlink|xmlns)/i;

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * @param {Element} holder
 * @param {Piece[]} pieces
 */
export function showProse(holder, pieces) {
  const text = JSON.stringify(pieces);
  if (text === (shown.get(holder) ?? "[]")) return;
  shown.set(holder, text);
  holder.replaceChildren();
  let parent = holder;
  for (const piece of pieces) {
    if (piece.kind === "open") parent = parent.appendChild(document.createElement(piece.value));
    else if (piece.kind === "link")
      parent = parent.appendChild(
        make("a", { href: piece.value, target: "_blank", rel: "noopener noreferrer" }),
      );
    else if (piece.kind === "close") parent = parent.parentElement ?? holder;
    else if (piece.kind === "text") parent.append(piece.value);
    else parent.append(copyOfFormula(parsed(piece.value)));
  }
}

/** @param {string} mathml */
function parsed(mathml) {
  // The page's content security policy reports a style attribute even in an inert document.
  const plain = mathml.replaceAll(/ style="[^"]*"/g, "");
  return new DOMParser().parseFromString(plain, "text/html").body.children[0];
}

/**
 * @param {Node} node From a document that is inert.
 * @returns {Node | string}
 */
function copyOfFormula(node) {
  if (!(node instanceof Element) || !/^m[a-z]+$/.test(node.localName)) return node.textContent ?? "";
  const copy = document.createElementNS(MATHML, node.localName);
  for (const { name, value } of node.attributes) if (!UNSAFE.test(name)) copy.setAttribute(name, value);
  copy.append(...[...node.childNodes].map(copyOfFormula));
  return copy;
}
