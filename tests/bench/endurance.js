// Memory and speed over a hundred exports, ten million epochs, and the largest network. It takes minutes.

import { megabytes } from "../support/module.js";
import { figure, printTable } from "./report.js";
import { watched } from "./watch.js";

export async function endurance(tab) {
  const rows = [];
  /** Does `step` for each of `count` numbers, and compares the second with the last. */
  const repeat = async (name, count, step) => {
    const results = [];
    for (let number = 1; number <= count; number++) {
      const { seconds } = await watched(tab, () => tab.evaluate(step, number));
      results.push(`${figure(seconds)} s, ${figure(await megabytes(tab))} MB`);
    }
    rows.push([name, results[1], results.at(-1)]);
  };
  await tab.evaluate(() => unspiral.trainTo(3000));
  await repeat("100 default GIFs, each ten", 10, async () => {
    for (let count = 0; count < 10; count++) await unspiral.export("gif");
  });
  await repeat("Ten million epochs, each million", 10, (millions) => unspiral.trainTo(millions * 1e6));
  await tab.evaluate(() => unspiral.configure({ layers: Array(8).fill(256), rate: 0.0003 }));
  await repeat("8 × 256 units, each of six seeds to epoch 100", 6, async (seed) => {
    unspiral.configure({ seed });
    await unspiral.trainTo(100);
    await unspiral.export("png");
  });
  printTable(["Time, and wasm memory", "The second", "The last"], rows);
}
