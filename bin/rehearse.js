// Does what a visitor does first, and prints the numbers of the module's functions that this ran.
// The build keeps those in first.wasm. A browser test holds the page to needing no others.

import { readFileSync } from "node:fs";
import { catalogue, defaultPlan, initSync, offer, panicMessage, Studio } from "../www/generated/unspiral.js";

/** @import { Outlet, Panel } from "../www/generated/types" */

/** @type {Panel[]} */
const PANELS = ["input", "hidden", "network", "curves", "gradients"];
/** Milliseconds. */
const NO_HURRY = 1e6;

const exports = initSync({ module: readFileSync(process.argv[2]) });
const studio = new Studio();

/** Trains and draws as the frame loop does. */
function settle() {
  studio.train(NO_HURRY);
  studio.controls(false);
  studio.transport();
  for (const refine of [false, true]) studio.draw(NO_HURRY, refine);
}

function pointAtEverything() {
  for (const panel of PANELS) {
    for (let at = 0; at < 300; at += 3) {
      studio.hover(studio.pick(panel, at, at));
      studio.draw(NO_HURRY, false);
    }
  }
  studio.hover(null);
}

offer();
defaultPlan();
panicMessage();
studio.setView({ theme: "dark" });
for (const { key, range } of catalogue().fields) {
  if (key === "dataset" && range.kind === "choice")
    for (const { name } of range.of) studio.thumbnail(name, 42);
}
for (const width of [500, 350]) {
  const panels = PANELS.map((panel) => /** @type {Outlet} */ ({ panel: [panel, [width, 350]] }));
  studio.show([...panels, { page: "scores" }, { page: "pointed" }]);
  settle();
}
studio.openLink("v=1&dataset=moons&layers=8,8&rate=0.01&batch=10&seed=3&epoch=300");
studio.forgetHistory();
settle();
studio.play();
studio.tick(0.1);
settle();
studio.pause();
studio.trainTo(100);
for (const width of [4, 16]) {
  studio.change({ layers: [8, width] }, width > 4);
  settle();
}
pointAtEverything();
studio.tableVersion();
for (const saving of [studio.projectOpening(), studio.projectEnding(false)]) {
  const parcel = saving.run(NO_HURRY);
  parcel.slice(0, parcel.size);
  parcel.free();
  saving.free();
}

for (const [name, flag] of Object.entries(exports)) {
  if (name.startsWith("ran ") && flag.value) console.log(name.slice(4));
}
