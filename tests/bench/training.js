// Epochs a second through trainTo, beside the peers on the same points: in the same tab, and PyTorch natively.

import { execFileSync } from "node:child_process";
import { PYTHON } from "../support/python.js";
import { figure, median, printTable } from "./report.js";
import { makePictures } from "./tables.js";

export const WORKLOADS = [
  { layers: [8, 8], batch: 10 },
  { layers: [8, 8], batch: 0 },
  { layers: [32, 32], batch: 32 },
  { layers: [128, 128, 128], batch: 64 },
];
export const COMMON = {
  classes: 2,
  l1: 0,
  l2: 0,
  dataset: "spiral",
  points: 512,
  testShare: 0,
  activation: "relu",
  optimizer: "sgd",
  rate: 0.03,
};
const PEERS = ["ConvNetJS", "TF.js cpu", "TF.js wasm", "jax-js"];
const ROUNDS = 3;
const SECONDS = 1;

/** A new run from epoch 0 that lasts about SECONDS, with its shuffles, curves, checkpoints and drawing. */
export function timeOurs(tab, settings, seconds = SECONDS) {
  return tab.evaluate(
    async ([settings, seconds]) => {
      const time = async (epochs) => {
        unspiral.configure(settings);
        await unspiral.drawn();
        const start = performance.now();
        const { epoch } = await unspiral.trainTo(epochs);
        if (epoch !== epochs) throw new Error(`The run ended at epoch ${epoch} of ${epochs}.`);
        return (performance.now() - start) / 1000;
      };
      for (let epochs = 4; ;) {
        const taken = await time(epochs);
        if (taken > 0.8 * seconds) return epochs / taken;
        epochs = Math.ceil(epochs * Math.min(8, seconds / taken));
      }
    },
    [settings, seconds],
  );
}

export const nameOf = ({ layers, batch }) =>
  `${[2, ...layers, 1].join("-")}, ${batch ? `batch ${batch}` : "full batch"}`;

/** On the lab's present run from epoch 0. Of its two kinds of optimizer, the faster counts. */
async function timePyTorch(tab) {
  const job = await tab.evaluate(async () => {
    await unspiral.trainTo(0).then(unspiral.drawn);
    return JSON.stringify({ ...unspiral.settings(), ...unspiral.data().train, model: unspiral.model() });
  });
  const script = new URL("peers/pytorch.py", import.meta.url).pathname;
  const speed = (fused) =>
    Number(
      execFileSync(PYTHON, [script], {
        input: JSON.stringify({ ...JSON.parse(job), fused, seconds: SECONDS }),
      }),
    );
  return Math.max(speed(false), speed(true));
}

export async function digits(tab) {
  const rows = [];
  const time = async (name, settings) => {
    const speeds = [];
    for (let round = 0; round < ROUNDS; round++)
      speeds.push([await timeOurs(tab, { batch: 64, ...settings }), await timePyTorch(tab)]);
    const [ours, native] = [0, 1].map((who) => median(speeds.map((pair) => pair[who])));
    rows.push([name, figure(ours), figure(native), `${figure(ours / native)}x`]);
  };
  await time("Digits, 64-32-10, batch 64, Adam", { dataset: "digits", layers: [32] });
  await makePictures(tab, 5000);
  await tab.evaluate(() => unspiral.loadTable(table, { picture: [28, 28] }));
  await time("4,000 pictures, 784-128-10, batch 64, Adam", { layers: [128] });
  printTable(["Epochs a second", "Unspiral", "PyTorch", "Over PyTorch"], rows);
}

export async function training(tab) {
  const rows = [];
  for (const workload of [{ layers: [8, 8], batch: 1 }, ...WORKLOADS]) {
    const settings = { ...COMMON, ...workload };
    const speeds = Array.from({ length: PEERS.length + 1 }, () => []);
    // Taking turns spreads any drift of the machine over all the contenders.
    for (let round = 0; round < ROUNDS; round++) {
      // The collector is still clearing up after the peer before.
      await tab.waitForTimeout(1500);
      speeds[0].push(await timeOurs(tab, settings));
      await tab.evaluate(() => unspiral.trainTo(0).then(unspiral.drawn));
      for (const [index, name] of PEERS.entries()) {
        const time = async (job) => (await import("/peers.js")).timeTraining(...job);
        await tab.waitForTimeout(300);
        speeds[index + 1].push(await tab.evaluate(time, [name, SECONDS]));
      }
    }
    const [ours, ...theirs] = speeds.map(median);
    const native = await timePyTorch(tab);
    const ratios = [Math.max(...theirs), native].map((speed) => `${figure(ours / speed)}x`);
    rows.push([nameOf(workload), ...[ours, ...theirs, native].map(figure), ...ratios]);
  }
  printTable(
    ["Epochs a second", "Unspiral", ...PEERS, "PyTorch", "Over the fastest on npm", "Over PyTorch"],
    rows,
  );
}
