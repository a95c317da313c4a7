// The page as a host: it starts the lab, or says why it cannot start.

import { isInline } from "../assets.js";
import { mount } from "../mount.js";
import { CALL_NAMES } from "../script.js";
import { restart, takeCrash } from "./crash.js";
import { currentPlace, pageAddress, wireHistory } from "./history.js";
import { recall, wireStore } from "./store.js";

/** The smallest module that names the v128 type: a header, and one function type that returns it. */
const SIMD_PROBE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b]);

const [root, loading, fatal] = ["root", "loading", "fatal"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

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
  const calls = await mount(root, {
    events: document,
    themed: document.documentElement,
    address: pageAddress,
    crash: restart,
    start(shell) {
      wireHistory(shell);
      wireStore(shell);
      shell.on("controls", ({ isShown }) => loading.toggleAttribute("hidden", isShown));
      shell.act({
        host: {
          start: { place: currentPlace(), preferences: recall(), keepsWork: true, crash: takeCrash() },
        },
      });
    },
  });
  await calls.drawn();
  return calls;
}

const starting = start();
const ready = starting.then((calls) => void Object.assign(unspiral, calls));
ready.catch((error) => {
  root.hidden = loading.hidden = true;
  Object.assign(fatal, { hidden: false, textContent: error.message });
});
// A call that is made before the lab has started waits for it.
const early = CALL_NAMES.map((name) => [
  name,
  async (/** @type {unknown[]} */ ...values) => (await starting)[name](...values),
]);
const unspiral = { ready, ...Object.fromEntries(early) };
Object.assign(window, { unspiral });
