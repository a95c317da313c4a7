import {
  button,
  call,
  canvas,
  decodeGif,
  drag,
  expect,
  exported,
  inside,
  modelOf,
  openTraining,
  pictureOf,
  slider,
  test,
} from "../support/lab.js";

test("dragging the curves shows exactly that epoch, however it was reached", async ({ lab }) => {
  await call(lab, "trainTo", 3000);
  await drag(lab, slider(lab, "Epoch"), [0.9], [0.4]);
  await lab.mouse.move(0, 0);
  const picture = await pictureOf(lab, "hidden");
  const [{ epoch }, model] = [await call(lab, "status"), await call(lab, "model")];
  expect(epoch).toBeGreaterThan(800);
  expect(epoch).toBeLessThan(1200);
  await slider(lab, "Epoch").press("ArrowRight");
  await expect(slider(lab, "Epoch")).toHaveValue(String(epoch + 1));
  expect(await modelOf(lab, {}, epoch)).toEqual(model);
  expect(await pictureOf(lab, "hidden")).toBe(picture);
});

test("a change in mid-run is marked, replayed and undone", async ({ lab }) => {
  await openTraining(lab);
  await lab.getByRole("switch", { name: "Retrain" }).uncheck();
  const plain = await modelOf(lab, {}, 2000);
  await call(lab, "trainTo", 1000);
  await lab.getByRole("combobox", { name: "Optimizer", exact: true }).selectOption("SGD");
  await call(lab, "trainTo", 2000);
  const changed = await call(lab, "model");
  expect(changed).not.toEqual(plain);

  await call(lab, "trainTo", 999);
  await expect(lab.getByRole("combobox", { name: "Optimizer", exact: true })).toHaveValue("adam");
  await call(lab, "trainTo", 2000);
  expect(await call(lab, "model")).toEqual(changed);
  const { width, height } = await slider(lab, "Epoch").boundingBox();
  await slider(lab, "Epoch").hover({ position: { x: 54 + (width - 72) / 3, y: height / 2 } });
  await expect(lab.locator("#tooltip")).toContainText("At 1,000: SGD");

  await lab.keyboard.press("Control+z");
  await call(lab, "trainTo", 2000);
  expect(await call(lab, "model")).toEqual(plain);
  await button(lab, "Redo").click();
  expect(await call(lab, "model")).toEqual(changed);
});

test("a width drag retrains to the epoch shown, and is one undo", async ({ lab }) => {
  await openTraining(lab);
  const before = await modelOf(lab, {}, 1000);
  await drag(lab, slider(lab, "Layer 2 width"), [0.27], [0.45]);
  await call(lab, "drawn");
  const after = await call(lab, "model");
  await button(lab, "Undo").click();
  expect(await call(lab, "model")).toEqual(before);
  await button(lab, "Redo").click();
  expect(await modelOf(lab, {}, 1000)).toEqual(after);

  await lab.getByRole("switch", { name: "Retrain as I drag" }).uncheck();
  await slider(lab, "Layer 1 width").press("ArrowLeft");
  await expect(lab.locator("#epoch")).toHaveText("0");
});

test("a slow retrain shows progress, and a newer change replaces it", async ({ lab }) => {
  await call(lab, "trainTo", 20_000);
  await slider(lab, "Layer 1 width").fill("256");
  await slider(lab, "Layer 2 width").fill("256");
  await expect(lab.getByRole("progressbar", { name: "Training to epoch 20,000" })).toBeVisible();
  await slider(lab, "Layer 2 width").fill("2");
  await slider(lab, "Layer 1 width").fill("3");
  await expect(lab.locator("#epoch")).toHaveText("20,000");
  await expect(lab.getByRole("progressbar")).toBeHidden();
});

test("any layer, projection and side can be chosen", async ({ lab }) => {
  await call(lab, "trainTo", 3000);
  const shows = (words) => expect(canvas(lab, "hidden")).toHaveAttribute("aria-label", words);
  await lab.getByRole("combobox", { name: "Layer shown", exact: true }).selectOption("Layer 1, before ReLU");
  await shows(/Layer 1, before ReLU.*fitted probe/);
  await lab.getByRole("combobox", { name: "Projection", exact: true }).selectOption("Chosen units");
  await lab.getByLabel("y unit").fill("7");
  await lab.keyboard.press("Enter");
  await shows(/unit 1; unit 7/);
  await lab.getByRole("checkbox", { name: "3-D" }).check();
  const front = await pictureOf(lab, "hidden");
  await drag(lab, canvas(lab, "hidden"), [0.3], [0.6]);
  expect(await pictureOf(lab, "hidden")).not.toBe(front);

  await inside(lab, "Layer by layer");
  await expect(canvas(lab, "layers")).toHaveAttribute(
    "aria-label",
    /Input 6\d\.0%, Layer 1 .*Layer 2 (99|100)/,
  );
  await slider(lab, "Morph").fill("2.5");
  await shows(/Layer 2: the linear map/);
  await button(lab, "Play morph").click();
  await expect(slider(lab, "Morph")).toHaveValue("6", { timeout: 15_000 });
  expect(
    decodeGif(await exported(lab, "gif", { preset: "morph", frames: 12, size: 200 })).frames,
  ).toHaveLength(13);
});

test("hovering a point gives its numbers and marks it in the other plot", async ({ lab }) => {
  await call(lab, "configure", { dataset: "blobs", points: 2000 });
  const unmarked = await pictureOf(lab, "hidden");
  const { width, height } = await canvas(lab, "input").boundingBox();
  await canvas(lab, "input").hover({ position: { x: 0.6 * width, y: 0.3 * height } });
  await expect(lab.locator("#tooltip")).toContainText(/point \d+, class 1.*Layer 2: .*P\(class 1\) = /);
  expect(await pictureOf(lab, "hidden")).not.toBe(unmarked);
});
