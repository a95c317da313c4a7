// Turns the events of native inputs into changes that know whether they continue a drag.

/**
 * `continued` is true for all but the first change of a drag, so that one undo takes back all of it.
 * @param {HTMLInputElement} slider
 * @param {(value: number, continued: boolean) => void} change
 */
export function onSlide(slider, change) {
  let continued = false;
  slider.addEventListener("input", () => {
    change(slider.valueAsNumber, continued);
    continued = true;
  });
  slider.addEventListener("change", () => {
    continued = false;
  });
}

/**
 * For a slider whose track is not linear in its value. Keys and assistive tools work on the true value,
 * and the pointer's place is turned into one by `valueAt`.
 * @param {HTMLInputElement} slider
 * @param {(event: PointerEvent) => number | undefined} valueAt
 * @param {(value: number, continued: boolean) => void} change
 */
export function onWarpedSlide(slider, valueAt, change) {
  /** @type {{ value: string, continued: boolean } | null} */
  let drag = null;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const value = drag && valueAt(event);
    if (!drag || value == null || String(value) === drag.value) return;
    const { continued } = drag;
    drag = { value: String(value), continued: true };
    change(value, continued);
  };
  slider.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    drag = { value: slider.value, continued: false };
    slider.setPointerCapture(event.pointerId);
    // A finger may be starting to scroll the page.
    if (event.pointerType !== "touch") follow(event);
  });
  slider.addEventListener("pointermove", follow);
  slider.addEventListener("pointerup", follow);
  slider.addEventListener("lostpointercapture", () => {
    drag = null;
  });
  slider.addEventListener("mousedown", (event) => {
    event.preventDefault();
    slider.focus();
  });
  slider.addEventListener("input", () => {
    if (drag) slider.value = drag.value;
    else change(slider.valueAsNumber, false);
  });
}
