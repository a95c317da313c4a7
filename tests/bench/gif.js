// GIF export from start to finish, beside gifenc's encoding of the very same frames.

import { figure, median, printTable } from "./report.js";

async function measure(options) {
  const frames = [];
  const read = CanvasRenderingContext2D.prototype.getImageData;
  CanvasRenderingContext2D.prototype.getImageData = function (...area) {
    frames.push(read.apply(this, area));
    return frames.at(-1);
  };
  await unspiral.export("gif", options);
  CanvasRenderingContext2D.prototype.getImageData = read;
  const start = performance.now();
  const { size } = await unspiral.export("gif", options);
  const ours = { milliseconds: performance.now() - start, bytes: size };
  return { ours, theirs: (await import("/peers.js")).timeGifenc(frames) };
}

export async function gif(tab) {
  await tab.evaluate(() => unspiral.trainTo(3000));
  const rows = [];
  for (const [name, options] of [
    ["One plot, 512 × 512", { panels: ["input"] }],
    ["Both plots, 1024 × 512", {}],
  ]) {
    const runs = [];
    for (let round = 0; round < 3; round++) runs.push(await tab.evaluate(measure, options));
    const cells = ["ours", "theirs"].flatMap((who) => [
      `${figure(median(runs.map((run) => run[who].milliseconds)))} ms`,
      `${figure(runs[0][who].bytes / 1e6)} MB`,
    ]);
    rows.push([name, ...cells]);
  }
  printTable(["Sixty frames", "Whole export", "Size", "gifenc, encoding alone", "Size"], rows);
}
