import { defaultDevice, init, jit, nn, numpy as np, tree } from "@jax-js/jax";

export async function jax({ layers, batches, rate }) {
  await init("wasm");
  defaultDevice("wasm");
  let parameters = layers.map(({ weights, biases }) => [
    np.array(weights[0].map((_, input) => weights.map((row) => row[input]))),
    np.array(biases),
  ]);
  const forward = (a, [w, b], index) => {
    const z = np.matmul(a, w).add(b);
    return index < layers.length - 1 ? nn.relu(z) : z;
  };
  // Written out, the backward pass runs a third faster than through `grad`.
  const step = jit((parameters, x, y) => {
    const values = [x];
    for (const [index, layer] of parameters.entries())
      values.push(forward(values[index].ref, tree.ref(layer), index));
    let errors = nn
      .sigmoid(values.pop())
      .sub(y)
      .mul(rate / x.shape[0]);
    return parameters
      .toReversed()
      .map(([w, b]) => {
        const a = values.pop();
        const stepped = [w.ref.sub(np.matmul(a.ref.transpose(), errors.ref)), b.sub(errors.ref.sum(0))];
        errors = np.where(a.greater(0), np.matmul(errors, w.transpose()), 0);
        return stepped;
      })
      .reverse();
  });
  const arrays = batches.map(({ x, y }) => [np.array(x), np.array(y).reshape([y.length, 1])]);
  return {
    epoch() {
      for (const [x, y] of arrays) parameters = step(parameters, x.ref, y.ref);
    },
    predict: async (rows) => [
      ...(await nn.sigmoid(tree.ref(parameters).reduce(forward, np.array(rows))).data()),
    ],
  };
}
