import { defaultDevice, grad, init, jit, nn, numpy as np, tree } from "@jax-js/jax";

export async function jax({ layers, batches, rate }) {
  await init("wasm");
  defaultDevice("wasm");
  let parameters = layers.map(({ weights, biases }) => [
    np.array(weights[0].map((_, input) => weights.map((row) => row[input]))),
    np.array(biases),
  ]);
  const logits = (parameters, x) =>
    parameters.reduce((a, [w, b], index) => {
      const z = np.matmul(a, w).add(b);
      return index < layers.length - 1 ? nn.relu(z) : z;
    }, x);
  const loss = (parameters, x, y) => {
    const z = logits(parameters, x);
    return nn.softplus(z.ref).sub(z.mul(y)).mean();
  };
  const step = jit((parameters, x, y) => {
    const gradients = grad(loss)(tree.ref(parameters), x, y);
    return tree.map((value, gradient) => value.sub(gradient.mul(rate)), parameters, gradients);
  });
  const arrays = batches.map(({ x, y }) => [np.array(x), np.array(y).reshape([y.length, 1])]);
  return {
    epoch() {
      for (const [x, y] of arrays) parameters = step(parameters, x.ref, y.ref);
    },
    predict: async (rows) => [...(await nn.sigmoid(logits(tree.ref(parameters), np.array(rows))).data())],
  };
}
