import { readFileSync } from "node:fs";
import { button, call, canvas, expect, fixture, inside, loadTable, slider, test } from "../support/lab.js";

const path = (name) => fixture(`models/${name}`);
const CASES = JSON.parse(readFileSync(path("outputs.json")));
const CELLS = readFileSync(path("table.csv"), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(","));
const ROWS = CELLS.slice(1, 7).map((cells) => cells.slice(0, 4).map(Math.fround));
const tableFor = (label) =>
  CELLS.map((cells) => [...cells.slice(0, 4), cells[CELLS[0].indexOf(label)]]).join("\n");
const asFile = (name, buffer = readFileSync(path(name))) => ({ name, mimeType: "", buffer });

async function expectOutputs(page, name) {
  const [actual, expected] = [(await call(page, "predict", ROWS)).flat(), CASES[name].outputs.flat()];
  expect(actual).toEqual(expected.map((value) => expect.closeTo(value, Math.abs(value) > 1 ? 2.5 : 4.7)));
}

const loadModel = (page, ...names) =>
  page.evaluate(
    (files) => unspiral.loadModel(files.map(([name, bytes]) => new File([new Uint8Array(bytes)], name))),
    names.map((name) => [name, [...readFileSync(path(name))]]),
  );

test("a model waits for its table, shows in every view, trains on, and survives a reload", async ({
  lab,
}) => {
  await lab.locator("#file").setInputFiles(path("external.onnx"));
  await expect(lab.locator("#message")).toContainText('"external.onnx.data". Open both files together');
  await lab.locator("#file").setInputFiles([path("external.onnx"), path("external.onnx.data")]);
  await expect(lab.locator("#model")).toContainText("takes 4 inputs, and the data has 2");
  const [chooser] = await Promise.all([
    lab.waitForEvent("filechooser"),
    button(lab, "Open its table…").click(),
  ]);
  await chooser.setFiles(asFile("data.csv", Buffer.from(tableFor("two"))));
  await button(lab, "Use this table").click();
  await expect(lab.locator("#origin")).toContainText("may have seen");
  await expectOutputs(lab, "torch-logit");

  for (const view of await lab.locator("#tab option").allTextContents()) {
    await inside(lab, view);
    await call(lab, "drawn");
  }
  const { trainLoss } = await call(lab, "status");
  await button(lab, "Train").click();
  await expect.poll(async () => (await call(lab, "status")).trainLoss).toBeLessThan(0.9 * trainLoss);
  await button(lab, "Reset").click();
  await lab.reload();
  await lab.evaluate(() => unspiral.ready);
  await expectOutputs(lab, "torch-logit");

  await slider(lab, "Layer 1 width").press("ArrowRight");
  await expect(lab.locator("#message")).toContainText("dropped the weights of your model");
  await lab.locator("#message-action").click();
  await expectOutputs(lab, "torch-logit");
});

test("loadModel agrees with onnxruntime, and a refusal changes nothing", async ({ lab }) => {
  for (const [name, { label }] of Object.entries(CASES)) {
    await loadTable(lab, tableFor(label));
    await call(lab, "configure", { target: "label" });
    await loadModel(lab, `${name}.onnx`);
    await expectOutputs(lab, name);
  }
  const before = await call(lab, "model");
  await expect(loadModel(lab, "torch-convolution-refused.onnx")).rejects.toThrow("convolution");
  await expect(loadModel(lab, "sklearn-two.onnx")).rejects.toThrow("label is a number");
  await expect(call(lab, "link")).rejects.toThrow("project file");
  expect(await call(lab, "model")).toEqual(before);
});

test("pictures look the same when a model scales their pixels in another way", async ({ lab }) => {
  await call(lab, "configure", { dataset: "digits", layers: [8] });
  await call(lab, "trainTo", 20);
  const gallery = async () => {
    await call(lab, "drawn");
    return canvas(lab, "input").evaluate((canvas) =>
      canvas.getContext("2d").getImageData(0, 160, 300, 100).data.join(),
    );
  };
  const before = await gallery();
  await call(lab, "loadModel", await call(lab, "model", { folded: true }));
  expect((await call(lab, "model")).scale).toEqual(Array(64).fill(1));
  expect((await gallery()) === before).toBe(true);
});
