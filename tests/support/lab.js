import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { GifReader } from "omggif";

export { expect };

export const test = base.extend({
  /** The address of the product's own server, on a free port. */
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = spawn(process.execPath, [new URL("../../bin/serve.js", import.meta.url).pathname], {
        env: { PORT: "0" },
      });
      const [line] = await once(server.stdout, "data");
      await use(String(line).match(/http\S+/)[0]);
      server.kill();
    },
    { scope: "worker" },
  ],
  /** The open page. Any uncaught error, breach of the page's policy or request to another origin, fails the test. */
  lab: async ({ page, site }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().includes(site.slice(0, -1)) || faults.push(request.url()));
    page.on(
      "console",
      (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
    );
    await use(await visit(page, site));
    expect(faults).toEqual([]);
  },
});

/** Calls window.unspiral. */
export const call = (page, name, ...values) =>
  page.evaluate(([name, values]) => unspiral[name](...values), [name, values]);

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const canvas = (page, panel) => page.locator(`canvas[data-panel=${panel}]`);

/** The model of a fresh run. It replaces the page's own. */
export async function modelOf(page, settings, epoch) {
  await call(page, "configure", settings);
  await call(page, "trainTo", epoch);
  return call(page, "model");
}

/** Drags with the mouse between two places, given as shares of the element's size. */
export async function drag(page, element, from, to) {
  const box = await element.boundingBox();
  const at = ([across, down = 0.5]) => [box.x + across * box.width, box.y + down * box.height];
  await page.mouse.move(...at(from));
  await page.mouse.down();
  await page.mouse.move(...at(to), { steps: 8 });
  await page.mouse.up();
}

/** A panel's pixels, once it has been refined. */
export async function pictureOf(page, panel) {
  await call(page, "drawn");
  await page.waitForTimeout(300);
  await call(page, "drawn");
  return canvas(page, panel).evaluate((canvas) => canvas.toDataURL());
}

export async function downloaded(page, trigger) {
  const [download] = await Promise.all([page.waitForEvent("download", { timeout: 40_000 }), trigger()]);
  return readFile(await download.path());
}

/** Of the weights shown, as single-precision bytes. */
export function hashOf({ layers }) {
  const values = new Float32Array(layers.flatMap(({ weights, biases }) => [...weights.flat(), ...biases]));
  return createHash("sha256").update(values).digest("hex");
}

export const fixture = (name) => new URL(`../fixtures/${name}`, import.meta.url).pathname;

/** Opens an address, and waits for the lab. */
export async function visit(page, address) {
  await page.goto(address);
  await page.evaluate(() => unspiral.ready);
  return page;
}

export function loadTable(page, text, options) {
  return page.evaluate(([text, options]) => unspiral.loadTable(new Blob([text]), options), [text, options]);
}

export async function exported(page, kind, options) {
  const encoded = async ([kind, options]) => {
    const reader = new FileReader();
    reader.readAsDataURL(await unspiral.export(kind, options));
    await new Promise((resolve) => reader.addEventListener("load", resolve));
    return reader.result.split(",").at(-1);
  };
  return Buffer.from(await page.evaluate(encoded, [kind, options]), "base64");
}

/** Decodes with omggif, which shares no code with the encoder. */
export function decodeGif(bytes) {
  const reader = new GifReader(bytes);
  const pixels = new Uint8Array(4 * reader.width * reader.height);
  const frames = Array.from({ length: reader.numFrames() }, (_, index) => {
    reader.decodeAndBlitFrameRGBA(index, pixels);
    return { ...reader.frameInfo(index), pixels: pixels.slice() };
  });
  return { width: reader.width, height: reader.height, loops: reader.loopCount(), frames };
}

/** The mean difference of two pictures' channels, out of 255. */
export function difference(a, b) {
  return a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0) / a.length;
}

/** Presses a button in the More menu. */
export async function more(page, name) {
  await page.getByText("More", { exact: true }).click();
  await button(page, name).click();
}

/** Moves a slider by keyboard until it reads `text`. */
export async function slideTo(page, name, text) {
  const control = slider(page, name);
  const key =
    Number(await control.getAttribute("aria-valuetext")) < Number(text) ? "ArrowRight" : "ArrowLeft";
  for (let presses = 0; presses < 40 && (await control.getAttribute("aria-valuetext")) !== text; presses++)
    await control.press(key);
  await expect(control).toHaveAttribute("aria-valuetext", text);
}

/** Shows one of the views inside the network. */
export function inside(page, label) {
  return page.getByRole("combobox", { name: "Inside the network" }).selectOption({ label });
}

export async function chooseDataset(page, name) {
  await page.locator("#dataset-picker summary").click();
  await page.getByRole("radio", { name }).click();
}

/** Unfolds the training settings. */
export async function openTraining(page) {
  if ((await page.locator("#training").getAttribute("open")) === null)
    await page.locator("#training-summary").click();
}

/** Runs in the page. It gives the titles of this tab's entries in the browser's storage. */
export async function storedTitles() {
  const result = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const works = await result(
    (await result(indexedDB.open("unspiral"))).transaction("works").objectStore("works").getAll(),
  );
  return works.filter(({ id }) => id.startsWith(history.state.tab)).map(({ title }) => title);
}

/** Waits until autosave has stored the epoch that is shown. */
export async function saved(page) {
  const epoch = new RegExp(`epoch ${(await call(page, "status")).epoch.toLocaleString("en")}\\b`);
  await expect
    .poll(() => page.evaluate(storedTitles), { timeout: 15_000 })
    .toContainEqual(expect.stringMatching(epoch));
}
