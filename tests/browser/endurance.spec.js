import { chromium } from "@playwright/test";
import { launchOptions } from "../support/browser.js";
import { call, expect, exported, hashOf, modelOf, saved, test, visit } from "../support/lab.js";

const [ACTIONS, SEED] = [Number(process.env.MONKEY_ACTIONS || 700), Number(process.env.MONKEY_SEED || 1)];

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
        "button, input, select, textarea:not([readonly]), summary, canvas[data-panel], #brush-surface",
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
    } else if (part.matches("textarea")) {
      const own = document.getElementById("handIn-link").value;
      part.value = pick(["{loss} $x^{2}$", "{lose}", "- *a*\n> $\\frac{", "http://a#handin=x", own, own]);
      fire(part, "input", "change");
    } else {
      part.click();
    }
    if (random() < 0.1) document.getElementById(pick(["undo", "redo", "train", "step"])).click();
    if (random() < 0.1) document.querySelector("dialog[open]")?.close();
    if (random() < 0.03)
      Object.defineProperty(document, "hidden", { value: random() < 0.5, configurable: true });
    const table = () => new Blob([pick(["a,b,c\n1,2,x\n2,1,y\n3,3,x", "a,b\n1.5,2.5\n2.5,1.25\n3,7"])]);
    // A lesson's step may refuse either.
    if (random() < 0.01) await unspiral.loadTable(table()).catch(() => {});
    if (random() < 0.02) {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([await unspiral.export("onnx")], "own.onnx"));
      document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }
    await new Promise((resolve) => setTimeout(resolve, random() * 30));
  }
}

const from = (hash) => (page, site) => page.goto(`${site}#${hash}`);
const pressing =
  (...ids) =>
  (page) =>
    page.evaluate((ids) => ids.map((id) => document.getElementById(id).click()), ids);
/** Where each round begins, as a monkey would seldom get there by itself. */
const STARTS = [
  pressing(),
  from("dataset=digits&layers=8&batch=64&stopAt=5"),
  pressing("lessons-write", "editor-add"),
  pressing("editor-preview"),
  from("lesson=challenge-xor"),
  from("dataset=wave&layers=6&tab=landscape"),
  from("dataset=moons&target=input&layers=4,1,4&compare=sweep"),
];

test("a monkey raises no error, and ends in a state that replays exactly", async ({ lab, browser, site }) => {
  test.setTimeout(60_000 + 300 * ACTIONS);
  const rounds = Math.ceil(ACTIONS / 50);
  let loads = 0;
  lab.on("load", () => loads++);
  const sizes = [
    [390, 844],
    [1280, 720],
    [820, 1180],
    [1440, 900],
  ];
  for (let round = 0; round < rounds; round++) {
    const [width, height] = sizes[round % sizes.length];
    await lab.setViewportSize({ width, height });
    await STARTS[round % STARTS.length](lab, site);
    await lab.evaluate(monkey, [1000 * SEED + round, 50]);
    await lab.reload();
    await expect(lab.locator("#app")).toBeVisible();
    await expect(lab.locator("#message")).not.toContainText(/stopped because|could not be opened/);
  }
  const { epoch } = await call(lab, "trainTo", Math.min(200, (await call(lab, "status")).epoch + 5));
  const project = JSON.parse(await exported(lab, "project"));
  // Without its stored state, the project has to be replayed from the start.
  project.run = { ...project.run, state: undefined, crc32: null, epoch };
  const fresh = await visit(await browser.newPage(), site);
  await fresh.evaluate((text) => unspiral.open(new Blob([text])), JSON.stringify(project));
  expect(hashOf(await call(fresh, "model"))).toBe(hashOf(await call(lab, "model")));
  // Any other load is a restart after a crash.
  expect(loads).toBe(rounds);
  await fresh.close();
});

test("after running out of memory, the page says so and restores the saved work", async ({ site }) => {
  const browser = await chromium.launch({
    ...launchOptions,
    args: [...launchOptions.args, "--js-flags=--wasm-max-mem-pages=400"],
  });
  const page = await visit(await browser.newPage(), site);
  const work = await modelOf(page, { dataset: "moons" }, 77);
  await saved(page);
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
  await saved(page);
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
