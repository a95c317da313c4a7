// The morph slider and its play button.

import { setText, setValue } from "../dom.js";

/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireMorph(shell) {
  const slider = shell.input("morph");
  shell.buttons({ "morph-play": { look: "playOrStopMorph" } });
  let dragged = false;
  slider.onpointerdown = slider.onkeydown = (/** @type {Event} */ { type }) => {
    dragged = type === "pointerdown";
  };
  slider.oninput = () => shell.act({ look: { moveTo: { position: slider.valueAsNumber, dragged } } });
  shell.on("controls", ({ hidden: { stops, position, isMorphing } }) => {
    setText(shell.byId("morph-play"), isMorphing ? "Stop morph" : "Play morph");
    slider.max = String(stops.length - 1);
    slider.ariaValueText = `${Number.isInteger(position) ? "" : "Towards "}${stops[Math.ceil(position)]}`;
    setValue(slider, position);
  });
}
