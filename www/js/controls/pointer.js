// Tells the app where the pointer is on a picture, and which keys are pressed there.

import { isTextBox, setText } from "../dom.js";
import { panelOf, placeOn } from "../panels.js";

/** @import { PointerAction } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/** @type {Record<string, [across: number, down: number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Enter: [0, 0] };

/** @param {Shell} shell */
export function wirePointer(shell) {
  const send = (/** @type {PointerAction} */ pointer) => shell.act({ pointer });
  /** @param {Event} event */
  const beforePress = (event) => {
    // What has been typed counts first, as the press may change what its box stands for.
    if (shell.focused !== event.target && isTextBox(shell.focused)) shell.focused?.blur();
    // A finger cannot hover, so what it tapped stays until the next tap.
    if (/** @type {PointerEvent} */ (event).pointerType === "touch") send("leave");
  };
  shell.root.addEventListener("pointerdown", beforePress, true);

  for (const canvas of shell.all("[data-panel], [data-chart]")) {
    const [surface, panel] = [/** @type {HTMLElement} */ (canvas.parentElement), panelOf(canvas)];
    const tooltip = shell.byId(panel ? "tooltip" : "compare-tooltip");
    const at = (/** @type {PointerEvent} */ event) => placeOn(shell, canvas, event);
    surface.onpointerdown = (event) => {
      const target = /** @type {HTMLElement} */ (event.target);
      if (event.button !== 0 || target.closest("label, button")) return;
      target.setPointerCapture(event.pointerId);
      surface.dataset.pressed = "";
      placeTooltip(tooltip, event);
      send({ down: { panel, at: at(event), touch: event.pointerType === "touch" } });
    };
    surface.onpointermove = (event) => {
      // A drag that began elsewhere is none of this picture's business.
      if (event.buttons && !("pressed" in surface.dataset)) return;
      placeTooltip(tooltip, event);
      send({ move: { panel, at: at(event) } });
    };
    surface.onpointerup = surface.onpointercancel = ({ type }) => {
      delete surface.dataset.pressed;
      send(type === "pointerup" ? "up" : "cancel");
    };
    surface.onpointerleave = ({ pointerType }) => pointerType === "touch" || send("leave");
    if (panel === "input" || panel === "hidden") wireArrows(shell, surface, panel);
  }
  const app = shell.byId("app");
  shell.on("transport", ({ pointing }) => app.classList.toggle("pointing", pointing));
}

/**
 * @param {Shell} shell
 * @param {HTMLElement} surface
 * @param {"input" | "hidden"} panel
 */
function wireArrows(shell, surface, panel) {
  let isDue = false;
  surface.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (isTextBox(shell.focused) || shell.focused?.matches("button")) return;
    if (event.key === "Escape") shell.act({ pointer: "escape" });
    if (!step) return;
    event.preventDefault();
    const { left, bottom } = surface.getBoundingClientRect();
    placeTooltip(shell.byId("tooltip"), { clientX: left, clientY: bottom });
    isDue = true;
    shell.act({ pointer: { key: { panel, step } } });
  };
  surface.addEventListener("focusout", () => shell.act({ pointer: "leave" }));
  // The point that a key has reached is read out.
  shell.on("paint", ({ updates }) => {
    for (const update of updates) {
      if (!isDue || update.kind !== "text" || update.id !== "pointed") continue;
      isDue = false;
      setText(shell.byId("announcement"), [update.text.heading, ...update.text.lines].join(". "));
    }
  });
}

/**
 * The tooltip opens towards the middle of the window, so that it stays inside whatever its size.
 * @param {HTMLElement} tooltip
 * @param {{ clientX: number, clientY: number }} place
 */
function placeTooltip(tooltip, { clientX, clientY }) {
  // In an embedded lab it stays inside that, which the page around it may have moved or scaled.
  const frame = /** @type {HTMLElement | null} */ (tooltip.offsetParent);
  const { left, top, width, bottom } =
    frame?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
  const scale = frame ? width / frame.offsetWidth : 1;
  const [across, down] = [(clientX - left) / scale, (clientY - top) / scale];
  const isLow = 2 * clientY > Math.max(top, 0) + Math.min(bottom, innerHeight);
  const side = 2 * (clientX - left) > width ? "-100% - 14px" : "14px";
  const x = `clamp(8px, ${across}px + ${side}, ${width / scale}px - 100% - 8px)`;
  tooltip.style.transform = `translate(${x}, calc(${down}px + ${isLow ? "-100% - 14px" : "18px"}))`;
}
