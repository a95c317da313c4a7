// Train, Step, Reset, speed, undo and the scrubber.

import { buttonById, byId, grouped, inputById, selectById, setOptions, setText, setValue } from "../dom.js";
import { Progress } from "../notices.js";
import { onWarpedSlide } from "./gestures.js";
import { targetAt } from "./pointer.js";

/** @import { App } from "../app.js" */
/** @import { UiOptions } from "../../generated/types" */

/** Milliseconds after which a journey to an epoch gets a progress bar. */
const PATIENCE = 200;

/**
 * @param {App} app
 * @param {UiOptions} catalogue
 */
export function wireTransport(app, { speeds }) {
  const [train, speed, scrubber] = [byId("train"), selectById("speed"), inputById("scrubber")];
  train.onclick = () => app.act((studio) => (app.transport.running ? studio.pause() : studio.play()));
  speed.onchange = () => app.act((studio) => studio.setSpeed(speed.value));
  for (const action of /** @type {const} */ (["step", "reset", "undo", "redo"])) {
    byId(action).onclick = () => app.act((studio) => studio[action]());
  }
  document.addEventListener("keydown", (event) => undoByKey(app, event));
  onWarpedSlide(
    scrubber,
    (event) => {
      const target = targetAt(app, "curves", event);
      return target?.kind === "epoch" ? target.epoch : undefined;
    },
    (epoch) => app.act((studio) => studio.trainTo(epoch)),
  );

  app.onControls((controls) => {
    setOptions(speed, speeds, controls.speed);
    buttonById("undo").disabled = !controls.canUndo;
    buttonById("redo").disabled = !controls.canRedo;
  });
  app.onTransport(({ epoch, seeking, end, running, problem }) => {
    setText(train, running ? "Pause" : "Train");
    setText(byId("epoch"), grouped(epoch));
    scrubber.max = String(end);
    setValue(scrubber, seeking ?? epoch);
    byId("problem").hidden = !problem;
    setText(byId("problem"), problem ?? "");
  });
  showSlowJourneys(app);
}

/**
 * @param {App} app
 * @param {KeyboardEvent} event
 */
function undoByKey(app, event) {
  const key = event.key.toLowerCase();
  const typing = event.target instanceof HTMLInputElement && event.target.dataset.typing;
  if (!(event.ctrlKey || event.metaKey) || typing || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  app.act((studio) => (key === "y" || event.shiftKey ? studio.redo() : studio.undo()));
}

/** @param {App} app */
function showSlowJourneys(app) {
  const progress = new Progress(() => app.act((studio) => studio.pause()));
  let since = 0;
  app.onTransport(({ epoch, seeking }) => {
    since = seeking === null ? 0 : since || performance.now();
    if (seeking === null) progress.hide();
    else if (performance.now() - since > PATIENCE)
      progress.update(`Training to epoch ${grouped(seeking)}`, epoch / (seeking || 1));
  });
}
