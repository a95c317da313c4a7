import { writeFileSync } from "node:fs";
import { button, call, downloaded, expect, slider, test, visit } from "../support/lab.js";
import { examplesIn } from "../support/manual.js";

const box = (page, name) => page.getByRole("textbox", { name, exact: true });
const open = (page, lessons) =>
  page.evaluate((text) => unspiral.open(new Blob([text])), JSON.stringify(lessons));
const [EXAMPLE] = JSON.parse(examplesIn("docs/teaching.md", "json")[0]);

async function handIn(page, name) {
  await button(page, "Hand in…").click();
  await box(page, "Your name").fill(name);
  const link = await box(page, "Link to hand in").inputValue();
  await page.keyboard.press("Escape");
  return link;
}

test("a teacher writes a lesson and hands it out, students do it, and the teacher marks it", async ({
  lab,
  browser,
}, info) => {
  await call(lab, "configure", { dataset: "moons", layers: [1] });
  await call(lab, "trainTo", 1500);
  await button(lab, "Lessons").click();
  await button(lab, "Write a lesson").click();
  await box(lab, "Title").fill("Moons </script>");
  await button(lab, "Add step").click();
  await lab.keyboard.type("With $n^{2}$ and **{parameters}** parameters.");
  await expect(lab.locator("#editor .prose strong")).toHaveText("5");
  await box(lab, "Question").fill("Why?");
  await lab.getByText("Goal and locks").click();
  await lab.getByRole("spinbutton", { name: "Test accuracy, %, at least" }).fill("97");
  await lab.getByRole("checkbox", { name: "Lock all but what I tick" }).check();
  await lab.getByRole("checkbox", { name: "Hidden layers" }).check();
  await lab.reload();
  await expect(box(lab, "Question")).toHaveValue("Why?");
  await button(lab, "Preview").click();
  await expect(lab.locator("#lesson math msup")).toBeVisible();
  await button(lab, "Leave").click();
  await button(lab, "Hand out…").click();
  const link = await box(lab, "Link to the lesson").inputValue();
  writeFileSync(
    info.outputPath("page.html"),
    await downloaded(lab, () => lab.getByRole("button", { name: "Offline page" }).click()),
  );
  await lab.keyboard.press("Escape");

  const ada = await visit(await browser.newPage(), link);
  await expect(ada.locator("#goal")).toContainText("at least 97.0%");
  await expect(ada.getByRole("combobox", { name: "Activation", exact: true })).toBeDisabled();
  await expect(call(ada, "configure", { dataset: "blobs" })).rejects.toThrow('"Dataset"');
  await ada.getByRole("spinbutton", { name: "Units in layer 1" }).fill("20");
  await box(ada, "Your answer").fill("It bends.");
  await expect(ada.locator("#goal-title")).toHaveText("✓ Goal reached");
  await ada.reload();
  await expect(ada.locator("#goal-title")).toHaveText("✓ Goal reached");
  await expect(box(ada, "Your answer")).toHaveValue("It bends.");

  const bob = await (await browser.newContext({ offline: true })).newPage();
  await visit(bob, `file://${info.outputPath("page.html")}`);
  await expect(bob.locator("#lesson-title")).toHaveText("Moons </script>");
  const links = [await handIn(ada, "Ada"), await handIn(bob, "<b>Bob"), await handIn(ada, "Eve")];

  await button(lab, "Mark…").click();
  await box(lab, "Links handed in").fill(
    [...links, links[0].slice(0, -20)].map((link) => `someone\t${link}`).join("\n"),
  );
  await button(lab, "Mark").click();
  await expect(lab.locator("#mark-rows tr")).toHaveText([
    /Ada1✓ Passed.*same run as link 3 \(Eve\).*It bends/,
    /<b>Bob1✗ Not passedTest accuracy is \d\d\.\d%, and must be at least 97/,
    /Eve1✓ Passed.*same run as link 1/,
    /✗ Not passedThe link is damaged/,
  ]);
  expect(String(await downloaded(lab, () => button(lab, "Download CSV").click())).split("\r\n")[1]).toMatch(
    /^1,Ada,1,yes,/,
  );
  await button(lab, "Open").first().click();
  await expect(slider(lab, "Layer 1 width")).toHaveValue("20");
  await expect(box(lab, "Your answer")).toHaveValue("It bends.");
  await call(lab, "drawn");
  expect(await call(lab, "model")).toEqual(await call(ada, "model"));
  await button(lab, "Back to the marks").click();
  await expect(lab.locator("#mark-rows tr")).toHaveCount(4);

  await button(bob, "Lessons").click();
  await button(bob, "Hand out…").click();
  const again = String(
    await downloaded(bob, () => bob.getByRole("button", { name: "Offline page" }).click()),
  );
  writeFileSync(info.outputPath("again.html"), again);
  await expect((await visit(bob, `file://${info.outputPath("again.html")}`)).locator("#goal")).toBeVisible();
});

