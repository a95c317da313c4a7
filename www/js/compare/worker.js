// Runs trials, one a message. The first message brings the compiled module and the data.

import init, { Runner } from "../../generated/unspiral.js";

/** @type {Promise<Runner>} */
let ready;

self.onmessage = async ({ data: message }) => {
  try {
    if (message.module) ready = init({ module_or_path: message.module }).then(() => new Runner(message.data));
    const runner = await ready;
    if (message.trial) self.postMessage({ outcome: runner.run(message.trial) });
  } catch (error) {
    self.postMessage({ failure: String(error) });
  }
};
