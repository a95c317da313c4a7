// The default comparison: three architectures, 20 seeds, 3,000 epochs.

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
  await tab.click("#tab-seeds");
  const page = await watched(tab, async () => {
    await tab.click("#seeds-run");
    await tab.evaluate(async () => {
      while (document.getElementById("seeds-run").disabled)
        await new Promise((resolve) => setTimeout(resolve, 20));
    });
  });
  const [one, two] = [median(times[1]), median(times[2])];
  printTable(
    ["60 runs of 3,000 epochs", "Measured"],
    [
      ["`compare()`, one worker", `${figure(one)} s`],
      ["`compare()`, two workers", `${figure(two)} s, ${figure(one / two)}x one worker`],
      ["Run seeds, with the chart filling in", `${figure(page.seconds)} s, ${page.tasks}`],
    ],
  );
}
