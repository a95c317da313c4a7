import { readdirSync, readFileSync } from "node:fs";
import { launch } from "puppeteer-core";
import { call, decodeGif, expect, fixture, hashOf, test, visit } from "../support/lab.js";

test("in Firefox, a link gives Chromium's weights and the main flow works", async ({
  page: chromium,
  site,
}, info) => {
  test.skip(!process.env.FIREFOX_BIN && !process.env.CI, "Install Firefox, or set FIREFOX_BIN.");
  await visit(chromium, `${site}#${JSON.parse(readFileSync(fixture("version-1.json"))).link}`);
  await call(chromium, "trainTo", 2000);
  const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": info.outputPath() };
  const firefox = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX_BIN,
    extraPrefsFirefox,
    defaultViewport: { width: 1440, height: 900 },
  });
  try {
    const page = await visit(await firefox.newPage(), await call(chromium, "link"));
    expect(hashOf(await call(page, "model"))).toBe(hashOf(await call(chromium, "model")));

    await call(page, "configure", { dataset: "spiral", layers: [8, 8], stopAt: 40 });
    const { x, y, width, height } = await (await page.$('[aria-label="Layer 1 width"]')).boundingBox();
    await page.mouse.move(x + width * 0.3, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.5, y + height / 2, { steps: 5 });
    await page.mouse.up();
    expect((await call(page, "settings")).layers[0]).toBeGreaterThan(20);
    await page.click("#train");
    await expect
      .poll(() => call(page, "status"), { timeout: 15_000 })
      .toMatchObject({ epoch: 40, running: false });
    await page.click("#export-gif");
    const frames = () =>
      readdirSync(info.outputPath()).includes("unspiral.gif") &&
      decodeGif(readFileSync(info.outputPath("unspiral.gif"))).frames.length;
    await expect(() => expect(frames()).toBe(41)).toPass({ timeout: 30_000 });
  } finally {
    await firefox.close();
  }
});
