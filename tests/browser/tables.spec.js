import { button, call, expect, exported, fixture, loadTable, test } from "../support/lab.js";

const lines = (count, line) => Array.from({ length: count }, (_, row) => line(row)).join("\n");
const open = (page, text) =>
  page.setInputFiles("#file", { name: "t.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
const list = (page, name) => page.getByRole("combobox", { name, exact: true });
const box = (page, name) => page.getByRole("checkbox", { name, exact: true });

async function use(page) {
  await button(page, "Use this table").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  const { features, classes, train, test } = await call(page, "data");
  return { features, classes, rows: train.y.length + test.y.length };
}

test("repeated rows are split like any others, and version 1's work on them says that it is retrained", async ({
  lab,
}) => {
  await lab.setInputFiles("#file", fixture("version-1-repeats.unspiral"));
  await expect(lab.locator("#message")).toContainText("repeated rows");
  await expect
    .poll(() => call(lab, "status"))
    .toMatchObject({ epoch: 200, trainAccuracy: 1, testAccuracy: 1 });
  expect((await call(lab, "data")).test.y).toHaveLength(12);
  expect((await call(lab, "settings")).layers).toEqual([5]);
});

test("the preview asks for the label, and the user's choices outlast a change of it", async ({ lab }) => {
  await open(
    lab,
    `gene,a,b,c,d,site\n${lines(24, (row) => `${["AA", "Aa", "aa"][row % 3]},${Math.sin(row)},${Math.cos(row)},${row % 5},${row % 7},${["NA", "EU"][row % 2]}`)}`,
  );
  await expect(lab.getByRole("dialog")).toContainText("only a suggestion");
  await box(lab, "b").click();
  await expect(lab.getByRole("dialog")).toContainText("3 columns");
  await box(lab, "c").click({ modifiers: ["Shift"] });
  await box(lab, "case matters").check();
  await box(lab, "NA is a value").check();
  await box(lab, "site").check();
  await lab.getByRole("radio", { name: "Predict gene" }).check();
  await expect(lab.getByRole("dialog")).not.toContainText("only a suggestion");
  expect(await use(lab)).toEqual({
    features: ["a", "d", "site = EU", "site = NA"],
    classes: ["AA", "Aa", "aa"],
    rows: 24,
  });
});

test("a refusal shows its line, which can be skipped, and a skipped line can be taken back", async ({
  lab,
}) => {
  await open(
    lab,
    `a,b,label\n${lines(9, (row) => `${row}.5,${(row * 3) % 7},${row % 2}`)}\n1,2,3,4\n7.5,1,0\na,b,label\n`,
  );
  await expect(lab.getByRole("alert")).toContainText("Line 11 has 4 cells");
  await list(lab, "Line 11").selectOption("skipped");
  await expect(lab.getByRole("row", { name: /^13/ })).toContainText("the header again");
  await list(lab, "Line 4").selectOption("first row");
  await expect(list(lab, "Line 3")).toHaveValue("skipped");
  await list(lab, "Line 3").selectOption("row");
  expect((await use(lab)).rows).toBe(9);
});

test("a question about the decimal mark can be answered with Point", async ({ lab }) => {
  await open(lab, `a,price\n${lines(9, (row) => `${(row * 4) % 9},"12${row},413"`)}`);
  await expect(list(lab, "Decimal mark")).toHaveValue("");
  await list(lab, "Decimal mark").selectOption("point");
  await use(lab);
  expect(Math.min(...(await call(lab, "data")).train.y)).toBeGreaterThan(120_000);
});

test("a workbook offers its sheets", async ({ lab }) => {
  await lab.setInputFiles("#file", fixture("tables/pets.xlsx"));
  await list(lab, "Sheet").selectOption("About");
  await expect(lab.getByRole("alert")).toContainText("one column");
  await list(lab, "Sheet").selectOption("Pets");
  expect(await use(lab)).toEqual({ features: ["mass"], classes: ["cat", "dog, old"], rows: 8 });
});

test("the lab's own export opens as it was, and predictions keep the columns that were left out", async ({
  lab,
}) => {
  await loadTable(lab, `id,a,sign\n${lines(12, (row) => `K${row},${Math.sin(row)},${"+-"[row % 2]}`)}`);
  const [before, predictions] = [await call(lab, "data"), String(await exported(lab, "predictions"))];
  expect(
    predictions
      .split("\r\n")
      .slice(0, 3)
      .map((line) => line.split(",").at(-1)),
  ).toEqual(["id", "K0", "K1"]);
  for (const text of [String(await exported(lab, "data")), predictions]) {
    await loadTable(lab, text);
    expect(await call(lab, "data")).toEqual(before);
  }
});
