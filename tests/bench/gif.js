// GIF export from start to finish, beside gifenc's encoding of the very same frames.

import { figure, median, printTable } from "./report.js";

/** Runs in the worker before its script. It reports each export's frames, and the time spent on encoding them. */
function probeWorker() {
  const [{ instantiate }, { getImageData }] = [WebAssembly, OffscreenCanvasRenderingContext2D.prototype];
  const found = { frames: [], milliseconds: 0 };
  OffscreenCanvasRenderingContext2D.prototype.getImageData = function (...area) {
    found.frames.push(getImageData.apply(this, area));
    return found.frames.at(-1);
  };
  WebAssembly.instantiate = async (module, imports) => {
    const exports = { ...(await instantiate(module, imports)).exports };
    for (const name of ["pictures_addToGif", "pictures_finishGif"]) {
      const inner = exports[name];
      exports[name] = (...values) => {
        const [start, result] = [performance.now(), inner(...values)];
        found.milliseconds += performance.now() - start;
        if (name === "pictures_finishGif") new BroadcastChannel("probe").postMessage(found);
        return result;
      };
    }
    return { instance: { exports }, module };
  };
}

async function timeWhole(options) {
  const start = performance.now();
  await unspiral.export("gif", options);
  return performance.now() - start;
}

async function measure(options) {
  const channel = new BroadcastChannel("probe");
  const report = new Promise((resolve) => channel.addEventListener("message", resolve));
  // The worker must live until its report is out.
  const { terminate } = Worker.prototype;
  Worker.prototype.terminate = function () {
    report.then(() => terminate.call(this));
  };
  const file = await unspiral.export("gif", options);
  const { frames, milliseconds } = (await report).data;
  Worker.prototype.terminate = terminate;
  channel.close();
  const ours = { milliseconds, file };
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
    const [runs, wholes] = [[], []];
    for (let round = 0; round < 3; round++) wholes.push(await tab.evaluate(timeWhole, options));
    await tab.route("**/worker-*.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `(${probeWorker})();${await response.text()}` });
    });
    for (let round = 0; round < 3; round++) runs.push(await tab.evaluate(measure, options));
    await tab.unrouteAll();
    const cells = ["ours", "theirs"].flatMap((who) => [
      `${figure(median(runs.map((run) => run[who].milliseconds)))} ms`,
      `${figure(runs[0][who].bytes / 1e6)} MB, ${figure(runs[0][who].decibels)} dB`,
    ]);
    const ratio = median(runs.map(({ ours, theirs }) => theirs.milliseconds / ours.milliseconds));
    rows.push([
      name,
      `${figure(median(wholes))} ms`,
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
