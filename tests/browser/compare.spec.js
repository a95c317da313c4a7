import { button, call, decodeGif, downloaded, expect, test } from "../support/lab.js";

const PLAN = { architectures: [[5], [3, 3], []], seeds: [7, 8, 4000000000], epochs: 300 };

async function openTab(page, name) {
  await button(page, "Compare").click();
  await page.getByRole("tab", { name }).click();
}

test("results do not depend on the number of workers, and equal the lab's", async ({ lab }) => {
  await call(lab, "configure", { dataset: "moons", batch: 32 });
  const rows = await call(lab, "compare", { ...PLAN, workers: 1 });
  expect(await call(lab, "compare", { ...PLAN, workers: 3 })).toEqual(rows);
  expect(rows).toHaveLength(9);
  for (const { layers, seed, parameters, testAccuracy, testLoss } of rows) {
    await call(lab, "configure", { layers, seed });
    expect(await call(lab, "trainTo", 300)).toMatchObject({ parameters, testAccuracy, testLoss });
  }
  await expect(call(lab, "compare", { architectures: [[0]] })).rejects.toThrow("architectures");
});

test("many seeds: a verdict, a CSV, a picture, and a run that reopens bit for bit", async ({ lab }) => {
  await openTab(lab, "Many seeds");
  await button(lab, "Run seeds").click();
  await expect(lab.getByText(/Its lead over 2-4-4-4-1 \(\d+ of 20\) is more than chance/)).toBeVisible({
    timeout: 40_000,
  });
  const [header, ...lines] = String(await downloaded(lab, () => button(lab, "Export CSV").click()))
    .trim()
    .split("\r\n");
  expect(lines).toHaveLength(60);
  const png = await downloaded(lab, () => button(lab, "Export PNG").click());
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1920]);

  // The first seed of the first network has solved it, so its dot is at the top right of the first band.
  const { width } = await lab.locator("#seeds-chart").boundingBox();
  await lab.locator("#seeds-chart").click({ position: { x: 170 + 0.963 * 0.68 * (width - 194), y: 58 } });
  await expect(lab.locator("#epoch")).toHaveText("3,000");
  expect(await call(lab, "settings")).toMatchObject({ layers: [100], seed: 1 });
  expect((await call(lab, "status")).testLoss).toBe(
    Number(lines[0].split(",")[header.split(",").indexOf("testLoss")]),
  );
});

test("the map fills in without animation frames, and a cancel keeps what has finished", async ({ lab }) => {
  await openTab(lab, "Map");
  await lab.getByLabel("Seeds a cell").fill("200");
  await lab.evaluate(() => Object.assign(window, { requestAnimationFrame: () => 0 }) && null);
  await button(lab, "Run map").click();
  await expect(lab.getByRole("progressbar", { name: /about .* left/ })).toBeVisible();
  await expect(lab.getByText(/[1-9]\d* of 4000 runs have finished/)).toBeVisible();
  await button(lab, "Cancel").click();
  await expect.poll(() => lab.workers().length).toBe(0);
  await button(lab, "Open in the lab").click();
  await expect(lab.getByText("9 parameters · 2-2-1")).toBeVisible();
});

test("a failed worker is reported, and the others finish its runs", async ({ lab }) => {
  const expected = await call(lab, "compare", PLAN);
  let failures = 1;
  await lab.route("**/worker-*.js", (route) => (failures-- > 0 ? route.abort() : route.continue()));
  expect(await call(lab, "compare", { ...PLAN, workers: 2 })).toEqual(expected);
  await expect(lab.getByRole("alert")).toContainText("A worker failed");
  failures = 2;
  await expect(call(lab, "compare", { ...PLAN, workers: 2 })).rejects.toThrow("its workers failed");
});

test("a race at a matched budget runs and exports", async ({ lab }) => {
  await openTab(lab, "Race");
  await lab.getByRole("spinbutton", { name: "Epochs" }).fill("40");
  await lab.getByRole("button", { name: /Fill in depths/ }).click();
  await button(lab, "Start race").click();
  await expect(lab.locator("#race-chart")).toHaveAttribute(
    "aria-label",
    /Epoch 40\. 2-50-1: .*201 parameters, [\d,]+ regions.*2-7-7-7-7-1/,
  );
  expect(decodeGif(await downloaded(lab, () => button(lab, "Export race GIF").click())).frames).toHaveLength(
    41,
  );
  await lab.getByLabel("Value 1").fill("wide");
  await lab.keyboard.press("Enter");
  await expect(lab.getByRole("alert")).toContainText('"wide" is not a list of hidden widths');
});
