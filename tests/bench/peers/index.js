// Runs in the page. Each peer trains the lab's own network, from its weights, on its points.

import { convnet } from "./convnet.js";
import { jax } from "./jax.js";
import { tensorflow } from "./tensorflow.js";

export { timeGifenc } from "./gifenc.js";
export { tensorflowSurface } from "./tensorflow.js";

const PEERS = {
  ConvNetJS: convnet,
  "TF.js cpu": (job) => tensorflow("cpu", job),
  "TF.js wasm": (job) => tensorflow("wasm", job),
  "jax-js": jax,
};

/** Epochs a second, after a warm-up. The peers are spared shuffling: their batches are made beforehand. */
export async function timeTraining(name, seconds) {
  const { x, y } = unspiral.data().train;
  const { rate, batch } = unspiral.settings();
  const size = batch || x.length;
  const batches = Array.from({ length: Math.ceil(x.length / size) }, (_, index) => ({
    x: x.slice(index * size, (index + 1) * size),
    y: y.slice(index * size, (index + 1) * size),
  }));
  const peer = await PEERS[name]({ layers: unspiral.model().layers, batches, rate });
  const run = async (duration) => {
    const start = performance.now();
    let epochs = 0;
    for (; performance.now() - start < 1000 * duration; epochs++) peer.epoch();
    await peer.predict([x[0]]);
    return (1000 * epochs) / (performance.now() - start);
  };
  const loss = async () =>
    (await peer.predict(x)).reduce((sum, p, at) => sum - Math.log(y[at] ? p : 1 - p), 0);
  const before = await loss();
  await run(seconds / 3);
  const speed = await run(seconds);
  if (!((await loss()) < before)) throw new Error(`${name} did not learn.`);
  return speed;
}
