// Runs trials, one a message. The first message brings the compiled module and the data.

import { Runner } from "../../generated/unspiral.js";
import { linkRest, startFirst } from "../engine.js";

/** @type {Promise<Runner>} */
let ready;

/** @param {{ modules: WebAssembly.Module[], data: Uint8Array }} setup */
async function start({ modules: [first, rest], data }) {
  await startFirst(first);
  await linkRest(rest);
  return new Runner(data);
}

self.onmessage = async ({ data: message }) => {
  try {
    if (message.modules) ready = start(message);
    const runner = await ready;
    if (message.trial) self.postMessage({ outcome: runner.run(message.trial) });
  } catch (error) {
    self.postMessage({ failure: String(error) });
  }
};
