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
  const file = await unspiral.export("gif", options);
  const ours = { whole: performance.now() - start, milliseconds: probe.milliseconds, file };
  const theirs = (await import("/peers.js")).timeGifenc(frames);
  // The browser's own decoder says how far each file is from the frames.
  const context = new OffscreenCanvas(frames[0].width, frames[0].height).getContext("2d", {
    willReadFrequently: true,
  });
  for (const result of [ours, theirs]) {
    const decoder = new ImageDecoder({ data: await result.file.arrayBuffer(), type: "image/gif" });
    let squares = 0;
    for (const [frameIndex, { data, width, height }] of frames.entries()) {
      const { image } = await decoder.decode({ frameIndex });
      context.drawImage(image, 0, 0);
      image.close();
      const decoded = context.getImageData(0, 0, width, height).data;
      for (let at = 0; at < data.length; at++)
        squares += (data[at] - decoded[at]) ** 2 / (3 * width * height);
    }
    decoder.close();
    Object.assign(result, {
      bytes: result.file.size,
      decibels: 10 * Math.log10((255 ** 2 * frames.length) / squares),
    });
  }
  return { ours, theirs };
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
      `${figure(runs[0][who].bytes / 1e6)} MB, ${figure(runs[0][who].decibels)} dB`,
    ]);
    const ratio = median(runs.map(({ ours, theirs }) => theirs.milliseconds / ours.milliseconds));
    rows.push([
      name,
      `${figure(median(runs.map((run) => run.ours.whole)))} ms`,
      ...cells,
      `${figure(ratio)}x, ${Math.round((100 * runs[0].ours.bytes) / runs[0].theirs.bytes)}%`,
    ]);
  }
  printTable(
    [
      "Sixty frames",
      "Whole export",
      "Encoding",
      "Size, PSNR",
      "gifenc's encoding",
      "Size, PSNR",
      "Speed and bytes, over gifenc's",
    ],
    rows,
  );
}
