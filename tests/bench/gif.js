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
  probe.milliseconds = 0;
  const { size } = await unspiral.export("gif", options);
  const ours = { whole: performance.now() - start, milliseconds: probe.milliseconds, bytes: size };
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
    const ratio = median(runs.map(({ ours, theirs }) => theirs.milliseconds / ours.milliseconds));
    rows.push([
      name,
      `${figure(median(runs.map((run) => run.ours.whole)))} ms`,
      ...cells,
      `${figure(ratio)}x`,
    ]);
  }
  printTable(
    ["Sixty frames", "Whole export", "Encoding", "Size", "gifenc's encoding", "Size", "Ratio"],
    rows,
  );
}
