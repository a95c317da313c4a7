// Loading tables of ten features and a label, and training on them.

import { megabytes } from "../support/module.js";
import { figure, printTable } from "./report.js";
import { watched } from "./watch.js";

export function makeTable(tab, rows) {
  return tab.evaluate((rows) => {
    const line = (_, row) => {
      const values = Array.from(
        { length: 10 },
        (_, column) => Math.sin(row * (column + 1.7) + column) * 10 ** (column % 4),
      );
      return `${values.map((value) => value.toFixed(4))},${values[0] * values[1] > 0 ? "yes" : "no"}\n`;
    };
    window.table = new Blob(["a,b,c,d,e,f,g,h,i,j,label\n", Array.from({ length: rows }, line).join("")]);
  }, rows);
}

/** A file of MNIST's form: a label and 784 pixels, of which a fifth have ink. */
export function makePictures(tab, rows) {
  return tab.evaluate((rows) => {
    const pixel = (row, at) => (Math.sin(row * 1.3 + at * (2 + (row % 10))) > 0.8 ? (row * at) % 256 : 0);
    const line = (_, row) => `${row % 10},${Array.from({ length: 784 }, (_, at) => pixel(row, at))}\n`;
    const header = `label,${Array.from({ length: 784 }, (_, at) => `pixel${at}`)}\n`;
    window.table = new Blob([header, ...Array.from({ length: rows }, line)]);
  }, rows);
}

export async function pictures(tab) {
  await makePictures(tab, 60_000);
  const loading = await watched(tab, () =>
    tab.evaluate(() => unspiral.loadTable(table, { picture: [28, 28] }).then(unspiral.drawn)),
  );
  const training = await watched(tab, () => tab.evaluate(() => unspiral.trainTo(5)));
  printTable(
    ["60,000 pictures of 28 × 28", "Measured"],
    [
      ["`loadTable`, until drawn", `${figure(loading.seconds)} s, ${loading.tasks}`],
      ["Five epochs of 784-32-10", `${figure(training.seconds)} s, ${training.tasks}`],
      ["Wasm memory, without the reader's worker", `${figure(await megabytes(tab))} MB`],
    ],
  );
}

export async function tables(tab) {
  const load = () => tab.evaluate(() => unspiral.loadTable(table).then(unspiral.drawn));
  await makeTable(tab, 100);
  await load();
  const [base, rows] = [await megabytes(tab), []];
  for (const count of [20_000, 200_000]) {
    await makeTable(tab, count);
    await tab.waitForTimeout(500);
    const loading = await watched(tab, load);
    const grown = (await megabytes(tab)) - base;
    await tab.selectOption("#speed", "max");
    const training = await watched(tab, async () => {
      await tab.click("#train");
      await tab.waitForTimeout(5000);
      await tab.keyboard.press("r");
    });
    const splitting = await watched(tab, () =>
      tab.evaluate(async () => {
        await new Promise((resolve) => setTimeout(resolve));
        await unspiral.configure({ dataSeed: Date.now() % 1000 });
        await unspiral.drawn();
      }),
    );
    const timed = ({ seconds, tasks }) => `${figure(1000 * seconds)} ms, ${tasks}`;
    rows.push([figure(count), timed(loading), `${figure(grown)} MB`, training.tasks, timed(splitting)]);
  }
  for (let again = 0; again < 20; again++) {
    await makeTable(tab, 200_000 - again);
    await load();
  }
  console.log(`After 20 more tables of that size: ${figure(await megabytes(tab))} MB of wasm memory\n`);
  printTable(
    ["Rows", "`loadTable`, until drawn", "Added wasm memory", "Training flat out", "A new split"],
    rows,
  );
}
