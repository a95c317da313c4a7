import { PNG } from "pngjs";
import {
  button,
  call,
  canvas,
  chooseDataset,
  decodeGif,
  difference,
  downloaded,
  drag,
  expect,
  exported,
  modelOf,
  more,
  openTraining,
  slider,
  test,
} from "../support/lab.js";

test("open the page, drag a width slider, click Train, export a GIF", async ({ lab }) => {
  await drag(lab, slider(lab, "Layer 1 width"), [0.27], [0.4]);
  const { layers } = await call(lab, "settings");
  expect(layers[0]).toBeGreaterThan(10);
  await expect(slider(lab, "Layer 1 width")).toHaveValue(String(layers[0]));
  await expect(lab.getByText(`${11 * layers[0] + 17} parameters`)).toBeVisible();

  await button(lab, "Train").click();
  await expect(button(lab, "Pause")).toBeVisible();
  await expect(button(lab, "Train")).toBeVisible({ timeout: 40_000 });
  const [status, model] = [await call(lab, "status"), await call(lab, "model")];
  expect(status).toMatchObject({ epoch: 3000, running: false, problem: null });
  expect(status.testAccuracy).toBeGreaterThanOrEqual(0.97);

  const file = await downloaded(lab, () => button(lab, "Export GIF").click());
  const gif = decodeGif(file);
  expect(file.length).toBeLessThan(5e6);
  expect(gif).toMatchObject({ width: 1024, height: 595, loops: 0 });
  expect(gif.frames.map((frame) => frame.delay)).toEqual([...Array(59).fill(10), 200]);
  expect(gif.frames.some((frame) => frame.has_local_palette)).toBe(false);
  expect(difference(gif.frames[0].pixels, gif.frames[59].pixels)).toBeGreaterThan(8);

  expect([await call(lab, "status"), await call(lab, "model")]).toEqual([status, model]);
  // Frames of uneven length gave the same bits as one straight run.
  expect(await modelOf(lab, {}, 3000)).toEqual(model);
});

test("a GIF's frames are the painted pictures, with no visible loss", async ({ lab }) => {
  const options = { size: 300, panels: ["input"] };
  const epochs = [0, 300, 3000];
  const gif = decodeGif(await exported(lab, "gif", { ...options, epochs: [...epochs, 3000], fps: 3 }));
  expect(gif.frames.slice(0, 3).map((frame) => frame.delay)).toEqual([33, 34, 33]);
  for (const [index, epoch] of epochs.entries()) {
    const painted = PNG.sync.read(await exported(lab, "png", { ...options, epochs: [epoch] }));
    expect(difference(gif.frames[index].pixels, painted.data)).toBeLessThan(1);
  }
});

test("the preset shows five different stages at two frames a second", async ({ lab }) => {
  await lab.getByLabel("More exports").click();
  await lab.getByRole("combobox", { name: "Show", exact: true }).selectOption("stages");
  const { frames } = decodeGif(await downloaded(lab, () => button(lab, "Download").click()));
  expect(frames.map((frame) => frame.delay)).toEqual([50, 50, 50, 50, 200]);
  for (const index of [1, 2, 3, 4])
    expect(difference(frames[index - 1].pixels, frames[index].pixels)).toBeGreaterThan(3);
  expect((await call(lab, "status")).epoch).toBe(3000);
});

test("an export shows progress and can be cancelled", async ({ lab }) => {
  const downloads = [];
  lab.on("download", (download) => downloads.push(download));
  await call(lab, "configure", { layers: [200, 200] });
  await button(lab, "Export GIF").click();
  await expect(lab.getByRole("progressbar")).toBeVisible();
  await button(lab, "Cancel").click();
  await expect(lab.getByRole("progressbar")).toBeHidden();
  // With its worker gone, the GIF can never come. A later file shows that downloads are being seen.
  await expect.poll(() => lab.workers().length).toBe(0);
  await downloaded(lab, () => more(lab, "Save project"));
  expect(downloads.map((download) => download.suggestedFilename())).toEqual(["experiment.unspiral"]);
});

test("Step, Reset, a new seed, the layer buttons and the stop-at epoch", async ({ lab }) => {
  await openTraining(lab);
  const first = await modelOf(lab, {}, 0);
  await button(lab, "Step").click();
  await expect(lab.locator("#epoch")).toHaveText("1");
  await lab.getByRole("spinbutton", { name: "Stop at" }).fill("777");
  await lab.getByRole("combobox", { name: "Speed" }).selectOption("Flat out");
  await button(lab, "Train").click();
  await expect(lab.locator("#epoch")).toHaveText("777");
  await button(lab, "Reset").click();
  expect(await call(lab, "model")).toEqual(first);
  await button(lab, "New seed").click();
  expect(await call(lab, "model")).not.toEqual(first);
  await chooseDataset(lab, "Moons");
  await button(lab, "Add layer").click();
  await slider(lab, "Layer 3 width").press("ArrowRight");
  expect(await call(lab, "settings")).toMatchObject({ dataset: "moons", layers: [8, 8, 9] });
  for (let layer = 0; layer < 3; layer++) await button(lab, "Remove layer").click();
  await expect(lab.getByText("3 parameters · 2-1")).toBeVisible();
});

test("a bad entry is refused by name and the control goes back", async ({ lab }) => {
  await lab.getByLabel("Units in layer 1").fill("999");
  await lab.keyboard.press("Enter");
  await expect(lab.getByRole("alert")).toContainText("from 1 to 256");
  await expect(lab.getByLabel("Units in layer 1")).toHaveValue("8");
});

test("divergence pauses and says what to change", async ({ lab }) => {
  await call(lab, "configure", { activation: "linear", optimizer: "sgd", rate: 10 });
  await button(lab, "Train").click();
  await expect(lab.locator("#problem")).toContainText("diverged");
  await expect(button(lab, "Train")).toBeVisible();
  expect(Number.isFinite((await call(lab, "status")).trainLoss)).toBe(true);
  await button(lab, "Retrain at rate 0.1").click();
  await expect.poll(() => call(lab, "status")).toMatchObject({ epoch: 3000, problem: null });
});

test("a paused page asks for no frames", async ({ lab }) => {
  await call(lab, "trainTo", 50);
  await expect
    .poll(() =>
      lab.evaluate(async () => {
        const request = requestAnimationFrame;
        let frames = 0;
        window.requestAnimationFrame = (callback) => ++frames && request(callback);
        await new Promise((resolve) => setTimeout(resolve, 500));
        return frames;
      }),
    )
    .toBe(0);
});

test.describe("on a HiDPI screen", () => {
  test.use({ deviceScaleFactor: 3 });
  test("the canvas has a pixel for each of the screen's", async ({ lab }) => {
    expect(await canvas(lab, "input").evaluate((canvas) => canvas.width / canvas.clientWidth)).toBe(3);
  });
});

test("a browser without SIMD gets a message", async ({ page, site }) => {
  await page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false }));
  await page.goto(site);
  await expect(page.getByRole("alert")).toContainText("WebAssembly with SIMD");
});

test("a page opened from file:// gets a message", async ({ page }) => {
  await page.goto(new URL("../../dist/index.html", import.meta.url).href);
  await expect(page.getByRole("alert")).toContainText("./build.sh serve");
});
