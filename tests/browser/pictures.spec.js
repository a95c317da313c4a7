import {
  button,
  call,
  canvas,
  chooseDataset,
  decodeGif,
  drag,
  expect,
  exported,
  pictureOf,
  test,
  visit,
} from "../support/lab.js";

const described = (page, panel, words) => expect(canvas(page, panel)).toHaveAttribute("aria-label", words);

test("Digits trains at once, shows its mistakes first, and reads a drawn seven", async ({ lab }) => {
  await chooseDataset(lab, "Digits");
  await expect(lab.locator("#epoch")).toHaveText("100");
  await expect(lab.locator("#dataset-note")).toContainText("Alpaydin");
  const { testAccuracy, trainAccuracy } = await call(lab, "status");
  expect([testAccuracy >= 0.96, trainAccuracy]).toEqual([true, 1]);
  await lab.getByRole("checkbox", { name: "Mistakes" }).check();
  await described(
    lab,
    "input",
    new RegExp(`${Math.round(359 * (1 - testAccuracy))} mistakes in 1,797 pictures`),
  );

  await lab.getByRole("checkbox", { name: "Draw", exact: true }).check();
  const empty = await pictureOf(lab, "hidden");
  await drag(lab, canvas(lab, "input"), [0.4, 0.45], [0.6, 0.45]);
  await drag(lab, canvas(lab, "input"), [0.6, 0.45], [0.46, 0.8]);
  await drag(lab, canvas(lab, "input"), [0.44, 0.62], [0.62, 0.62]);
  await described(lab, "input", /answers 7 /);
  expect(await pictureOf(lab, "hidden")).not.toBe(empty);
  await button(lab, "Clear").click();
  expect(await pictureOf(lab, "hidden")).toBe(empty);
  expect(decodeGif(await exported(lab, "gif", { epochs: [0, 100] })).frames).toHaveLength(2);
});

test("hidden space zooms, pans and tours, and a link holds all of it", async ({ lab, site, context }) => {
  await visit(lab, `${site}#dataset=digits&layers=32&batch=64&epoch=20`);
  await button(lab, "Zoom in").click();
  await drag(lab, canvas(lab, "hidden"), [0.5, 0.4], [0.65, 0.4]);
  await lab.getByRole("combobox", { name: "Projection" }).selectOption("Tour");
  await expect.poll(async () => (await call(lab, "view")).tour).toBeGreaterThan(0.2);
  await button(lab, "Pause tour").click();
  const view = await call(lab, "view");
  expect([view.zoom, view.pan[0] < -0.1, view.pan[1]]).toEqual([2, true, 0]);
  expect(await call(await visit(await context.newPage(), await call(lab, "link")), "view")).toEqual(view);
});

test("pointing at a unit shows its examples, and pointing at a code decodes it", async ({ lab }) => {
  await chooseDataset(lab, "Digits");
  await expect(lab.locator("#epoch")).toHaveText("100");
  await call(lab, "drawn");
  const { width, height } = await canvas(lab, "network").boundingBox();
  await canvas(lab, "network").hover({ position: { x: 0.4 * width, y: 0.43 * height } });
  await described(lab, "input", /pictures are about layer 1, unit \d+/);

  await lab.getByText("Data options").click();
  await lab.getByRole("combobox", { name: "Predict" }).selectOption("input");
  await described(
    lab,
    "input",
    /epoch 300.*code of 2 numbers, the test loss is \d\.\d+\. PCA of that size has 13\./,
  );
  await call(lab, "drawn");
  await canvas(lab, "hidden").hover();
  await described(lab, "input", /place that you point at/);

  await button(lab, "Compare").click();
  await expect(lab.getByRole("spinbutton", { name: "Epochs" })).toHaveValue("300");
  await expect(lab.getByLabel("Value 2")).toHaveValue("32, 2, 32");
});

test("the preview suggests pictures for 64 columns, and then keeps the constant ones", async ({ lab }) => {
  const pixel = (row, at) => (at < 8 ? 0 : (row * at * 7 + (at % 2 === row % 2 ? 90 : 0)) % 256);
  const lines = Array.from({ length: 80 }, (_, row) => [
    row % 2,
    ...Array.from({ length: 64 }, (_, at) => pixel(row, at)),
  ]);
  const header = ["label", ...Array.from({ length: 64 }, (_, at) => `p${at}`)];
  const buffer = Buffer.from([header, ...lines].join("\n"));
  await lab.setInputFiles("#file", { name: "mine.csv", mimeType: "text/csv", buffer });
  await expect(lab.locator("#table-picture-hint")).toBeVisible();
  await expect(lab.locator("#table-notes")).toContainText("56 inputs");
  await lab.getByLabel("The other columns are").selectOption("pixels, 8 wide and 8 high");
  await expect(lab.locator("#table-notes")).toContainText("64 inputs");
  await button(lab, "Use this table").click();
  await described(lab, "input", /^The pictures/);
  expect(new Set((await call(lab, "model")).scale).size).toBe(1);
});
