import { readFileSync } from "node:fs";
import {
  button,
  call,
  canvas,
  downloaded,
  drag,
  expect,
  exported,
  fixture,
  hashOf,
  loadTable,
  modelOf,
  more,
  openTraining,
  pictureOf,
  saved,
  slider,
  slideTo,
  test,
  visit,
} from "../support/lab.js";

const pinned = JSON.parse(readFileSync(fixture("version-1.json")));
const FRUIT = readFileSync(fixture("tables/fruit.csv"), "utf8");
const shown = async (page) => {
  await call(page, "drawn");
  return {
    ...(await call(page, "settings")),
    ...(await call(page, "status")),
    hash: hashOf(await call(page, "model")),
  };
};

test("Share gives a link that reopens the edits, the painting, the epoch and the view", async ({
  lab,
  context,
}) => {
  await openTraining(lab);
  await lab.getByRole("checkbox", { name: "Brush" }).check();
  await call(lab, "drawn");
  await drag(lab, canvas(lab, "input"), [0.2, 0.1], [0.3, 0.1]);
  await lab.getByRole("checkbox", { name: "Brush" }).uncheck();
  await call(lab, "trainTo", 50);
  await lab.getByRole("switch", { name: "Retrain" }).uncheck();
  await slideTo(lab, "Learning rate", "0.01");
  await call(lab, "trainTo", 200);
  await call(lab, "setView", { projection: "pca", tab: "layers" });
  await button(lab, "Share").click();
  const link = await lab.getByRole("textbox", { name: "Link" }).inputValue();
  await button(lab, "Close").click();
  const other = await visit(await context.newPage(), link);
  expect(await shown(other)).toEqual(await shown(lab));
  expect(await pictureOf(other, "hidden")).toBe(await pictureOf(lab, "hidden"));
  await expect(canvas(other, "layers")).toBeVisible();
});

test("editing the hash applies it, a bad one is named, and Back returns to the work", async ({
  lab,
  site,
}) => {
  await modelOf(lab, { dataset: "rings" }, 70);
  const work = await shown(lab);
  await lab.goto(`${site}#dataset=moons&layers=5&epoch=30`);
  await expect.poll(() => shown(lab)).toMatchObject({ dataset: "moons", layers: [5], epoch: 30 });
  await lab.goto(`${site}#${pinned.link}`);
  await expect.poll(() => shown(lab)).toMatchObject({ hash: pinned.linkSha256 });
  await lab.goto(`${site}#layers=900`);
  await expect(lab.locator("#message")).toContainText("layers must be");
  expect((await shown(lab)).hash).toBe(pinned.linkSha256);
  await lab.evaluate(() => history.go(-2));
  await expect.poll(() => shown(lab)).toMatchObject({ dataset: "moons", epoch: 30 });
  await lab.goBack();
  await expect.poll(() => shown(lab)).toEqual(work);
});

test("a link to a huge run opens with progress and Cancel", async ({ page, site }) => {
  await page.goto(`${site}#layers=64,64&epoch=900000000`);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await page.evaluate(() => unspiral.ready);
  expect((await call(page, "status")).epoch).toBeGreaterThan(0);
});

test("a pasted Playground link opens, and says what differs", async ({ lab }) => {
  await lab.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "https://playground.tensorflow.org/#dataset=xor&activation=relu");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(lab.locator("#message")).toContainText("cross-entropy");
  expect(await call(lab, "settings")).toMatchObject({
    layers: [4, 2],
    optimizer: "sgd",
    batch: 10,
    activation: "relu",
  });
});

test("the embed snippet shows the chosen parts alone, and saves nothing", async ({ lab, context, site }) => {
  await button(lab, "Share").click();
  await lab.getByRole("tab", { name: "Embed" }).click();
  await lab.getByRole("checkbox", { name: "Hidden space" }).uncheck();
  const body = await lab.getByRole("textbox", { name: "Snippet" }).inputValue();
  const host = await context.newPage();
  await host.route(`${site}host`, (route) => route.fulfill({ body, contentType: "text/html" }));
  await host.goto(`${site}host`);
  const frame = host.frameLocator("iframe");
  await button(frame, "Step").click();
  await expect(canvas(frame, "input")).toHaveAttribute("aria-label", /epoch 3,001:/);
  await expect(slider(frame, "Layer 1 width")).toBeVisible();
  for (const part of [canvas(frame, "hidden"), button(frame, "Lessons"), frame.locator("#setting-optimizer")])
    await expect(part).toBeHidden();
  expect((await call(await visit(host, site), "status")).epoch).toBe(3000);
});

test("a project file brings back a table's run; a damaged or newer one changes nothing", async ({ lab }) => {
  await loadTable(lab, FRUIT);
  await call(lab, "trainTo", 90);
  const work = await shown(lab);
  await expect(call(lab, "link")).rejects.toThrow("project file");
  await button(lab, "Share").click();
  const buffer = await downloaded(lab, () => button(lab, "Save project file").click());
  await call(lab, "configure", { dataset: "moons" });
  expect(String(await exported(lab, "project"))).not.toContain("orchard");
  const open = (text) => lab.evaluate((text) => unspiral.open(new Blob([text])), text);
  await expect(open(String(buffer).slice(0, -40))).rejects.toThrow("damaged");
  await expect(open(String(buffer).replace('"seed":12', '"seed":13'))).rejects.toThrow("checksum");
  await expect(open(String(buffer).replace(/"version":\d/, '"version":7'))).rejects.toThrow("newer");
  expect((await shown(lab)).dataset).toBe("moons");
  await lab.setInputFiles("#file", { name: "mine.unspiral", mimeType: "application/json", buffer });
  await expect.poll(() => shown(lab)).toEqual(work);
  await open(readFileSync(fixture("version-1.unspiral"), "utf8"));
  expect((await shown(lab)).hash).toBe(pinned.projectSha256);
});

