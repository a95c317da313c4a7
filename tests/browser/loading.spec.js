import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { button, call, canvas, drag, expect, hashOf, modelOf, slider, test, visit } from "../support/lab.js";

/** Leaves the page's own fetch of the rest unanswered. Gives the list of the requests that block the page. */
async function withholdRest(page, answer = (route) => route.continue()) {
  const blocking = [];
  await page.route("**/rest.wasm", (route) => {
    if (route.request().resourceType() !== "xhr") return;
    blocking.push(route.request().url());
    return answer(route);
  });
  return blocking;
}

test("what is fetched before the first picture is at most 350 kB, gzipped", async ({ page, site }) => {
  const names = new Set();
  page.on("request", (request) => names.add(request.url().slice(site.length) || "index.html"));
  const blocking = await withholdRest(page);
  await visit(page, site);
  names.delete("rest.wasm");
  const size = (name) => gzipSync(readFileSync(new URL(`../../dist/${name}`, import.meta.url))).length;
  expect([...names]).toContain("first.wasm");
  expect([...names].reduce((sum, name) => sum + size(name), 0)).toBeLessThanOrEqual(350_000);
  expect(blocking).toEqual([]);
});

for (const [width, height, colorScheme, hash] of [
  [1440, 900, "light", ""],
  [390, 844, "dark", "#dataset=spiral&layers=6,6&seed=3&epoch=300"],
]) {
  test(`at ${width} pixels, pointing, Train and autosave do not wait for the rest`, async ({
    page,
    site,
  }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    const blocking = await withholdRest(page);
    await visit(page, site + hash);
    await drag(page, canvas(page, "input"), [0.3], [0.6]);
    await button(page, "Train").click();
    await page.waitForTimeout(700);
    await button(page, "Pause").click();
    if (!hash) await drag(page, slider(page, "Layer 1 width"), [0.25], [0.35]);
    await page.waitForTimeout(700);
    expect(Number((await page.locator("#epoch").textContent()).replace(",", ""))).toBeGreaterThan(10);
    expect(blocking).toEqual([]);
  });
}

test("a call that needs the rest early fetches it, once, and gives the same result", async ({
  lab,
  browser,
  site,
}) => {
  const page = await browser.newPage();
  const blocking = await withholdRest(page);
  const settings = { activation: "gelu", layers: [70, 70] };
  const early = await modelOf(await visit(page, site), settings, 20);
  expect(hashOf(early)).toBe(hashOf(await modelOf(lab, settings, 20)));
  expect(blocking).toHaveLength(1);
  await page.close();
});

test("if the rest cannot be had, the page says so, and a reload finds the work or the link", async ({
  page,
  site,
}) => {
  const refuse = () => page.route("**/rest.wasm", (route) => route.fulfill({ status: 503 }));
  const recovered = async () => {
    await expect(page.locator("#fatal")).toContainText("could not load rest.wasm");
    await page.unroute("**/rest.wasm");
    await page.reload();
    await page.evaluate(() => unspiral.ready);
    return (await call(page, "status")).epoch;
  };
  await refuse();
  await button(await visit(page, site), "Step").click();
  await page.waitForTimeout(600);
  await expect(call(page, "export", "onnx")).rejects.toThrow("rest.wasm");
  expect(await recovered()).toBe(1);

  await refuse();
  await page.reload();
  expect(await recovered()).toBe(1);

  await page.goto("about:blank");
  await refuse();
  await page.goto(`${site}#dataset=penguins&activation=gelu&epoch=10`);
  expect(await recovered()).toBe(10);
});

test("the thumbnails do not wait for a link's long replay", async ({ page, site }) => {
  await page.goto(`${site}#layers=64,64&epoch=1000000`);
  const isPainted = (canvas) => canvas.getContext("2d").getImageData(0, 0, 42, 42).data.some(Boolean);
  await expect.poll(() => page.locator("[data-dataset=ripple] canvas").evaluate(isPainted)).toBe(true);
});
