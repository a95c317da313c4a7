import {
  button,
  call,
  canvas,
  expect,
  inside,
  openTraining,
  pictureOf,
  slider,
  slideTo,
  test,
} from "../support/lab.js";

test("a weight can be typed, and a unit switched off, by keyboard", async ({ lab }) => {
  await call(lab, "trainTo", 100);
  await button(lab, "Enlarge the view inside the network").press("Enter");
  await button(lab, "Edit a weight").press("Enter");
  await lab.getByLabel("Layer of the weight").selectOption("Layer 2");
  await lab.getByLabel("Unit of the weight").selectOption("unit 3");
  await lab.getByLabel("Input of the weight").selectOption("from unit 5");
  await lab.getByLabel("Weight", { exact: true }).fill("-4.5");
  await lab.keyboard.press("Enter");
  await lab.getByLabel("Unit on").press("Space");
  await expect(canvas(lab, "network")).toHaveAttribute("aria-label", /1 off/);
  await call(lab, "trainTo", 0);
  await call(lab, "trainTo", 100);
  const { layers } = await call(lab, "model");
  expect([layers[1].weights[2][4], layers[2].weights[0][2]]).toEqual([-4.5, 0]);
});

test("an edge can be dragged, and a hovered unit shows in the main plot", async ({ lab }) => {
  await call(lab, "configure", { layers: [1] });
  const output = await pictureOf(lab, "input");
  const before = (await call(lab, "model")).layers[1].weights[0][0];
  const { x, y, width, height } = await canvas(lab, "network").boundingBox();
  await lab.mouse.move(x + width / 2 + 10, y + height / 2);
  await expect(lab.locator("#tooltip")).toContainText("Layer 1, unit 1");
  expect(await pictureOf(lab, "input")).not.toBe(output);

  await lab.mouse.move(x + 0.68 * width, y + height / 2 - 2);
  await lab.mouse.down();
  await lab.mouse.move(x + 0.68 * width, y + height / 2 - 52, { steps: 5 });
  await lab.mouse.up();
  expect((await call(lab, "model")).layers[1].weights[0][0]).toBeCloseTo(before + 1, 4);
  await button(lab, "Undo").click();
  expect((await call(lab, "model")).layers[1].weights[0][0]).toBe(before);
});

test("the computation steps show the real numbers, and a deep sigmoid network's gradients vanish", async ({
  lab,
}) => {
  await call(lab, "configure", { layers: Array(6).fill(4), activation: "sigmoid" });
  const [[output]] = await call(lab, "predict", (await call(lab, "data")).train.x);
  await inside(lab, "Computation");
  await slider(lab, "Step of the computation").fill("14");
  await expect(slider(lab, "Step of the computation")).toHaveAttribute("aria-valuetext", "ŷ");
  await expect(lab.getByRole("row", { name: /^output/ })).toContainText(output.toPrecision(3));
  const label = await canvas(lab, "gradients").getAttribute("aria-label");
  const norms = label.replaceAll("−", "-").split(": ")[1].split(", ").map(Number.parseFloat);
  expect(norms[0]).toBeLessThan(norms[6] / 100);

  await inside(lab, "Parameters");
  await expect(lab.getByRole("row", { name: /Layer 1/ })).toHaveText(/4 × 2.*4.*12.*Sigmoid/);
});

test("the folding network doubles its regions, and the wide one matches it", async ({ lab }) => {
  await inside(lab, "Regions");
  await slider(lab, "Times folded").fill("5");
  await button(lab, "Load deep").click();
  expect((await call(lab, "regions")).counts).toEqual([2, 4, 8, 16, 32]);
  await slider(lab, "Layers shown").fill("2");
  await expect(canvas(lab, "regions")).toHaveAttribute("aria-label", /layer 1: 2, layer 2: 4\.$/);
  await button(lab, "Load wide").click();
  expect((await call(lab, "regions")).polygons).toHaveLength(32);
  expect((await call(lab, "status")).trainAccuracy).toBe(1);
});

test("the advanced settings reach the lab", async ({ lab }) => {
  await openTraining(lab);
  await lab.getByLabel("Layer 2 activation").selectOption("GELU");
  await lab.getByRole("combobox", { name: "Initialization" }).selectOption("Xavier");
  await slideTo(lab, "L2 penalty", "0.001");
  expect(await call(lab, "settings")).toMatchObject({
    layerActivations: [null, "gelu"],
    init: "xavier",
    l2: 0.001,
  });
  await expect(call(lab, "regions")).rejects.toThrow("Layer 2 uses GELU");
});
