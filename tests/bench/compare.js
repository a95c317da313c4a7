// The default comparison, of three architectures on 20 seeds, and the default sweep, of 8 values on 10 seeds.

import { figure, median, printTable } from "./report.js";
import { watched } from "./watch.js";

export async function compare(tab) {
  const times = { 1: [], 2: [] };
  for (const workers of [1, 2, 1, 2, 1, 2]) {
    const { seconds } = await watched(tab, () =>
      tab.evaluate((workers) => unspiral.compare({ workers }), workers),
    );
    times[workers].push(seconds);
  }
  await tab.click("#compare-toggle");
  const run = async (study) => {
    await tab.click(`#tab-${study}`);
    const { seconds, tasks } = await watched(tab, async () => {
      await tab.click(`#${study}-run`);
      await tab.evaluate(async (study) => {
        while (document.getElementById(`${study}-run`).disabled)
          await new Promise((resolve) => setTimeout(resolve, 20));
      }, study);
    });
    return `${figure(seconds)} s, ${tasks}`;
  };
  const [one, two] = [median(times[1]), median(times[2])];
  printTable(
    ["60 runs of 3,000 epochs", "Measured"],
    [
      ["`compare()`, one worker", `${figure(one)} s`],
      ["`compare()`, two workers", `${figure(two)} s, ${figure(one / two)}x one worker`],
      ["Run seeds, with the chart filling in", await run("seeds")],
      ["Run sweep: 80 runs", await run("sweep")],
    ],
  );
}
