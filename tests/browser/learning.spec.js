import {
  button,
  call,
  canvas,
  chooseDataset,
  downloaded,
  drag,
  expect,
  inside,
  loadTable,
  pictureOf,
  slideTo,
  test,
  visit,
} from "../support/lab.js";

const parametersOf = ({ layers }) => layers.flatMap(({ weights, biases }) => [...weights.flat(), ...biases]);

test("a drawn curve is fitted", async ({ lab }) => {
  await chooseDataset(lab, "Draw a curve");
  await drag(lab, canvas(lab, "input"), [0.25, 0.7], [0.85, 0.2]);
  await expect.poll(async () => (await call(lab, "status")).trainLoss ?? 1).toBeLessThan(0.04);
  const [[left], [right]] = await call(lab, "predict", [[-1], [1]]);
  expect(right - left).toBeGreaterThan(0.5);
});

test("a kink follows the pointer, and only its unit's bias changes", async ({ lab, site }) => {
  // One hinge, whose kink is at the middle of the plot.
  await visit(lab, `${site}#dataset=wave&layers=1&epoch=0&events=0,weights,1,0,0.5,0`);
  await call(lab, "drawn");
  const [plot, box] = [canvas(lab, "input"), await canvas(lab, "input").boundingBox()];
  await drag(lab, plot, [0.5 + 20 / box.width, 0.5 - 36 / box.height], [0.75, 0.5]);
  const [slope, bias, ...rest] = parametersOf(await call(lab, "model"));
  expect([slope, ...rest]).toEqual([1, 0.5, 0]);
  expect(bias).toBeLessThan(-0.7);
});

test("a table with one feature gets spread kinks too", async ({ lab }) => {
  const rows = Array.from({ length: 200 }, (_, row) => `${1900 + row},${Math.sin(row / 16)}`);
  await loadTable(lab, `year,level\n${rows.join("\n")}`);
  await call(lab, "configure", { layers: [64], rate: 0.01 });
  expect((await call(lab, "trainTo", 3000)).trainLoss).toBeLessThan(0.005);
});

test("a click on a line's landscape starts the run there, and Undo brings the old run back", async ({
  lab,
  site,
}) => {
  await visit(
    lab,
    `${site}#dataset=line&layers=&rate=0.05&stopAt=20&epoch=20&tab=landscape&enlarged=network`,
  );
  const before = await call(lab, "model");
  await call(lab, "drawn");
  const { width, height } = await canvas(lab, "landscape").boundingBox();
  await canvas(lab, "landscape").click({ position: { x: width / 2 - height / 5, y: height / 5 } });
  await expect.poll(() => call(lab, "model")).not.toEqual(before);
  await call(lab, "trainTo", 0);
  const [slope, bias] = parametersOf(await call(lab, "model"));
  expect([slope < -1, bias > 1]).toEqual([true, true]);
  await button(lab, "Undo").click();
  await expect.poll(() => call(lab, "model")).toEqual(before);
});

test("the landscape says what its plane holds, and takes any two parameters", async ({ lab }) => {
  await inside(lab, "Loss landscape");
  await expect(canvas(lab, "landscape")).toHaveAttribute("aria-label", /holds \d\d% of the run's path/);
  await lab.getByLabel("Plane of the landscape").selectOption("Two parameters");
  const before = await pictureOf(lab, "landscape");
  await lab.getByLabel("Layer of the parameter up").selectOption({ index: 1 });
  expect(await pictureOf(lab, "landscape")).not.toBe(before);
  await expect(canvas(lab, "landscape")).toHaveAttribute("aria-label", /The other 103 parameters are held/);
});

test("the gain slider scales each layer's activations", async ({ lab, site }) => {
  await visit(lab, `${site}#layers=16,16,16&epoch=0&tab=signals`);
  const lastSize = async () => {
    await call(lab, "drawn");
    const label = await canvas(lab, "signals").getAttribute("aria-label");
    return Number(label.match(/Activations .*? and ([\d.]+)\. /)[1]);
  };
  const before = await lastSize();
  await slideTo(lab.locator("[data-card=network]"), "Gain", "2");
  await expect.poll(async () => (await lastSize()) / before).toBeCloseTo(8, 0);
});

test("on a phone, held either way, the gain slider has a track to drag along", async ({ lab, site }) => {
  await visit(lab, `${site}#lesson=initialization/1`);
  for (const [width, height] of [
    [390, 844],
    [844, 390],
  ]) {
    await lab.setViewportSize({ width, height });
    await expect
      .poll(async () => (await lab.locator("#signals-gain").boundingBox())?.width)
      .toBeGreaterThan(80);
  }
});

test("a sweep from typed values gives a CSV, and a run that reopens bit for bit", async ({ lab }) => {
  await button(lab, "Compare").click();
  await lab.getByRole("tab", { name: "Sweep" }).click();
  await lab.locator("#vary").selectOption("dropout");
  await lab.getByLabel("Values", { exact: true }).fill("0, 0.2; 0.5");
  await lab.getByLabel("Seeds a value").fill("2");
  await lab.getByRole("spinbutton", { name: "Epochs" }).fill("100");
  await button(lab, "Run sweep").click();
  await expect(lab.locator("#sweep-runs option")).toHaveCount(6);
  const [header, ...lines] = String(await downloaded(lab, () => button(lab, "Export CSV").click()))
    .trim()
    .split("\r\n")
    .map((line) => line.replace(/".*"/, "").split(","));
  await lab.locator("#sweep-runs").selectOption({ index: 5 });
  await button(lab, "Open in the lab").click();
  await expect(lab.locator("#epoch")).toHaveText("100");
  expect(await call(lab, "settings")).toMatchObject({ dropout: 0.5, seed: 2 });
  const { testLoss } = await call(lab, "status");
  expect(Number(lines[5][header.indexOf("testLoss")])).toBe(testLoss);
  const [row] = await call(lab, "sweep", { key: "dropout", values: [0.5], seeds: [2], epochs: 100 });
  expect(row).toMatchObject({ value: 0.5, seed: 2, testLoss });
});

test("a race takes the values of any setting", async ({ lab }) => {
  await button(lab, "Compare").click();
  await lab.locator("#vary").selectOption("optimizer");
  await lab.getByRole("spinbutton", { name: "Epochs" }).fill("40");
  await button(lab, "Start race").click();
  await expect(lab.locator("#race-chart")).toHaveAttribute("aria-label", /40.*SGD.*Momentum.*Adam/);
});
