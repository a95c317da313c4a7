import {
  button,
  call,
  canvas,
  drag,
  expect,
  loadTable,
  modelOf,
  openTraining,
  slider,
  slideTo,
  test,
} from "../support/lab.js";

const retrain = (page) => page.getByRole("switch", { name: "Retrain" });

/** The lab shows what its settings give in a fresh run. */
async function expectFresh(page, epoch) {
  await call(page, "drawn");
  const [settings, model] = [await call(page, "settings"), await call(page, "model")];
  expect((await call(page, "status")).epoch).toBe(epoch);
  expect(model).toEqual(await modelOf(page, settings, epoch));
}

test("a rate, a width and a penalty retrain with the settings shown", async ({ lab }) => {
  await openTraining(lab);
  await slideTo(lab, "Learning rate", "10");
  await call(lab, "trainTo", 500);
  await slideTo(lab, "Learning rate", "0.003");
  await drag(lab, slider(lab, "Layer 1 width"), [0.4], [0.55]);
  await expectFresh(lab, 500);
  await slider(lab, "L2 penalty").scrollIntoViewIfNeeded();
  await drag(lab, slider(lab, "L2 penalty"), [0.02], [0.7]);
  expect((await call(lab, "settings")).l2).toBeGreaterThan(0.001);
  await expectFresh(lab, 500);
});

test("a change in mid-run is named, and a retrain that drops it offers Undo", async ({ lab }) => {
  await openTraining(lab);
  await modelOf(lab, { rate: 0.01 }, 300);
  await retrain(lab).uncheck();
  await slideTo(lab, "Learning rate", "0.1");
  await call(lab, "trainTo", 400);
  await expect(canvas(lab, "curves")).toHaveAttribute("aria-label", /At epoch 300: rate 0.01 → 0.1\./);
  const before = await call(lab, "model");
  await retrain(lab).check();
  await button(lab, "Add layer").click();
  await expect(lab.locator("#message")).toContainText("dropped 1 change in mid-run");
  await lab.locator("#message").getByRole("button", { name: "Undo" }).click();
  await expect(lab.locator("#message")).toBeHidden();
  expect(await call(lab, "model")).toEqual(before);
});

test("a wrecked run says so under the curves, and on a phone, and one click mends it", async ({ lab }) => {
  await modelOf(lab, { rate: 10, activation: "tanh" }, 3000);
  await expect(lab.locator("#problem")).toContainText("learning rate of 10");
  expect((await call(lab, "status")).problem).toContain("wrecked");
  await lab.setViewportSize({ width: 390, height: 844 });
  await call(lab, "trainTo", 2999);
  await button(lab, "Retrain at rate 0.003").click();
  await expectFresh(lab, 2999);
  await expect(lab.locator("#problem")).toBeHidden();
});

test("Compare keeps each layer's activation, and a cancelled study counts its seeds", async ({ lab }) => {
  await call(lab, "configure", { layers: [6, 6], layerActivations: ["tanh"], seed: 1 });
  const { testLoss } = await call(lab, "trainTo", 200);
  const [run] = await call(lab, "compare", { architectures: [[6, 6]], seeds: 1, epochs: 200 });
  expect(run.testLoss).toBe(testLoss);
  await button(lab, "Compare").click();
  await lab.getByRole("tab", { name: "Many seeds" }).click();
  await lab.getByRole("spinbutton", { name: "Seeds", exact: true }).fill("400");
  await button(lab, "Run seeds").click();
  await expect(lab.locator("#seeds-sheet")).toContainText("2-4-4-4-1");
  await button(lab, "Cancel").click();
  await expect(lab.locator("#seeds-chart")).toHaveAttribute(
    "aria-label",
    /Tanh in layer 1.* \d+ of 400 seeds/,
  );
});

test("a tooltip gives the file's line and all of a value's digits", async ({ lab }) => {
  const rows = Array.from({ length: 12 }, (_, row) => `${Math.sin(row)},${row % 5}.5,${1.02737 - row / 1e4}`);
  await loadTable(lab, `# Wine\n\na,b,density\n${rows.join("\n")}`, { label: "density" });
  const { train } = await call(lab, "data");
  const point = train.y.indexOf(1.02737) + 1;
  await call(lab, "setView", { point, tab: "computation" });
  await expect(lab.locator("[data-text=computation]")).toContainText("line 4, density = 1.02737");
});
