import convnetjs from "convnetjs";

/** ConvNetJS has no sigmoid output; its classifier is a softmax over two logits. */
export function convnet({ layers, batches, rate }) {
  const net = new convnetjs.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: 2 },
    ...layers
      .slice(0, -1)
      .map(({ biases }) => ({ type: "fc", num_neurons: biases.length, activation: "relu" })),
    { type: "softmax", num_classes: 2 },
  ]);
  const options = { method: "sgd", learning_rate: rate, momentum: 0, batch_size: batches[0].y.length };
  const trainer = new convnetjs.Trainer(net, options);
  const points = batches.flatMap(({ x, y }) => x.map((row, at) => [new convnetjs.Vol(row), y[at]]));
  return {
    epoch() {
      for (const [input, label] of points) trainer.train(input, label);
    },
    predict: (rows) => rows.map((row) => net.forward(new convnetjs.Vol(row)).w[1]),
  };
}
