// Runs trials, one a message. The first message brings the compiled module and the data.

import init, { Runner } from "../../generated/unspiral.js";

/** @type {Promise<Runner>} */
let ready;

/** @param {{ module: WebAssembly.Module, data: Uint8Array }} setup */
async function start({ module, data }) {
  await init({ module_or_path: module });
  return new Runner(data);
}

self.onmessage = async ({ data: message }) => {
  try {
    if (message.module) ready = start(message);
    const runner = await ready;
    if (message.trial) self.postMessage({ outcome: runner.run(message.trial) });
  } catch (error) {
    self.postMessage({ failure: String(error) });
  }
};
