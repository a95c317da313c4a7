// The line that says what has gone wrong with the run, and its way out.

import { setText } from "../dom.js";

/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireDiagnosis(shell) {
  const [line, timeline, notices] = ["problem", "timeline-card", "notices"].map(shell.byId);
  shell.buttons({ "problem-offer": { lab: "mend" } });
  const show = () => {
    const { diagnosis } = shell.transport;
    line.hidden = !diagnosis;
    if (!diagnosis) return;
    // A failure is told even where the curves are not shown, as on a phone.
    const floats = diagnosis.hasFailed && timeline.offsetHeight === 0 && !shell.controls.compare;
    if (line.parentNode !== (floats ? notices : timeline)) (floats ? notices : timeline).append(line);
    setText(shell.byId("problem-text"), diagnosis.text);
    setText(shell.byId("problem-offer"), diagnosis.offer);
  };
  shell.on("transport", show);
  shell.on("controls", show);
}
