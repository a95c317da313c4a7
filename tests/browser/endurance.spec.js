import { chromium } from "@playwright/test";
import { launchOptions } from "../support/browser.js";
import { call, expect, exported, hashOf, modelOf, test, visit } from "../support/lab.js";

const [ACTIONS, SEED] = [Number(process.env.MONKEY_ACTIONS || 400), Number(process.env.MONKEY_SEED || 1)];

/** Runs in the page: works whatever controls are shown, with no pause for what they start. */
async function monkey([seed, actions]) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const fire = (part, ...types) =>
    types.map((type) => part.dispatchEvent(new Event(type, { bubbles: true })));
  // These open windows, fetch from the user or draw seeds of their own.
  const SKIPPED = "a, [data-open-file], [data-copy], [aria-label^='New '], :disabled";
  Element.prototype.setPointerCapture = HTMLAnchorElement.prototype.click = () => {};
  for (let count = 0; count < actions; count++) {
    const parts = [
      ...(document.querySelector("dialog[open]") ?? document).querySelectorAll(
        "button, input, select, summary, canvas[data-panel], #brush-surface",
      ),
    ];
    const part = pick(parts.filter((part) => part.checkVisibility() && !part.matches(SKIPPED)));
    if (part.matches("canvas, #brush-surface")) {
      const { left, top, width, height } = part.getBoundingClientRect();
      for (const type of ["pointermove", "pointerdown", "pointermove", "pointerup", "lostpointercapture"]) {
        part.dispatchEvent(
          new PointerEvent(type, {
            bubbles: true,
            clientX: left + random() * width,
            clientY: top + random() * height,
          }),
        );
      }
    } else if (part.matches("select")) {
      part.selectedIndex = Math.floor(random() * part.length);
      fire(part, "input", "change");
    } else if (part.matches("[type=range]")) {
      part.value = Number(part.min) + random() ** 3 * (part.max - part.min);
      fire(part, "input", "change");
    } else if (part.matches("[type=text]")) {
      part.value = pick(["0", "1", "3", "7", "40", "-2", "0.5", "", "1e99"]);
      fire(part, "input", "change");
    } else {
      part.click();
    }
    if (random() < 0.1) document.getElementById(pick(["undo", "redo", "train", "step"])).click();
    if (random() < 0.1) document.querySelector("dialog[open]")?.close();
    if (random() < 0.03)
      Object.defineProperty(document, "hidden", { value: random() < 0.5, configurable: true });
    if (random() < 0.01)
      await unspiral.loadTable(
        new Blob([pick(["a,b,c\n1,2,x\n2,1,y\n3,3,x", "a,b\n1.5,2.5\n2.5,1.25\n3,7"])]),
      );
    await new Promise((resolve) => setTimeout(resolve, random() * 30));
  }
}

test("a monkey raises no error, and ends in a state that replays exactly", async ({ lab, browser, site }) => {
  test.setTimeout(60_000 + 300 * ACTIONS);
  let loads = 0;
  lab.on("load", () => loads++);
  const sizes = [
    [390, 844],
    [1280, 720],
    [820, 1180],
    [1440, 900],
  ];
  for (let round = 0; round < ACTIONS / 50; round++) {
    const [width, height] = sizes[round % sizes.length];
    await lab.setViewportSize({ width, height });
    await lab.evaluate(monkey, [1000 * SEED + round, 50]);
  }
  const { epoch } = await call(lab, "trainTo", Math.min(200, (await call(lab, "status")).epoch + 5));
  const project = JSON.parse(await exported(lab, "project"));
  // Without its stored state, the project has to be replayed from the start.
  project.run = { ...project.run, state: undefined, crc32: null, epoch };
  const fresh = await visit(await browser.newPage(), site);
  await fresh.evaluate((text) => unspiral.open(new Blob([text])), JSON.stringify(project));
  expect(hashOf(await call(fresh, "model"))).toBe(hashOf(await call(lab, "model")));
  expect(loads).toBe(0);
  await fresh.close();
});

test("after running out of memory, the page says so and restores the saved work", async ({ site }) => {
  const browser = await chromium.launch({
    ...launchOptions,
    args: [...launchOptions.args, "--js-flags=--wasm-max-mem-pages=400"],
  });
  const page = await visit(await browser.newPage(), site);
  const work = await modelOf(page, { dataset: "moons" }, 77);
  await page.waitForTimeout(600);
  const reloaded = page.waitForEvent("load");
  await page
    .evaluate(() => {
      unspiral.configure({ layers: Array(8).fill(256) });
      unspiral.trainTo(50);
    })
    .catch(() => {});
  await reloaded;
  await expect(page.locator("#message")).toContainText("ran out of memory");
  expect(await call(page, "model")).toEqual(work);
  await browser.close();
});

test("after a panic, the page quotes it and restores the saved work", async ({ page, site }) => {
  const work = await modelOf(await visit(page, site), { dataset: "circles" }, 55);
  await page.waitForTimeout(600);
  const reloaded = page.waitForEvent("load");
  // The app counts on random numbers, which no browser refuses.
  await page.evaluate(() => {
    crypto.getRandomValues = () => {
      throw new Error("No entropy.");
    };
    setTimeout(() => document.querySelector('[data-fields~="seed"] button').click());
  });
  await reloaded;
  await expect(page.locator("#message")).toContainText(/fault of its own \(panicked at .*app\.rs/);
  expect(await call(page, "model")).toEqual(work);
});
