import * as tf from "@tensorflow/tfjs";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";

setWasmPaths("/");
tf.enableProdMode();

export async function tensorflow(backend, { layers, batches, rate }) {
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
