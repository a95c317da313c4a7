// The morph slider and its play button.

import { byId, inputById, setText, setValue } from "../dom.js";
import { lookAt } from "../shell/layout.js";
import { onSlide } from "./gestures.js";

/** @import { App } from "../app.js" */

/** Milliseconds from one stop to the next, and the share of that spent resting at the stop. */
const LEG = 1500;
const REST = 0.3;

/** A drag that comes this near to a stop lands on it. */
const SNAP = 0.05;

/** @param {App} app */
export function wireMorph(app) {
  const [slider, button] = [inputById("morph"), byId("morph-play")];
  let [frame, dragging] = [0, false];
  const moveTo = (/** @type {number} */ position) => app.act((studio) => studio.moveTo(position));
  const stop = () => {
    cancelAnimationFrame(frame);
    frame = 0;
    setText(button, "Play morph");
  };
  const play = () => {
    const { position } = app.controls;
    const from = Number.isInteger(position) ? 0 : Math.floor(position) + REST + (position % 1) * (1 - REST);
    const start = performance.now() - from * LEG;
    /** @param {number} now */
    const advance = (now) => {
      const legs = Math.max(0, now - start) / LEG;
      const reached = Math.floor(legs) + Math.max(0, ((legs % 1) - REST) / (1 - REST));
      if (reached < Number(slider.max)) frame = requestAnimationFrame(advance);
      else stop();
      moveTo(matchMedia("(prefers-reduced-motion: reduce)").matches ? Math.floor(reached) : reached);
    };
    app.act((studio) => studio.setView({ grid: true }));
    lookAt("hidden");
    setText(button, "Stop morph");
    frame = requestAnimationFrame(advance);
  };

  button.onclick = () => (frame ? stop() : play());
  slider.onpointerdown = () => {
    dragging = true;
  };
  slider.onkeydown = () => {
    dragging = false;
  };
  onSlide(slider, (position) => {
    stop();
    moveTo(dragging && Math.abs(position - Math.round(position)) < SNAP ? Math.round(position) : position);
  });
  byId("stop").addEventListener("input", stop);
  app.onControls(({ stops, position }) => {
    slider.max = String(stops.length - 1);
    slider.setAttribute(
      "aria-valuetext",
      `${Number.isInteger(position) ? "" : "Towards "}${stops[Math.ceil(position)]}`,
    );
    setValue(slider, position);
  });
}
