// The page as a host: it starts the lab, or says why it cannot start.

import { isInline } from "../assets.js";
import { mount } from "../mount.js";
import { earlyCalls } from "../script.js";
import { restart, takeCrash } from "./crash.js";
import { currentPlace, pageAddress, wireHistory } from "./history.js";
import { wireSavingPage } from "./source.js";
import { recall, wireStore } from "./store.js";

const [root, loading, fatal] = ["root", "loading", "fatal"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

async function start() {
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
      wireSavingPage(shell);
      const lessons = document.getElementById("handed-out")?.textContent ?? null;
      shell.on("controls", ({ isShown }) => loading.toggleAttribute("hidden", isShown));
      shell.act({
        host: {
          start: {
            place: currentPlace(),
            preferences: recall(),
            keepsWork: true,
            crash: takeCrash(),
            lessons,
          },
        },
      });
    },
  });
  await calls.drawn();
  return calls;
}

const starting = start();
const ready = starting.then(() => {});
ready.catch((error) => {
  root.hidden = loading.hidden = true;
  Object.assign(fatal, { hidden: false, textContent: error.message });
});
Object.assign(window, { unspiral: Object.assign(earlyCalls(starting), { ready }) });
