import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Builder, By, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { decodeGif, expect, fixture, hashOf, storedTitles, test } from "../support/lab.js";

/** WebKitGTK has Safari's engine. It has no headless mode, so it gets a screen of its own. */
async function withWebKit(use) {
  const port = await findFreePort("127.0.0.1");
  const words = [
    "--auto-servernum",
    "--server-args=-screen 0 1600x1100x24",
    "WebKitWebDriver",
    `--port=${port}`,
  ];
  const server = spawn("xvfb-run", words, { detached: true, stdio: "ignore" });
  try {
    await waitForServer(`http://127.0.0.1:${port}`, 30_000);
    const options = { binary: process.env.WEBKIT_BIN, args: ["--automation"] };
    const driver = await new Builder()
      .usingServer(`http://127.0.0.1:${port}`)
      .withCapabilities({ browserName: "MiniBrowser", "webkitgtk:browserOptions": options })
      .build();
    await driver.manage().window().setRect({ width: 1440, height: 1000 });
    await use(driver).finally(() => driver.quit());
  } finally {
    process.kill(-server.pid);
    await once(server, "close");
  }
}

test("in WebKit, the pinned runs, the main flow, a table, autosave and a lesson work", async ({ site }) => {
  test.skip(!process.env.WEBKIT_BIN && !process.env.CI, "Install webkit2gtk-driver and xvfb.");
  test.setTimeout(180_000);
  await withWebKit(async (driver) => {
    const run = (code, ...values) => driver.executeScript(code, ...values);
    const call = (name, ...values) =>
      run((name, values) => unspiral.ready.then(() => unspiral[name](...values)), name, values);
    const find = (selector) => driver.findElement(By.css(selector));
    await driver.get(site);
    const defaults = await call("settings");
    for (const { settings, epoch, sha256 } of JSON.parse(readFileSync(fixture("runs.json")))) {
      await call("configure", { ...defaults, ...settings });
      await call("trainTo", epoch);
      expect(hashOf(await call("model")), JSON.stringify(settings)).toBe(sha256);
    }

    await call("configure", { ...defaults, stopAt: 20 });
    const origin = await find('[aria-label="Layer 1 width"]');
    await driver.actions().move({ origin, x: -20 }).press().move({ origin, x: 10 }).release().perform();
    await expect.poll(async () => (await call("settings")).layers[0]).toBeGreaterThan(20);
    await find("#train").click();
    await expect.poll(() => call("status"), { timeout: 15_000 }).toMatchObject({ epoch: 20, running: false });
    // This browser cannot be told where to put downloads.
    await run(() => {
      const create = URL.createObjectURL;
      window.download = new Promise((resolve) => {
        URL.createObjectURL = (file) => (file.type === "image/gif" ? String(resolve(file)) : create(file));
      });
      HTMLAnchorElement.prototype.click = () => {};
    });
    await find("#export-gif").click();
    const gif = await run(async () => [...new Uint8Array(await (await download).arrayBuffer())]);
    expect(decodeGif(Buffer.from(gif)).frames).toHaveLength(21);

    await find("#file").sendKeys(fixture("tables/fruit.csv"));
    await driver.wait(until.elementIsVisible(find("#table-label")), 20_000);
    await find("#table-use").click();
    await expect.poll(async () => (await call("settings")).dataset, { timeout: 15_000 }).toBe("table");
    await call("trainTo", 70);
    const work = await call("model");
    await expect
      .poll(() => run(storedTitles), { timeout: 15_000 })
      .toContainEqual(expect.stringMatching(/fruit.*epoch 70/));
    await driver.navigate().refresh();
    expect(await call("model")).toEqual(work);

    await driver.get(`${site}#lesson=challenge-inputs`);
    await driver.wait(until.elementLocated(By.css("#lesson math msubsup")), 20_000);
  });
});