test("work survives a reload at once, and a tab that is killed", async ({ lab, context, site }) => {
  await loadTable(lab, FRUIT);
  await call(lab, "trainTo", 123);
  const work = await shown(lab);
  await lab.reload();
  expect(await shown(lab)).toEqual(work);
  await call(lab, "trainTo", 200);
  await saved(lab);
  (await context.newCDPSession(lab)).send("Page.crash").catch(() => {});
  await lab.waitForEvent("crash");
  const next = await visit(await context.newPage(), site);
  expect(await shown(next)).toMatchObject({ dataset: "table", epoch: 200 });
  await button(next, "Start afresh").click();
  await expect.poll(() => shown(next)).toMatchObject({ dataset: "spiral", epoch: 3000 });
});

test("two tabs keep their own work, and a link destroys neither", async ({ lab, context, site }) => {
  await modelOf(lab, { dataset: "moons" }, 11);
  await saved(lab);
  const second = await visit(await context.newPage(), site);
  await modelOf(second, { dataset: "blobs" }, 22);
  const third = await visit(await context.newPage(), `${site}#dataset=xor`);
  await call(third, "trainTo", 33);
  await saved(third);
  for (const [page, dataset, epoch] of [
    [lab, "moons", 11],
    [second, "blobs", 22],
    [third, "xor", 33],
  ]) {
    await page.reload();
    expect(await shown(page)).toMatchObject({ dataset, epoch });
  }
  await more(third, "Recent work…");
  await expect(third.locator("#recent-list li")).toHaveCount(3);
  await third.getByRole("button", { name: /^Moons/ }).click();
  await expect.poll(() => shown(third)).toMatchObject({ dataset: "moons", epoch: 11 });
});

for (const [state, name, script] of [
  ["blocked", "SecurityError", "IDBFactory.prototype.open"],
  ["full", "QuotaExceededError", "IDBObjectStore.prototype.put"],
]) {
  test(`storage that is ${state} is reported`, async ({ page, site }) => {
    await page.addInitScript(`${script} = () => { throw new DOMException("", "${name}"); }`);
    await button(await visit(page, site), "Step").click();
    await expect(page.locator("#message")).toContainText(`storage is ${state}`);
  });
}

const LARGE = `a,b,c,label\n${Array.from({ length: 60_000 }, (_, row) => `${Math.sin(row)},${Math.cos(row)},${row % 17},${row % 2}`).join("\n")}`;

test("a large table survives a reload at once, quick Backs and many later works", async ({ lab, site }) => {
  await lab.goto(`${site}#lesson=stages`);
  await button(lab, "Leave").click();
  await loadTable(lab, LARGE);
  await lab.reload();
  expect((await shown(lab)).dataset).toBe("table");
  await lab.goto(`${site}#dataset=moons`);
  await lab.evaluate(() => {
    history.back();
    setTimeout(() => history.back(), 10);
  });
  await expect(lab.locator("#lesson")).toBeVisible();
  // Time for a page that was left behind to take the lesson's place, if it were to.
  await lab.waitForTimeout(600);
  expect((await shown(lab)).dataset).toBe("spiral");
  for (let seed = 0; seed < 33; seed++) {
    await lab.goto(`${site}#seed=${seed}`);
    await call(lab, "trainTo", 1);
  }
  await more(lab, "Recent work…");
  await expect(lab.getByRole("button", { name: /^Your table/ })).toHaveCount(1);
  expect(await lab.locator("#recent-list li").count()).toBeLessThan(33);
});

test("a reload in a lesson keeps this tab's work, and a table loaded there is saved", async ({
  lab,
  context,
  site,
}) => {
  await modelOf(lab, { dataset: "moons" }, 11);
  await lab.keyboard.press("l");
  await lab.getByRole("button", { name: "2. XOR by hand" }).click();
  const other = await visit(await context.newPage(), site);
  await modelOf(other, { dataset: "circles" }, 5);
  await saved(other);
  await lab.reload();
  await loadTable(lab, FRUIT);
  await button(lab, "Leave").click();
  expect(await shown(lab)).toMatchObject({ dataset: "moons", epoch: 11 });
  await more(lab, "Recent work…");
  await expect(lab.getByRole("button", { name: /^Your table/ })).toHaveCount(1);
});

test("a large network's last change is saved even as the page closes", async ({ lab }) => {
  await modelOf(lab, { layers: [256, 256, 256, 256], points: 20 }, 2);
  await saved(lab);
  await call(lab, "trainTo", 3);
  await lab.reload();
  await lab.evaluate(() => unspiral.ready);
  expect((await call(lab, "status")).epoch).toBe(3);
});

test("a project that is slow to read gives way to a later one, and to a change of theme", async ({ lab }) => {
  const found = await lab.evaluate(async () => {
    const small = await unspiral.export("project");
    unspiral.configure({ layers: Array(8).fill(256) });
    const large = await unspiral.export("project");
    await Promise.all([unspiral.open(large), unspiral.open(small)]);
    const { layers } = unspiral.settings();
    await Promise.all([unspiral.open(large), unspiral.setView({ theme: "dark" })]);
    return [layers, unspiral.settings().layers.length, unspiral.view().theme];
  });
  expect(found).toEqual([[8, 8], 8, "dark"]);
});
