import { readFileSync } from "node:fs";
import { call, expect, fixture, hashOf, loadTable, modelOf, pictureOf, test } from "../support/lab.js";

const ACTIVATIONS = { relu: (z) => Math.max(0, z), tanh: Math.tanh, sigmoid: (z) => 1 / (1 + Math.exp(-z)) };

function forward({ shift, scale, layers }, row) {
  const step = (a, { weights, biases, activation }) =>
    weights.map((unit, index) =>
      ACTIVATIONS[activation](unit.reduce((sum, weight, at) => sum + weight * a[at], biases[index])),
    );
  return layers.reduce(
    step,
    row.map((value, at) => (value - shift[at]) / scale[at]),
  );
}

test("wasm gives the same bits as the native build", async ({ lab }) => {
  const defaults = await call(lab, "settings");
  for (const { settings, epoch, sha256 } of JSON.parse(readFileSync(fixture("runs.json")))) {
    expect(hashOf(await modelOf(lab, { ...defaults, ...settings }, epoch)), JSON.stringify(settings)).toBe(
      sha256,
    );
  }
});

test("model, data, predict, status and hidden agree with each other", async ({ lab }) => {
  const model = await modelOf(lab, { layerActivations: ["tanh", "relu"] }, 500);
  const { train, test: held } = await call(lab, "data");
  expect([train.x.length, held.x.length]).toEqual([400, 100]);
  const outputs = await call(lab, "predict", train.x);
  for (const [at, row] of train.x.entries()) expect(outputs[at][0]).toBeCloseTo(forward(model, row)[0], 5);

  const status = await call(lab, "status");
  expect(status.trainLoss).toBeCloseTo(
    outputs.reduce((sum, [p], at) => sum - Math.log(train.y[at] ? p : 1 - p), 0) / 400,
    5,
  );
  expect(status.trainAccuracy).toBe(
    outputs.filter(([p], at) => Number(p > 0.5) === train.y[at]).length / 400,
  );

  const [readout, pca] = [await call(lab, "hidden", 2, "readout"), await call(lab, "hidden", 2, "pca")];
  expect(readout.points.map(([x]) => x > 0)).toEqual(outputs.map(([p]) => p > 0.5));
  expect(pca.variance).toBeGreaterThan(readout.variance);
});

test("surface, and predict on a long list, agree with the model", async ({ lab }) => {
  const model = await modelOf(lab, {}, 200);
  const [
    {
      bounds: [x0, y0, x1, y1],
      values,
    },
    rows,
  ] = [await call(lab, "surface", 101), []];
  for (let at = 0; at < 101 * 101; at++)
    rows.push([x0 + ((x1 - x0) * (at % 101)) / 100, y1 - ((y1 - y0) * Math.floor(at / 101)) / 100]);
  const outputs = await call(lab, "predict", rows);
  const gaps = rows.flatMap((row, at) =>
    [outputs[at][0], 1 / (1 + Math.exp(-values[at]))].map((p) => Math.abs(p - forward(model, row)[0])),
  );
  expect(Math.max(...gaps)).toBeLessThan(1e-5);
  await expect(call(lab, "predict", [...rows, [1]])).rejects.toThrow("rows[10201]");
});

test("the hand-made network solves XOR", async ({ lab }) => {
  await call(lab, "configure", { dataset: "xor4", layers: [2], activation: "sigmoid" });
  await call(
    lab,
    "setWeights",
    JSON.parse(
      `[{"weights": [[20,20],[20,20]], "biases": [-10,-30]}, {"weights": [[20,-20]], "biases": [-10]}]`,
    ),
  );
  const outputs = await call(lab, "predict", (await call(lab, "data")).train.x);
  expect(outputs.map(([p]) => p.toFixed(4))).toEqual(["0.0000", "1.0000", "1.0000", "0.0000"]);
});

