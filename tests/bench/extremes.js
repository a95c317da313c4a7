// The longest task on the page, with the settings at their limits.

import { printTable } from "./report.js";
import { watched } from "./watch.js";

const LARGEST = { layers: Array(8).fill(256), rate: 0.0003 };
const SETTINGS = {
  "8 × 256 units": LARGEST,
  "8 × 256 GELU units, batch 1": { ...LARGEST, activation: "gelu", batch: 1 },
  "10,000 points, 16 classes": { points: 10_000, classes: 16 },
  "10,000 points, 16 classes, 8 × 256 units": { ...LARGEST, points: 10_000, classes: 16 },
  "10,000 points of regression, 7 inputs, 8 × 12 units": {
    dataset: "ripple",
    points: 10_000,
    inputs: ["x1", "x2", "x1Squared", "x2Squared", "product", "sinX1", "sinX2"],
    layers: Array(8).fill(12),
  },
};
const VIEWS = [
  { tab: "layers" },
  { tab: "regions", regions: true },
  { tab: "confusion", regions: false, mistakes: true },
  { tab: "network", solid: true, grid: true },
];

export async function extremes(tab) {
  const [settings, view] = await tab.evaluate(() => [unspiral.settings(), unspiral.view()]);
  // From a timer, as the browser does not count the driver's own call as a task.
  const call = async (name, argument, milliseconds) => {
    await tab.evaluate(([name, argument]) => setTimeout(() => unspiral[name](argument)), [name, argument]);
    await tab.waitForTimeout(milliseconds);
  };
  const train = async () => {
    await tab.click("#train");
    await tab.waitForTimeout(3000);
    await tab.click("#train");
    await tab.waitForTimeout(1500);
  };
  await tab.selectOption("#speed", "max");
  const rows = [];
  for (const [name, changes] of Object.entries(SETTINGS)) {
    await call("setView", view, 300);
    const steps = [
      () => call("configure", { ...settings, ...changes, stopAt: 0 }, 2000),
      train,
      ...VIEWS.map((view) => () => call("setView", view, 2500)),
    ];
    rows.push([name]);
    for (const step of steps) rows.at(-1).push((await watched(tab, step)).longest || "–");
  }
  printTable(
    ["Longest task in ms, if over 50", "Set up", "Train", "Layers", "Regions", "Confusion", "3-D"],
    rows,
  );
}
