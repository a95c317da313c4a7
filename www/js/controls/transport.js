// Train, Keep training, Step, Reset, speed, undo and the scrubber.

import { grouped, setOptions, setText, setValue } from "../dom.js";

/** @import { UiOptions } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireTransport(shell, { speeds }) {
  const [train, epochText] = ["train", "epoch"].map(shell.byId);
  shell.buttons({ train: { lab: "trainOrPause" }, step: { lab: "step" }, reset: { lab: "reset" } });
  shell.buttons({ undo: { lab: "undo" }, redo: { lab: "redo" } });
  shell.byId("keep-training").onclick = () => {
    // This button is about to be disabled, and Train to become Pause.
    train.focus();
    shell.act({ lab: "keepTraining" });
  };
  setOptions(shell.select("speed"), speeds, "");

  // Keys and assistive tools work on the slider's value. The pointer works on the curves beneath it.
  const scrubber = shell.input("scrubber");
  const showEpoch = () => setValue(scrubber, shell.transport.seeking ?? shell.transport.epoch);
  scrubber.onmousedown = (event) => {
    event.preventDefault();
    scrubber.focus();
  };
  scrubber.oninput = () =>
    scrubber.closest("[data-pressed]") ? showEpoch() : shell.act({ lab: { goTo: scrubber.valueAsNumber } });
  const slider = shell.input("epoch-slider");
  slider.oninput = () => shell.act({ lab: { goTo: slider.valueAsNumber } });

  shell.on("controls", ({ canUndo, canRedo }) => {
    shell.button("undo").disabled = !canUndo;
    shell.button("redo").disabled = !canRedo;
  });
  shell.on("transport", ({ epoch, seeking, end, running }) => {
    shell.button("keep-training").disabled = running || epoch === 0;
    setText(train, running ? "Pause" : "Train");
    setText(epochText, grouped(epoch));
    scrubber.max = slider.max = String(end);
    setValue(slider, seeking ?? epoch);
    showEpoch();
  });
}
