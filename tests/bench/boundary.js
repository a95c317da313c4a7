// The network's output over a 256 × 256 lattice, beside TF.js on its wasm backend.

import { figure, median, printTable } from "./report.js";
import { WORKLOADS } from "./training.js";

async function measure(layers) {
  unspiral.configure({ layers });
  await unspiral.drawn();
  const { bounds, values } = await unspiral.surface(256);
  const theirs = await (await import("/peers.js")).tensorflowSurface(unspiral.model().layers, bounds, 256);
  if (theirs().some((value, at) => Math.abs(value - values[at]) > 1e-3))
    throw new Error("The two surfaces differ.");
  const speed = async (evaluate) => {
    const start = performance.now();
    let count = 0;
    for (; performance.now() - start < 400; count++) await evaluate();
    return (count * 256 * 256) / (performance.now() - start) / 1000;
  };
  const rounds = [];
  for (let round = 0; round < 5; round++)
    rounds.push([await speed(() => unspiral.surface(256)), await speed(theirs)]);
  return rounds;
}

export async function boundary(tab) {
  const rows = [];
  for (const { layers } of WORKLOADS.slice(1)) {
    const rounds = await tab.evaluate(measure, layers);
    const [ours, theirs] = [0, 1].map((who) => median(rounds.map((round) => round[who])));
    rows.push([`2-${layers.join("-")}-1`, figure(ours), figure(theirs), `${figure(ours / theirs)}x`]);
  }
  printTable(["Million points a second", "Unspiral", "TF.js wasm", "Ratio"], rows);
}
