// How quickly the page answers: scrubbing, retraining, and the frame rate while training.

import { figure, median, printTable } from "./report.js";
import { watched } from "./watch.js";

/** Moves a slider just before a frame, when real input arrives, and times the way to the first new picture and the last. */
async function timeSlider([label, values]) {
  const slider = document.querySelector(`[aria-label="${label}"]`);
  const times = [];
  for (const value of values) {
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve, 14));
    const [start, plot] = [performance.now(), document.querySelector("[data-panel=input]")];
    const first = new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(performance.now() - start, observer.disconnect()));
      observer.observe(plot, { attributeFilter: ["aria-label"] });
    });
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await unspiral.drawn();
    const last = performance.now() - start;
    times.push({ first: await first, last });
  }
  return times;
}

/** Presses Train for a while, and counts the frames, and those in which the input plot was drawn anew. */
async function watchTraining(milliseconds) {
  const canvas = document.querySelector("[data-panel=input]");
  const train = document.getElementById("train");
  const labels = new Set();
  let frames = 0;
  train.click();
  const start = performance.now();
  while (performance.now() - start < milliseconds) {
    await new Promise(requestAnimationFrame);
    labels.add(canvas.getAttribute("aria-label"));
    frames += 1;
  }
  const seconds = (performance.now() - start) / 1000;
  train.click();
  return {
    frames: frames / seconds,
    pictures: labels.size / seconds,
    epochs: unspiral.status().epoch / seconds,
  };
}

async function watchExport() {
  let [frames, isDone] = [0, false];
  const start = performance.now();
  unspiral.export("gif").then(() => {
    isDone = true;
  });
  for (; !isDone; frames++) await new Promise(requestAnimationFrame);
  const milliseconds = performance.now() - start;
  return `${Math.round(milliseconds)} ms, with the page at ${Math.round((1000 * frames) / milliseconds)} frames a second`;
}

export async function phone(tab) {
  const options = {
    viewport: { width: 390, height: 844 },
    deviceScaleFactor: 3,
    isMobile: true,
    hasTouch: true,
  };
  const small = await tab.context().browser().newPage(options);
  await small.goto(tab.url());
  await small.evaluate(() => unspiral.ready);
  await (await small.context().newCDPSession(small)).send("Emulation.setCPUThrottlingRate", { rate: 6 });
  const { frames, pictures, epochs } = await small.evaluate(watchTraining, 9000);
  const measured = `${figure(frames)} frames, ${figure(pictures)} new pictures and ${figure(epochs)} epochs a second`;
  printTable(["A phone", "Measured"], [["Train, six times slower, pixel ratio 3", measured]]);
  await small.close();
}

export async function page(tab) {
  const spread = (all, which = "last") => {
    const times = all.map((time) => time[which]);
    return `median ${figure(median(times))} ms, worst ${figure(Math.max(...times))} ms`;
  };
  const rows = [];

  await tab.evaluate(() => unspiral.trainTo(100_000));
  const epochs = Array.from({ length: 60 }, (_, index) => ((index + 1) * 61_803) % 100_000);
  rows.push([
    "Scrub to any of 100,000 epochs, until drawn",
    spread(await tab.evaluate(timeSlider, ["Epoch", epochs])),
  ]);

  await tab.evaluate(() => unspiral.trainTo(3000).then(unspiral.drawn));
  const widths = [9, 10, 11, 12, 13, 14, 15, 16, 7, 6, 5, 4, 3, 8];
  const changes = await tab.evaluate(timeSlider, ["Layer 1 width", widths]);
  rows.push(["Width change at epoch 3,000, until the first picture", spread(changes, "first")]);
  rows.push(["The same, until the last", spread(changes)]);
  rows.push(["Export GIF", await tab.evaluate(watchExport)]);

  await tab.evaluate(() => unspiral.setView({ tab: "landscape" }));
  await tab.evaluate(() => unspiral.trainTo(3000));
  await tab.evaluate(() => unspiral.drawn());
  rows.push([
    "Width change at epoch 3,000, until the landscape is drawn",
    spread(await tab.evaluate(timeSlider, ["Layer 1 width", widths])),
  ]);
  await tab.evaluate(() => unspiral.setView({ tab: "network" }));

  const before = await tab.evaluate(() => unspiral.settings());
  await tab.evaluate(() => unspiral.configure({ dataset: "digits", layers: [32], batch: 64 }));
  await tab.evaluate(() => unspiral.trainTo(100));
  await tab.evaluate(() => unspiral.drawn());
  rows.push([
    "Width change on the digits at epoch 100, until drawn",
    spread(await tab.evaluate(timeSlider, ["Layer 1 width", [30, 31, 33, 34, 35, 32]])),
  ]);
  await tab.evaluate((settings) => unspiral.configure(settings), before);

  for (const [name, speed, settings, view] of [
    ["Train, default pace, diagram and regions on", "watch", {}, { regions: true }],
    ["Train, flat out", "max", { stopAt: 0 }, { regions: false }],
    ["Train, flat out, 8 layers of 256", "max", { layers: Array(8).fill(256), rate: 0.0003 }, {}],
  ]) {
    await tab.selectOption("#speed", speed);
    await tab.evaluate(
      ([settings, view]) => [unspiral.configure(settings), unspiral.setView(view)],
      [settings, view],
    );
    await tab.evaluate(() => unspiral.drawn());
    const { result, tasks } = await watched(tab, () => tab.evaluate(watchTraining, 9000));
    const { frames, pictures, epochs } = result;
    rows.push([
      name,
      `${figure(frames)} frames, ${figure(pictures)} new pictures and ${figure(epochs)} epochs a second, ${tasks}`,
    ]);
  }
  printTable(["On the page", "Measured"], rows);
}