test("a bad argument fails with its name and changes nothing", async ({ lab }) => {
  await call(lab, "trainTo", 20);
  const state = async () => [
    await call(lab, "settings"),
    await call(lab, "status"),
    await call(lab, "model"),
  ];
  const before = await state();
  for (const [cause, ...request] of [
    ["rate", "configure", { seed: 4, rate: Number.NaN }],
    ["layres", "configure", { layres: [3] }],
    ["settings", "configure", "moons"],
    ["epoch", "trainTo", -1],
    ["epoch", "trainTo", 2.5],
    ["rows[1]", "predict", [[0, 0], [1]]],
    ["layer", "hidden", 3, "pca"],
    ["projection", "hidden", 1, "tsne"],
    ["layers", "setWeights", [{}]],
    ["kind", "export", "bmp"],
    ["fps", "export", "gif", { fps: 500 }],
  ]) {
    await expect(call(lab, ...request)).rejects.toThrow(cause);
  }
  expect(await state()).toEqual(before);
});

test("trainTo leaves the page responsive, and a newer call replaces it", async ({ lab }) => {
  const epochs = await lab.evaluate(async () => {
    const far = unspiral.trainTo(1e9);
    await new Promise((resolve) => setTimeout(resolve, 100));
    return (await Promise.all([far, unspiral.trainTo(7)])).map((status) => status.epoch);
  });
  expect(epochs).toEqual([7, 7]);
});

test("drawn waits for a panel that the same script has just brought into view", async ({ lab }) => {
  await call(lab, "configure", { layers: [64, 64] });
  await pictureOf(lab, "input");
  const label = await lab.evaluate(async () => {
    unspiral.setView({ tab: "layers" });
    await unspiral.drawn();
    return document.querySelector("[data-panel=layers]").ariaLabel;
  });
  expect(label).toMatch(/Layer 2 \d/);
});

test("arguments may be typed arrays, and one that cannot be read is refused and harms nothing", async ({
  lab,
}) => {
  const results = await lab.evaluate(() => {
    const circular = {};
    circular.layers = [circular, circular];
    const revoked = Proxy.revocable({}, {});
    revoked.revoke();
    const throwing = {
      get seed() {
        throw new Error("no");
      },
    };
    const refusals = [
      circular,
      throwing,
      revoked.proxy,
      { seed: 1n },
      { rate: Number.NaN },
      { layers: [4, undefined] },
    ].map((changes) => {
      try {
        return unspiral.configure(changes);
      } catch (error) {
        return error.message;
      }
    });
    return [
      refusals,
      unspiral.configure({
        layers: new Uint8Array([3, 5]),
        seed: undefined,
        get dataSeed() {
          return unspiral.settings().seed + 1;
        },
        method() {},
      }),
    ];
  });
  expect(results[0].slice(0, 4)).toEqual(Array(4).fill("The argument is not plain data."));
  expect(results[0].slice(4).join()).toMatch(/^rate must .* not "NaN".,layers must .* not \[4,null]/);
  expect(results[1]).toMatchObject({ layers: [3, 5], seed: 12, dataSeed: 13 });
  await expect(loadTable(lab, "a,b\n1,0\n2,1", { label: Number.NaN })).rejects.toThrow(/label .* "NaN"/);
});

test("long lists of rows and large files cross in parts, and arrive whole", async ({ lab }) => {
  const rows = Array.from({ length: 90_000 }, (_, row) => [row, Math.sin(row), row % 7, row % 2]);
  await loadTable(lab, `a,b,c,label\n${rows.map((row) => row.join()).join("\n")}`, { features: [0, 1, 2] });
  const found = await lab.evaluate(async () => {
    await unspiral.open(await unspiral.export("project"));
    const { train, test } = await unspiral.data();
    const [x, y] = [
      [...train.x, ...test.x],
      [...train.y, ...test.y],
    ];
    const outputs = await unspiral.predict(x);
    const rows = x.map((row, at) => [...row, y[at]]).sort((a, b) => a[0] - b[0]);
    return {
      text: rows.join("\n"),
      ends: [outputs[0], outputs.at(-1)],
      again: unspiral.predict([x[0], x.at(-1)]),
    };
  });
  expect(found.text === rows.join("\n")).toBe(true);
  expect(found.ends).toEqual(found.again);
});
