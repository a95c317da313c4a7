import { call, chooseDataset, expect, test } from "../support/lab.js";

test("the thumbnails do not wait for a link's long replay", async ({ page, site }) => {
  await page.goto(`${site}#layers=64,64&epoch=1000000`);
  await page.locator("#dataset-picker summary").click();
  const isPainted = (canvas) => canvas.getContext("2d").getImageData(0, 0, 42, 42).data.some(Boolean);
  await expect.poll(() => page.locator("[data-dataset=ripple]").evaluate(isPainted)).toBe(true);
});

test("on a slow line the page says that it is loading, and then needs nothing more", async ({
  page,
  site,
}) => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await page.goto(site, { waitUntil: "domcontentloaded" });
  await expect(page.getByText("Loading the lab")).toBeVisible();
  release();
  await page.evaluate(() => unspiral.ready);
  await expect(page.getByText("Loading the lab")).toBeHidden();
  await page.route("**", (route) => route.abort());
  await chooseDataset(page, "Moons");
  await page.getByRole("combobox", { name: "Activation", exact: true }).selectOption("Tanh");
  expect((await call(page, "trainTo", 1000)).testAccuracy).toBeGreaterThan(0.9);
});

test("a module that cannot be had is reported", async ({ page, site }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  await page.goto(site);
  await expect(page.getByRole("alert")).toContainText(/could not load .*wasm.*503/);
});
