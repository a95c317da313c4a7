import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { call, expect, exported, fixture, loadTable, test } from "../support/lab.js";
import { PYTHON } from "../support/python.js";

env.wasm.numThreads = 1;
const HEADS = ["dataset=spiral", "dataset=blobs&classes=5", "dataset=bumps"];
const LINKS = [
  ...["relu", "tanh", "sigmoid", "linear", "leakyRelu", "gelu", "sine"].flatMap((name) =>
    HEADS.map((head) => `${head}&activation=${name}`),
  ),
  "inputs=x1,x2,x1Squared,x2Squared,product,sinX1,sinX2&optimizer=momentum&l1=0.001&l2=0.01",
  "dataset=penguins&layers=60,60&activation=tanh&events=5,off,0,2&optimizer=sgd",
  "optimizer=adamw&l2=0.1&labelNoise=0.2",
  "dataset=wave&layers=12&gain=0.5",
  "dropout=0.3",
  "dataset=digits&layers=16",
  "dataset=digits&target=input&layers=16,2,16&activation=tanh",
  "dataset=penguins&target=input&layers=2",
  "layers=",
];
const YEARS = `year "\\n$head$,level,price\n${Array.from({ length: 40 }, (_, row) => `${2000.5 + (row % 3)},${Math.sin(row)},${1e5 + 3e3 * row}`).join("\n")}`;

/** Puts each kind of network shown, and gives `check` some rows and their predictions. */
async function eachNetwork(lab, site, check) {
  const tables = [YEARS, readFileSync(fixture("tables/fruit.csv"), "utf8")];
  for (const [index, source] of [...LINKS, ...tables].entries()) {
    await lab.goto(`${site}#points=${100 + index}&${LINKS.includes(source) ? source : ""}`);
    if (tables.includes(source)) await loadTable(lab, source);
    await call(lab, "trainTo", 60);
    const rows = (await call(lab, "data")).train.x.slice(0, 20).map((row) => row.map(Math.fround));
    await check(rows, await call(lab, "predict", rows), source, index);
  }
}

function expectClose(actual, expected, name, tolerance = 1e-5) {
  expect(actual.length, name).toBe(expected.length);
  expect(
    Math.max(...expected.map((value, at) => Math.abs(actual[at] - value) / Math.max(1, Math.abs(value)))),
    name,
  ).toBeLessThan(tolerance);
}

test("onnxruntime matches predict for every activation and head", async ({ lab, site }) => {
  await eachNetwork(lab, site, async (rows, expected, name) => {
    const model = await InferenceSession.create(await exported(lab, "onnx"));
    const [output] = Object.values(
      await model.run({ input: new Tensor("float32", rows.flat(), [rows.length, rows[0].length]) }),
    );
    expect(output.dims).toEqual([rows.length, expected[0].length]);
    expectClose(output.data, expected.flat(), name);
  });
});

const RUN_SCRIPTS = `
import json, runpy, sys
results = []
for case in json.load(sys.stdin):
    numpy, torch = (runpy.run_path(case[kind]) for kind in ("numpy", "pytorch"))
    before = [script["predict"](case["rows"]).tolist() for script in (numpy, torch)]
    torch["train"](10)
    results.append([*before, torch["predict"](case["rows"]).tolist()])
print(json.dumps(results))`;

test("the two scripts match predict, and PyTorch trains on as the lab does", async ({ lab, site }, info) => {
  const cases = [];
  await eachNetwork(lab, site, async (rows, expected, name, index) => {
    const paths = {
      numpy: info.outputPath(`${index}_numpy.py`),
      pytorch: info.outputPath(`${index}_torch.py`),
    };
    for (const [kind, path] of Object.entries(paths)) writeFileSync(path, await exported(lab, kind));
    await call(lab, "trainTo", 70);
    cases.push({ ...paths, rows, expected, name, later: await call(lab, "predict", rows) });
  });
  const results = JSON.parse(execFileSync(PYTHON, ["-c", RUN_SCRIPTS], { input: JSON.stringify(cases) }));
  for (const [index, { expected, later, name }] of cases.entries()) {
    // PyTorch drops other units than the lab does.
    const tolerances = [1e-5, 1e-5, name.includes("dropout") ? 0.05 : 1e-5];
    for (const [at, wanted] of [expected, expected, later].entries())
      expectClose(results[index][at].flat(), wanted.flat(), `${name} (${at})`, tolerances[at]);
  }
});
