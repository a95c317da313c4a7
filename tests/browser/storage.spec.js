import { readFileSync } from "node:fs";
import {
  button,
  call,
  expect,
  fixture,
  hashOf,
  loadTable,
  modelOf,
  more,
  saved,
  test,
  visit,
} from "../support/lab.js";

const FRUIT = readFileSync(fixture("tables/fruit.csv"), "utf8");
const dataset = async (page) => {
  await call(page, "drawn");
  return (await call(page, "settings")).dataset;
};

/** Of each record in a store. */
const typesIn = (page, store) =>
  page.evaluate(async (store) => {
    const done = (request) => new Promise((resolve) => request.addEventListener("success", resolve));
    const database = (await done(indexedDB.open("unspiral"))).target.result;
    const records = (await done(database.transaction(store).objectStore(store).getAll())).target.result;
    return records.map((record) => record.constructor.name);
  }, store);

test("what version 1 saved by itself opens whole", async ({ lab }) => {
  const { autosave, autosaveSha256 } = JSON.parse(readFileSync(fixture("version-1.json")));
  await lab.evaluate(async ({ work, opening, ending }) => {
    const request = indexedDB.open("unspiral");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const transaction = request.result.transaction(["works", "openings", "endings"], "readwrite");
    transaction.objectStore("works").put(work, work.id);
    transaction.objectStore("openings").put(new TextEncoder().encode(opening), work.id);
    transaction.objectStore("endings").put([new TextEncoder().encode(ending)], work.id);
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, autosave);
  const later = await visit(await lab.context().newPage(), lab.url());
  expect(hashOf(await call(later, "model"))).toBe(autosaveSha256);
  await button(later, "Step").click();
  await later.reload();
  expect(await dataset(later)).toBe("table");
  expect((await call(later, "status")).epoch).toBe(61);
});

test("six visits keep one copy of a table, as bytes, and ask for lasting storage", async ({ lab, site }) => {
  await lab.evaluate(() => {
    navigator.storage.persist = async () => Object.assign(window, { hasAsked: true });
  });
  await loadTable(lab, FRUIT);
  await lab.waitForFunction(() => window.hasAsked);
  for (let visits = 0; visits < 6; visits++) {
    await lab.goto("about:blank");
    await button(await visit(lab, site), "Step").click();
    await expect(lab.locator("#epoch")).toHaveText(String(visits + 1));
    await saved(lab);
  }
  expect([await dataset(lab), (await call(lab, "status")).epoch]).toEqual(["table", 6]);
  expect(await typesIn(lab, "endings")).toEqual(["Uint8Array"]);
});

test("an entry shows its network, and Delete can be undone", async ({ lab }) => {
  await loadTable(lab, FRUIT);
  await modelOf(lab, { dataset: "moons" }, 200);
  await more(lab, "Start afresh");
  await more(lab, "Recent work…");
  const colours = await lab
    .getByRole("button", { name: /^Moons/ })
    .locator("canvas")
    .evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
  expect(colours).toBeGreaterThan(5);
  await lab.getByRole("button", { name: /^Delete Moons/ }).click();
  await expect(lab.getByRole("button", { name: /^Moons/ })).toBeDisabled();
  await lab.getByRole("button", { name: /^Undo deleting Moons/ }).click();
  await lab.getByRole("button", { name: /^Moons/ }).click();
  await expect.poll(() => call(lab, "status")).toMatchObject({ epoch: 200 });
});

test("storage that never answers does not keep the lab from starting", async ({ page, site }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => new EventTarget();
  });
  await page.goto(site);
  await button(page, "Step").click();
  await expect(page.locator("#epoch")).toHaveText("3,001");
  await expect(page.locator("#message")).toContainText("not being saved", { timeout: 10_000 });
});

test("a save that failed is made once there is room, and the warning ends", async ({ lab }) => {
  await lab.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => Object.assign(IDBObjectStore.prototype, { put });
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await loadTable(lab, FRUIT);
  await expect(lab.locator("#message")).toContainText("storage is full");
  await lab.evaluate(() => void makeRoom());
  await expect(lab.locator("#message")).toBeHidden();
  await lab.reload();
  expect(await dataset(lab)).toBe("table");
});

test("the theme, presenter mode and the speed are remembered", async ({ lab, site }) => {
  const speed = lab.getByRole("combobox", { name: "Speed" });
  const [chosen] = await speed.selectOption({ index: 0 });
  await lab.getByText("More", { exact: true }).click();
  await lab.getByRole("combobox", { name: "Theme" }).selectOption("Dark");
  await lab.getByLabel("Presenter mode").check();
  await lab.goto("about:blank");
  await visit(lab, site);
  await expect(lab.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(lab.getByLabel("Presenter mode")).toBeChecked();
  await expect(lab.locator("#speed")).toHaveValue(chosen);
});
