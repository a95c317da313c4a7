// The first picture from a cold cache, and what a paused page does.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { figure, median, printTable } from "./report.js";

function markFirstPicture() {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("[data-panel=input]")?.ariaLabel.includes("epoch")) return;
    observer.disconnect();
    window.firstPicture = performance.now();
  });
  observer.observe(document, { subtree: true, attributeFilter: ["aria-label"] });
}

export async function start(tab) {
  const [times, gzipped] = [
    [],
    (name) => gzipSync(readFileSync(new URL(`../../dist/${name}`, import.meta.url))).length,
  ];
  let files = [];
  for (let round = 0; round < 7; round++) {
    const page = await tab.context().browser().newPage({ viewport: tab.viewportSize() });
    await page.addInitScript(markFirstPicture);
    await page.waitForTimeout(500);
    await page.goto(tab.url().split("#")[0]);
    await page.evaluate(() => unspiral.ready);
    times.push(await page.evaluate(() => firstPicture));
    files = await page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .filter(({ startTime }) => startTime < firstPicture)
        .map(({ name }) => new URL(name).pathname.slice(1)),
    );
    await page.close();
  }
  const devtools = await tab.context().newCDPSession(tab);
  await devtools.send("Performance.enable");
  const metric = async (wanted) =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === wanted).value;
  await tab.evaluate(() => unspiral.trainTo(500));
  await tab.waitForTimeout(1500);
  const before = await metric("ScriptDuration");
  await tab.waitForTimeout(3000);
  printTable(
    ["Starting and resting", "Measured"],
    [
      [
        "Fetched for the first picture, gzipped",
        `${figure([...new Set(files), "index.html"].reduce((sum, name) => sum + gzipped(name), 0) / 1000)} kB`,
      ],
      ["First picture from localhost", `median ${figure(median(times))} ms`],
      ["Script time in 3 s, paused", `${figure(1000 * ((await metric("ScriptDuration")) - before))} ms`],
    ],
  );
}
