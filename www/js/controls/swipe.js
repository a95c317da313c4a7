// A finger on a slider may be starting to scroll, yet browsers move the slider at once. So every slider is held
// back until the finger has moved sideways, or has lifted as a tap.

/** @import { Shell } from "../shell.js" */

/** In pixels. */
const SLACK = 6;

/** @param {Shell} shell */
export function wireSwipes({ root }) {
  /** @type {{ slider: HTMLInputElement, press: PointerEvent, value: string, tapped: string } | null} */
  let held = null;
  /** @type {(type: string, listener: (event: any) => void) => void} Ahead of the slider's own listeners. */
  const intercept = (type, listener) => root.addEventListener(type, listener, true);

  intercept("pointerdown", (press) => {
    const slider = press.target;
    const isHeld = press.pointerType === "touch" && slider.type === "range";
    held = isHeld ? { slider, press, value: slider.value, tapped: slider.value } : null;
  });
  intercept("pointermove", (event) => {
    if (!held) return;
    const [across, down] = [event.clientX - held.press.clientX, event.clientY - held.press.clientY].map(
      Math.abs,
    );
    if (across > Math.max(SLACK, down)) held = null;
    else event.stopPropagation();
  });
  intercept("input", (event) => {
    if (!held || held.slider !== event.target) return;
    event.stopPropagation();
    [held.tapped, held.slider.value] = [held.slider.value, held.value];
  });
  intercept("pointerup", () => {
    if (!held) return;
    const { slider, value, tapped } = held;
    held = null;
    if (tapped === value) return;
    slider.value = tapped;
    for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
  });
  for (const type of ["touchend", "touchcancel"]) {
    intercept(type, () => {
      held = null;
    });
  }
}
