import * as tf from "@tensorflow/tfjs";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";

setWasmPaths("/");
tf.enableProdMode();

async function network(backend, layers) {
  if (!(await tf.setBackend(backend))) throw new Error(`TF.js has no ${backend} backend here.`);
  const parameters = layers.map(({ weights, biases }) => [
    tf.variable(tf.transpose(weights)),
    tf.variable(tf.tensor(biases)),
  ]);
  const logits = (x) =>
    parameters.reduce(
      (a, [b, bias], index) =>
        tf.fused.matMul({ a, b, bias, activation: index < layers.length - 1 ? "relu" : "linear" }),
      x,
    );
  return { parameters, logits };
}

/** Gives a function that evaluates the lattice. Making the lattice is not counted. */
export async function tensorflowSurface(layers, [x0, y0, x1, y1], side) {
  const { logits } = await network("wasm", layers);
  const place = (_, at) => [
    x0 + ((x1 - x0) * (at % side)) / (side - 1),
    y1 - ((y1 - y0) * Math.floor(at / side)) / (side - 1),
  ];
  const lattice = tf.tensor(Array.from({ length: side * side }, place));
  // The values stay outside `tidy`, which would search them one by one for tensors.
  return () => {
    const result = tf.tidy(() => logits(lattice));
    const values = result.dataSync();
    result.dispose();
    return values;
  };
}

export async function tensorflow(backend, { layers, batches, rate }) {
  const { parameters, logits } = await network(backend, layers);
  const tensors = batches.map(({ x, y }) => [tf.tensor(x), tf.tensor(y, [y.length, 1])]);
  const optimizer = tf.train.sgd(rate);
  const variables = parameters.flat();
  return {
    epoch() {
      for (const [x, y] of tensors)
        optimizer.minimize(() => tf.losses.sigmoidCrossEntropy(y, logits(x)), false, variables);
    },
    predict: (rows) => tf.tidy(() => [...tf.sigmoid(logits(tf.tensor(rows))).dataSync()]),
  };
}
