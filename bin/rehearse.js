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
  studio.controls(true);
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
  studio.choose(null);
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
for (const link of ["", "dataset=spiral&layers=6,6&seed=3&epoch=300"]) studio.openLink(link);
const linked = { v: 1, ...studio.settings(), dataset: "moons", batch: 10, epoch: 300 };
studio.openLink(
  Object.entries(linked)
    .map(([key, value]) => `${key}=${value}`)
    .join("&"),
);
studio.forgetHistory();
settle();
studio.change({ batch: 0 }, false);
studio.play();
studio.tick(0.1);
settle();
studio.pause();
studio.reset();
studio.step();
studio.trainTo(100);
for (const width of [3, 4, 9, 16]) {
  studio.change({ layers: [8, width] }, false);
  settle();
}
pointAtEverything();
studio.status();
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
