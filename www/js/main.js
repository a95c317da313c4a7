// Starts the lab, or says why it cannot start.

import init, { Studio } from "../generated/unspiral.js";
import { App } from "./app.js";
import { compiledModule } from "./assets.js";
import { wireCompare } from "./compare/index.js";
import { wireControls } from "./controls/index.js";
import { byId } from "./dom.js";
import { showFatal } from "./notices.js";
import { watchOutlets } from "./outlets.js";
import { scriptApi } from "./script.js";
import { wireTables } from "./table/index.js";

/** The smallest module that names the v128 type: a header, and one function type that returns it. */
const SIMD_PROBE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b]);

async function start() {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(SIMD_PROBE)) {
    throw new Error(
      "Unspiral needs WebAssembly with SIMD, which this browser lacks or has switched off. " +
        "Open it in a current Chrome, Edge, Firefox or Safari.",
    );
  }
  if (location.protocol === "file:") {
    throw new Error(
      "A page opened from file:// cannot load Unspiral's WebAssembly module. " +
        "Run ./build.sh serve and open the address that it prints, or put this folder on any web server.",
    );
  }
  await init({ module_or_path: compiledModule("unspiral.wasm") });
  const app = new App(new Studio());
  byId("app").hidden = false;
  wireControls(app);
  wireCompare(app);
  wireTables(app);
  watchOutlets(app);
  await app.drawn();
  return app;
}

const starting = start();
starting.catch((error) => showFatal(error.message));
Object.assign(window, { unspiral: scriptApi(starting) });
