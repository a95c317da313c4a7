import { readFileSync } from "node:fs";
import {
  button,
  call,
  canvas,
  chooseDataset,
  decodeGif,
  drag,
  expect,
  exported,
  fixture,
  inside,
  loadTable,
  pictureOf,
  test,
} from "../support/lab.js";

const FRUIT = fixture("tables/fruit.csv");
const points = async (page) => {
  const { train, test } = await call(page, "data");
  return train.y.length + test.y.length;
};

test("a file is previewed, its label changed, and trained on", async ({ lab }) => {
  await lab.setInputFiles("#file", FRUIT);
  const dialog = lab.getByRole("dialog");
  await expect(dialog).toContainText("12 rows with 4 inputs");
  await expect(dialog).toContainText("left out: row numbers");
  await dialog
    .getByRole("combobox", { name: "Which column should the network predict?" })
    .selectOption({ label: "weight (g)" });
  await expect(dialog).toContainText('"weight (g)" as a number');
  await dialog.getByRole("checkbox", { name: "orchard" }).uncheck();
  await expect(dialog).toContainText("13 rows with 4 inputs");
  await button(lab, "Use this table").click();
  await expect(dialog).toBeHidden();
  expect(await call(lab, "data")).toMatchObject({
    features: ["width (cm)", "fruit = apple", "fruit = poire d'été", "fruit = red plum"],
    classes: [],
  });
  await button(lab, "Undo").click();
  expect(await points(lab)).toBe(500);
});

test("cells can be pasted and a file dropped, and their names stay text", async ({ lab }) => {
  const text = "<img src=x onerror=alert(1)>\t<b>b</b>\tlabel\n1.5\t2\t<i>x</i>\n2.5\t1\ty\n0.5\t7\ty\n";
  for (const type of ["paste", "drop"]) {
    await lab.evaluate(
      ([type, text]) => {
        const data = new DataTransfer();
        if (type === "paste") data.setData("text/plain", text);
        else data.items.add(new File([text], "<u>name</u>.tsv"));
        document.body.dispatchEvent(
          type === "paste"
            ? new ClipboardEvent(type, { clipboardData: data, bubbles: true })
            : new DragEvent(type, { dataTransfer: data, bubbles: true }),
        );
      },
      [type, text],
    );
    await expect(lab.getByRole("dialog")).toContainText("<img src=x");
    await button(lab, "Use this table").click();
    await expect(lab.locator("#dataset-name")).toHaveText(
      type === "paste" ? "Pasted table" : "<u>name</u>.tsv",
    );
    expect(await lab.locator("img[src=x], b, i, u").count()).toBe(0);
  }
});

test("a bad file is refused with its cause, and the work stays", async ({ lab }) => {
  const before = await call(lab, "trainTo", 40);
  await expect(loadTable(lab, "a,b,c\n1.5,2,x\n2.5,3,y,4\n3.5,1,x\n")).rejects.toThrow("Line 3 has 4 cells");
  await expect(loadTable(lab, readFileSync(FRUIT, "utf8"), { label: "taste" })).rejects.toThrow('"taste"');
  await expect(call(lab, "loadTable", "a,b")).rejects.toThrow("blob must be");
  await expect(
    lab.evaluate(() => unspiral.loadTable(new Blob(Array(135).fill(new Uint8Array(1e6))))),
  ).rejects.toThrow("128 MB");
  await lab.setInputFiles("#file", {
    name: "book.xlsx",
    mimeType: "application/zip",
    buffer: Buffer.from("PK\x03\x04"),
  });
  await expect(lab.getByRole("dialog")).toContainText("paste them here");
  await expect(button(lab, "Use this table")).toBeDisabled();
  await button(lab, "Cancel").click();
  expect(await call(lab, "status")).toEqual(before);
});

test("penguins: a labelled slice, a confusion matrix, a comparison and a GIF", async ({ lab }) => {
  await chooseDataset(lab, "Palmer penguins");
  await expect(lab.locator("#dataset-note")).toContainText("Gorman");
  const { testAccuracy } = await call(lab, "trainTo", 1000);
  expect(testAccuracy).toBeGreaterThan(0.9);
  const before = await pictureOf(lab, "input");
  await lab.getByText("Slice shown").click();
  await lab.getByRole("combobox", { name: "Hold sex at" }).selectOption({ label: "female" });
  expect(await pictureOf(lab, "input")).not.toBe(before);
  await lab.getByRole("combobox", { name: "Across" }).selectOption({ label: "body mass (g)" });
  await expect(canvas(lab, "input")).toHaveAttribute("aria-label", /slice, along body mass/);
  await inside(lab, "Confusion");
  await expect(canvas(lab, "confusion")).toHaveAttribute("aria-label", /Test: 69 points/);
  const [row] = await call(lab, "compare", { architectures: [[8, 8]], seeds: [12], epochs: 1000 });
  expect(row.testAccuracy).toBe(testAccuracy);
  expect(decodeGif(await exported(lab, "gif", { frames: 3, size: 300 })).frames).toHaveLength(3);
});

test("the boundary follows the brush, and a stroke can be undone", async ({ lab }) => {
  await button(lab, "Reset").click();
  await chooseDataset(lab, "Empty plane");
  await call(lab, "drawn");
  await drag(lab, canvas(lab, "input"), [0.3, 0.2], [0.3, 0.7]);
  await lab.getByRole("radio", { name: "Paint class 1" }).check();
  const first = await points(lab);
  await drag(lab, canvas(lab, "input"), [0.6, 0.2], [0.6, 0.7]);
  await call(lab, "drawn");
  expect(await call(lab, "status")).toMatchObject({ epoch: 1000, testAccuracy: 1 });
  expect(await points(lab)).toBeGreaterThan(1.8 * first);
  const [[left], [right]] = await call(lab, "predict", [
    [-1, 0],
    [1, 0],
  ]);
  expect([left < 0.1, right > 0.9]).toEqual([true, true]);
  await button(lab, "Undo").click();
  expect(await points(lab)).toBe(first);
  await lab.getByRole("radio", { name: "Erase" }).check();
  await drag(lab, canvas(lab, "input"), [0.3, 0.2], [0.3, 0.45]);
  await expect.poll(() => points(lab)).toBeLessThan(0.7 * first);
});

test.describe("by touch", () => {
  test.use({ hasTouch: true });
  test("a finger paints on top of a dataset", async ({ lab }) => {
    await lab.getByRole("checkbox", { name: "Brush" }).tap();
    await call(lab, "drawn");
    await lab.locator("#brush-surface").tap();
    await expect.poll(() => points(lab)).toBe(503);
  });
});
