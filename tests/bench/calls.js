// Every other call and export, and every tab of the page, on a small and on two large experiments.

import { figure, printTable } from "./report.js";
import { makeTable } from "./tables.js";
import { watched } from "./watch.js";

const shown = (view) => `unspiral.setView(${JSON.stringify(view)}); await unspiral.drawn()`;
const CALLS = {
  "`status`": "await unspiral.status()",
  "`data`": "window.rows = (await unspiral.data()).train.x",
  "`predict`, all training rows": "await unspiral.predict(rows)",
  "`model`": "window.layers = (await unspiral.model()).layers",
  "`hidden`": "await unspiral.hidden(2, 'pca')",
  "`regions`": "await unspiral.regions()",
  ...Object.fromEntries(
    ["layers", "computation", "regions", "landscape", "signals", "confusion", "network"].map((tab) => [
      `The ${tab} tab`,
      shown({ tab, regions: tab === "regions" }),
    ]),
  ),
  "3-D with the grid": `${shown({ solid: true, grid: true })}; unspiral.setView({ solid: false, grid: false })`,
  ...Object.fromEntries(
    ["gif", "video", "png", "svg", "onnx", "numpy", "pytorch", "predictions", "project"].map((kind) => [
      `Export ${kind}`,
      `window.file = await unspiral.export("${kind}")`,
    ]),
  ),
  "`open`": "await unspiral.open(file); await unspiral.drawn()",
  "`setWeights`": "await unspiral.setWeights(layers); await unspiral.drawn()",
};

export async function calls(tab) {
  await makeTable(tab, 200_000);
  const experiments = {
    "Default, epoch 3,000": "await unspiral.trainTo(3000)",
    "8 × 256 units, epoch 5":
      "unspiral.configure({ layers: Array(8).fill(256), rate: 0.0003 }); await unspiral.trainTo(5)",
    "200,000 rows, epoch 5":
      "unspiral.configure({ layers: [8, 8] }); await unspiral.loadTable(table); await unspiral.trainTo(5)",
  };
  // From a timer, as the browser does not count the driver's own call as a task.
  const run = (code) =>
    tab.evaluate(`new Promise((resolve) => setTimeout(resolve)).then(async () => { ${code} })`);
  const rows = Object.keys(CALLS).map((name) => [name]);
  for (const setUp of Object.values(experiments)) {
    await run(`${setUp}; await unspiral.drawn()`);
    for (const [index, code] of Object.values(CALLS).entries()) {
      await tab.waitForTimeout(200);
      await run("await unspiral.drawn()");
      const { seconds, longest } = await watched(tab, () => run(code));
      rows[index].push(`${figure(1000 * seconds)}${longest ? ` (${longest})` : ""}`);
    }
  }
  printTable(["Milliseconds (longest task, if over 50)", ...Object.keys(experiments)], rows);
}