test("marks follow the teacher's copy, whatever the student's says, and an endless run holds nothing up", async ({
  lab,
}) => {
  const loose = { ...EXAMPLE, steps: EXAMPLE.steps.map((step) => ({ ...step, free: undefined })) };
  const links = [];
  for (const [name, settings, epoch] of [
    ["fair", { layers: [14] }, 3000],
    ["large", { layers: [32] }, 3000],
    ["blobs", { dataset: "blobs", layers: [2] }, 100],
  ]) {
    await open(lab, [loose]);
    await call(lab, "configure", settings);
    await call(lab, "trainTo", epoch);
    links.push(await call(lab, "handIn", { name }));
  }
  await expect(lab.locator("#goal-problem")).toContainText('"Dataset"');
  const endless = await lab.evaluate(() => {
    unspiral.configure({ dataset: "spiral" });
    unspiral.trainTo(1e9);
    const link = unspiral.handIn({ name: "endless" });
    unspiral.trainTo(0);
    return link;
  });
  const rows = await lab.evaluate(
    ([lesson, links]) => unspiral.mark(new Blob([JSON.stringify([lesson])]), links),
    [EXAMPLE, [endless, "nonsense", ...links]],
  );
  expect(rows).toMatchObject([
    { name: "endless", step: 1, passed: false, reason: expect.stringContaining("too long") },
    { step: null, passed: false },
    { name: "fair", passed: true, parameters: 57, epoch: 3000, testAccuracy: 1 },
    { name: "large", passed: false, reason: "Parameters is 129, and must be at most 60." },
    { name: "blobs", passed: false, reason: expect.stringContaining("Dataset") },
  ]);
});

test("a stranger's lesson runs nothing, and asks for nothing", async ({ lab, site }) => {
  const text = String.raw`<img src="${site}spy" onerror="window.ran = 1"> <script>window.ran = 1</script>

![spy](${site}spy) [run](javascript:window.ran=1) [read](https://example.org/) <mailto:a@example.org>
$\text{</math><img src=spy onerror=ran=1>}$ $\href{javascript:ran=1}{x}$ $\color{red}\frac{1}{2}$`;
  const requests = [];
  lab.on("request", (request) => request.url().includes("spy") && requests.push(request.url()));
  await open(lab, [
    { id: "x", title: "<img src=spy>", steps: [{ link: "", text, try: "", question: text }] },
  ]);
  const strip = lab.locator("#lesson");
  await expect(strip).toContainText("<script>window.ran = 1</script>");
  await expect(strip.locator("mfrac")).toHaveCount(2);
  await expect(strip.locator("img, script, [style], [onerror]")).toHaveCount(0);
  expect(await strip.locator("[href]").evaluateAll((all) => all.map((link) => link.href))).toEqual(
    Array(2).fill("https://example.org/"),
  );
  expect([await lab.evaluate(() => window.ran), requests]).toEqual([undefined, []]);
});

test("the course is in parts, and marks what is done", async ({ page, site }) => {
  await visit(page, `${site}#lesson=challenge-inputs`);
  for (const name of ["x₁²", "x₂²"]) await page.getByRole("checkbox", { name }).check();
  await expect(page.locator("#goal-title")).toHaveText("✓ Goal reached");
  await page.reload();
  await button(page, "Lessons").click();
  await expect(page.locator("#lessons-list h3").last()).toHaveText("Challenges");
  await expect(page.locator("#lessons-list li").filter({ hasText: "✓ Done" })).toHaveText([
    /Circles with no hidden layer/,
  ]);
});

test("formulas are shown whole", async ({ lab }) => {
  const text = String.raw`$\max(0, x) + \sin y$ and $a < b \quad \begin{pmatrix}1 & 2\end{pmatrix}$`;
  await open(lab, [{ id: "x", title: "x", steps: [{ link: "", text }] }]);
  await expect(lab.locator("#lesson math")).toHaveText([/^max.?\(0,.?x\)\+sin.?y$/, "a<b(12)"]);
});

test("in a hurry, a double click deletes one step, and a reload keeps a bound that was just typed", async ({
  lab,
}) => {
  await button(lab, "Lessons").click();
  await button(lab, "Write a lesson").click();
  for (const text of ["One", "Two", "Three"]) {
    await button(lab, "Add step").dblclick();
    await box(lab, "Text").fill(text);
  }
  await button(lab, "Delete").dblclick();
  await expect(lab.locator("#editor-steps li")).toHaveText(["1. One", "2. Two"]);
  await lab.getByRole("button", { name: "1. One" }).click();
  await lab.getByText("Goal and locks").click();
  await lab.getByRole("spinbutton", { name: "Parameters, at least" }).fill("200");
  await lab.getByRole("spinbutton", { name: "Parameters, at most" }).fill("50");
  await lab.reload();
  await expect(lab.locator("#editor-problem")).toContainText("cannot be reached");
});
