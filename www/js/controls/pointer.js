// Pointing at the pictures: hovering, choosing, dragging a weight and turning the 3-D view.

import { all, byId, setText } from "../dom.js";
import { canvasOf, magnification, panelOf } from "../outlets.js";

/** @import { App } from "../app.js" */
/** @import { Panel, Target } from "../../generated/types" */
/** @typedef {(across: number, down: number, continued: boolean) => void} Drag */

/** Pixels that the pointer must move before a click becomes a drag. */
const SLACK = 4;
const DEGREES_PER_PIXEL = 0.5;
const DEGREES_PER_KEY = 10;
const WEIGHT_PER_PIXEL = 0.02;

/** @type {Record<string, [across: number, down: number] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {App} app
 * @param {Panel} panel
 * @param {PointerEvent} event
 */
export function targetAt(app, panel, event) {
  return app.studio.pick(panel, ...pointerPlace(canvasOf(panel), event));
}

/**
 * @param {HTMLElement} canvas
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
export function pointerPlace(canvas, { clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [(clientX - left) / magnification, (clientY - top) / magnification];
}

/** @param {App} app */
export function wirePointer(app) {
  for (const canvas of all("[data-panel]")) {
    const surface = /** @type {HTMLElement} */ (canvas.parentElement);
    /** @param {PointerEvent | null} event */
    const hover = (event) => {
      const target = event && targetAt(app, panelOf(canvas), event);
      canvas.classList.toggle("pointing", Boolean(target));
      app.look((studio) => studio.hover(target));
      if (event) placeTooltip(byId("tooltip"), event);
    };
    surface.addEventListener("pointermove", (event) => hover(event.buttons ? null : event));
    // A finger cannot hover, so what it tapped stays until the next tap.
    surface.addEventListener("pointerup", (event) => event.pointerType === "touch" && hover(event));
    surface.addEventListener("pointerleave", (event) => event.pointerType === "touch" || hover(null));
    canvas.addEventListener("pointerdown", (event) => event.button === 0 && press(app, canvas, event));
  }
  document.addEventListener(
    "pointerdown",
    ({ pointerType }) => pointerType === "touch" && app.look((studio) => studio.hover(null)),
  );
  for (const canvas of [canvasOf("input"), canvasOf("hidden")]) {
    canvas.onkeydown = (event) => steer(app, canvas, event);
    canvas.onblur = () => app.look((studio) => studio.hover(null));
  }
}

/**
 * The arrow keys turn the 3-D view, or go from point to point.
 * @param {App} app
 * @param {HTMLElement} canvas
 * @param {KeyboardEvent} event
 */
function steer(app, canvas, event) {
  const [across, down] = ARROWS[event.key] ?? [0, 0];
  if (event.key === "Escape") app.act((studio) => [studio.choose(null), studio.hover(null)]);
  if (!across && !down) return;
  event.preventDefault();
  if (canvas.classList.contains("turnable"))
    return app.act((studio) => studio.turn(across * DEGREES_PER_KEY, down * DEGREES_PER_KEY));
  app.act((studio) => studio.stepPoint(across + down));
  const { left, bottom } = canvas.getBoundingClientRect();
  placeTooltip(byId("tooltip"), { clientX: left, clientY: bottom });
  app.drawn().then(() =>
    setText(
      byId("announcement"),
      all("#tooltip :is(h3, p)")
        .map((line) => line.textContent)
        .join(". "),
    ),
  );
}

/**
 * @param {App} app
 * @param {HTMLElement} canvas
 * @param {PointerEvent} event
 */
function press(app, canvas, event) {
  const panel = panelOf(canvas);
  const target = targetAt(app, panel, event);
  if (panel === "hidden" && app.controls.view.solid) {
    /** @type {Drag} */
    const turn = (across, down) =>
      app.act((studio) => studio.turn(across * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL));
    return follow(canvas, event, turn, () => choose(app, target));
  }
  if (target || panel === "input" || panel === "hidden") choose(app, target);
  if (target?.kind === "weight") {
    follow(canvas, event, (_, down, continued) =>
      app.act((studio) => studio.setWeight((app.transport.weight ?? 0) - down * WEIGHT_PER_PIXEL, continued)),
    );
  }
}

/**
 * @param {App} app
 * @param {Target | null} target
 */
function choose(app, target) {
  app.act((studio) => {
    if (target?.kind === "stop") studio.moveTo(target.stop);
    else if (target?.kind === "epoch") studio.trainTo(target.epoch);
    else studio.choose(target);
  });
}

/**
 * Reports each move of a drag, or calls `click` if the pointer is lifted without one.
 * @param {HTMLElement} canvas
 * @param {PointerEvent} start
 * @param {Drag} drag
 * @param {() => void} [click]
 */
function follow(canvas, start, drag, click) {
  let last = start;
  canvas.setPointerCapture(start.pointerId);
  canvas.onpointermove = (event) => {
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (last === start && Math.hypot(across, down) < SLACK) return;
    drag(across, down, last !== start);
    last = event;
  };
  canvas.onlostpointercapture = () => {
    canvas.onpointermove = canvas.onlostpointercapture = null;
    if (last === start) click?.();
  };
}

/**
 * The tooltip opens towards the middle of the window, so that it stays inside whatever its size.
 * @param {HTMLElement} tooltip
 * @param {{ clientX: number, clientY: number }} place
 */
export function placeTooltip(tooltip, { clientX, clientY }) {
  const x = `clamp(8px, ${clientX}px + ${clientX > innerWidth / 2 ? "-100% - 14px" : "14px"}, 100vw - 100% - 8px)`;
  const y = `calc(${clientY}px + ${clientY > innerHeight / 2 ? "-100% - 14px" : "18px"})`;
  tooltip.style.transform = `translate(${x}, ${y})`;
}
