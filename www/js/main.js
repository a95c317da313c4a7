// Starts the lab, or says why it cannot start.

import init, { offer, Studio } from "../generated/unspiral.js";
import { App } from "./app.js";
import { compiledModule, isInline } from "./assets.js";
import { wireCompare } from "./compare/index.js";
import { paintThumbnails } from "./controls/datasets.js";
import { wireControls } from "./controls/index.js";
import { isCrash, lastCrash, watchForCrashes } from "./crash.js";
import { byId } from "./dom.js";
import { wireExports } from "./export/dialog.js";
import { wireIntake } from "./intake.js";
import { Lessons } from "./lessons.js";
import { showFatal, showMessage } from "./notices.js";
import { watchOutlets } from "./outlets.js";
import { scriptApi } from "./script.js";
import { wireRecent, wireShare } from "./share/dialogs.js";
import { Navigation } from "./share/navigation.js";
import { database } from "./share/store.js";
import { wireHelp } from "./shell/help.js";
import { wireLayout } from "./shell/layout.js";

/** The smallest module that names the v128 type: a header, and one function type that returns it. */
const SIMD_PROBE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b]);

async function start() {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(SIMD_PROBE)) {
    throw new Error(
      "Unspiral needs WebAssembly with SIMD, which this browser lacks or has switched off. " +
        "Open it in a current Chrome, Edge, Firefox or Safari.",
    );
  }
  if (location.protocol === "file:" && !isInline("unspiral.wasm")) {
    throw new Error(
      "A page opened from file:// cannot load Unspiral's WebAssembly module. " +
        "Open unspiral.html, which has everything inside it, or run ./build.sh serve.",
    );
  }
  // While the module loads.
  database();
  await init({ module_or_path: await compiledModule("unspiral.wasm") });
  const app = new App(new Studio());
  for (const wire of [wireLayout, wireControls, wireHelp]) wire(app);
  for (const wire of [wireExports, wireShare]) wire(app, offer());
  const navigation = new Navigation(app, new Lessons(app, wireCompare(app)));
  wireIntake(app, navigation);
  wireRecent(navigation);
  watchForCrashes(() => navigation.autosave.abandon());
  const crash = lastCrash();
  await navigation.start(crash?.restore ?? true);
  if (crash) showMessage(crash.message);
  byId("loading").hidden = true;
  byId("app").hidden = false;
  watchOutlets(app);
  await Promise.all([app.drawn(), paintThumbnails(app)]);
  return Object.assign(app, { navigation });
}

const starting = start();
starting.catch((error) => {
  showFatal(error.message);
  if (isCrash(error)) reportError(error);
});
Object.assign(window, { unspiral: scriptApi(starting) });
