import { button, call, expect, modelOf, saved, test, visit } from "../support/lab.js";
import { lessons, paneOf } from "../support/lessons.js";

test("Next leads through every step, each with its own link, and the user's work comes back", async ({
  lab,
  site,
}) => {
  const own = await modelOf(lab, { dataset: "rings" }, 80);
  await button(lab, "Lessons").click();
  await lab.getByRole("button", { name: lessons[0].title }).click();
  for (const { id, steps } of lessons) {
    for (const [index, step] of steps.entries()) {
      await expect(lab).toHaveURL(`${site}#lesson=${id}/${index + 1}`);
      await expect(lab.locator("#lesson .prose")).toContainText(step.try.split("$")[0]);
      await expect(lab.locator("#lesson .prose")).not.toContainText("{");
      await expect(lab.locator(paneOf(step) ?? "#lab")).toBeVisible();
      // The last challenge ends with Hand in.
      await lab.locator(step === lessons.at(-1).steps.at(-1) ? "#lesson-leave" : "#lesson-next").click();
    }
  }
  await expect(lab.locator("#lesson")).toBeHidden();
  expect(await call(lab, "model")).toEqual(own);
  await expect(button(lab, "Undo")).toBeEnabled();
});

test("a step's link opens it, its figures are live, and nothing in it is saved over the user's work", async ({
  lab,
  context,
  site,
}) => {
  await modelOf(lab, { dataset: "rings" }, 80);
  await saved(lab);
  const page = await visit(await context.newPage(), `${site}#lesson=xor-line/2`);
  await expect(page.locator("#lesson")).not.toContainText("100.0%");
  await page.getByRole("combobox", { name: "Activation", exact: true }).selectOption("relu");
  await expect(page.locator("#lesson")).toContainText(
    /Before your change: .*is \d\d\.\d%.*Now: .*accuracy 100.0%/s,
  );
  await page.goto(`${site}#lesson=xor-by-hand`);
  await expect(page.locator("#lesson tbody tr").nth(1)).toHaveText("011.000.001.001");
  await page.goto(`${site}#lesson=xor-by-hand/9`);
  await expect(page.locator("#message")).toContainText("steps 1 to 3");
  await button(page, "Leave").click();
  await page.reload();
  await call(page, "drawn");
  expect([(await call(page, "settings")).dataset, (await call(page, "status")).epoch]).toEqual(["rings", 80]);
});
