import { button, canvas, decodeGif, downloaded, drag, expect, slider, test } from "../support/lab.js";
import { examplesIn, ROOT } from "../support/manual.js";

const [ARTICLE, SLIDES] = examplesIn("docs/embedding.md", "html");
const SCRIPT = '<!doctype html><script src="unspiral.js"></script>';

/** Opens a page of someone else's, which has only the one script and reveal.js beside it. */
async function host(page, site, body) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.route(`${site}post/**`, (route) => {
    const file = route.request().url().split("post/")[1];
    if (file === "") return route.fulfill({ body, contentType: "text/html" });
    const path = file === "unspiral.js" ? `dist/${file}` : `tests/node_modules/${file}`;
    return route.fulfill({ path: new URL(path, ROOT).pathname });
  });
  await page.goto(`${site}post/`);
  return { labs: page.locator("unspiral-lab"), faults };
}

const ask = (lab, name, ...values) =>
  lab.evaluate((element, [name, values]) => element.lab[name](...values), [name, values]);
const shownEpoch = async (lab) => Number((await lab.locator("#epoch").textContent()).replace(",", ""));

/** The width of a plot's coloured square, in CSS pixels. */
const plotWidth = (picture) =>
  picture.evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 12, canvas.width, 1);
    const painted = Array.from({ length: canvas.width }, (_, x) => data[4 * x + 3] > 0);
    return painted.filter(Boolean).length / devicePixelRatio;
  });

test("the manual's article shows two large plots and one slider, which retrains", async ({ page, site }) => {
  const { labs, faults } = await host(page, site, ARTICLE);
  await ask(labs, "drawn");
  for (const panel of ["input", "hidden"])
    expect(await plotWidth(canvas(labs, panel))).toBeGreaterThanOrEqual(300);
  await expect(labs.locator("button:visible, select:visible, h1:visible, a:visible")).toHaveCount(0);
  await expect(labs.getByRole("slider")).toHaveCount(1);
  expect((await ask(labs, "status")).testAccuracy).toBeGreaterThan(0.95);
  await slider(labs, "Layer 1 width").press("ArrowLeft");
  await expect(canvas(labs, "input")).toHaveAttribute("aria-label", /2-2-1/);
  expect((await ask(labs, "trainTo", 1000)).testAccuracy).toBeLessThan(0.95);
  expect(faults).toEqual([]);
});

test("in the manual's slides, it plays only while shown, follows their scale and shares the keys", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  const { labs, faults } = await host(page, site, SLIDES);
  await expect(labs.locator("#train")).toHaveText("Pause");
  await page.waitForTimeout(500);
  expect(await shownEpoch(labs)).toBeLessThan(3);
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => shownEpoch(labs)).toBeGreaterThan(10);
  await button(labs, "Pause").click();
  await slider(labs, "Epoch shown").press("Home");
  await slider(labs, "Epoch shown").press("ArrowRight");
  await expect(labs.locator("#epoch")).toHaveText("1");
  const slide = () => page.evaluate(() => Reveal.getIndices().h);
  expect(await slide()).toBe(1);

  const plot = canvas(labs, "input");
  const box = await plot.boundingBox();
  expect(await plot.evaluate((canvas) => canvas.width)).toBeCloseTo(box.width, -2);
  // Only pointing that is scaled as the slide is finds a point so far to the right.
  await drag(page, plot, [0.75, 0.2], [0.95, 0.7]);
  await page.mouse.move(box.x + 0.9 * box.width, box.y + 0.45 * box.height);
  const tooltip = await labs.locator("#tooltip").boundingBox();
  expect(Math.abs(tooltip.x - (box.x + 0.9 * box.width))).toBeLessThan(40);
  await button(labs, "Train").press("PageUp");
  await expect.poll(slide).toBe(0);
  expect(faults).toEqual([]);
});

test("ten share one module, sleep out of view, and leave the page alone", async ({ page, site }) => {
  await page.addInitScript(() => {
    window.counts = {};
    for (const [owner, name] of [
      [WebAssembly, "compileStreaming"],
      [window, "requestAnimationFrame"],
      [history, "replaceState"],
      [history, "pushState"],
      [indexedDB, "open"],
      [Storage.prototype, "setItem"],
    ]) {
      const original = owner[name];
      owner[name] = function (...values) {
        counts[name] = (counts[name] ?? 0) + 1;
        return original.apply(this, values);
      };
    }
  });
  const ten = '<unspiral-lab link="stopAt=0" autoplay></unspiral-lab>'.repeat(10);
  const { labs, faults } = await host(
    page,
    site,
    `${SCRIPT}${ten}<p id="end" style="height: 2000px">The end</p>`,
  );
  await expect.poll(() => shownEpoch(labs.first())).toBeGreaterThan(20);
  expect(await shownEpoch(labs.last())).toBeLessThan(3);
  await button(labs.first(), "Pause").click();
  await button(labs.first(), "Step").press("r");
  expect(await shownEpoch(labs.first())).toBeGreaterThan(20);
  await labs.last().scrollIntoViewIfNeeded();
  await expect.poll(() => shownEpoch(labs.last())).toBeGreaterThan(20);

  await page.locator("#end").click({ position: { x: 5, y: 1900 } });
  const framesIn = (wait) =>
    page.evaluate(async (wait) => {
      const before = counts.requestAnimationFrame;
      await new Promise((resolve) => setTimeout(resolve, wait));
      return counts.requestAnimationFrame - before;
    }, wait);
  await expect.poll(() => framesIn(500)).toBe(0);
  const { requestAnimationFrame, ...others } = await page.evaluate(() => counts);
  expect([others, requestAnimationFrame > 20, faults]).toEqual([{ compileStreaming: 1 }, true, []]);
});

test("its styles and the page's do not meet", async ({ page, site }) => {
  const body = `${SCRIPT}<button>Own</button><unspiral-lab controls="train,layers"></unspiral-lab>`;
  const { labs } = await host(page, site, body);
  const looks = (root) =>
    [...(root.shadowRoot ?? root).querySelectorAll("button, h2, input")].map((part) => {
      const { font, color, letterSpacing, textTransform, direction, borderRadius, height } =
        getComputedStyle(part);
      return [font, color, letterSpacing, textTransform, direction, borderRadius, height].join();
    });
  await ask(labs, "drawn");
  const before = await labs.evaluate(looks);
  expect(await button(page, "Own").evaluate((own) => getComputedStyle(own).borderRadius)).toBe("0px");
  const content = `* { color: red !important; font: 30px serif !important; letter-spacing: 3px; text-transform: uppercase;
    direction: rtl; --ink: green; --control: 90px }`;
  await page.addStyleTag({ content });
  expect(await labs.evaluate(looks)).toEqual(before);
});

test("any view and any single control can be chosen, a wrong name is explained, and a GIF comes out", async ({
  page,
  site,
}) => {
  const { labs } = await host(
    page,
    site,
    `${SCRIPT}<unspiral-lab link="epoch=5" panels="layers confusion" controls="rate,export"></unspiral-lab>`,
  );
  await ask(labs, "drawn");
  const shown = () =>
    labs.locator("canvas[data-panel]:visible").evaluateAll((all) => all.map((one) => one.dataset.panel));
  expect(await shown()).toEqual(["layers", "confusion"]);
  await expect(labs.locator("input:visible")).toHaveCount(1);
  await slider(labs, "Learning rate").press("ArrowRight");
  expect((await ask(labs, "settings")).rate).toBe(0.005);
  await ask(labs, "drawn");
  expect(decodeGif(await downloaded(page, () => button(labs, "Export GIF").click())).frames).toHaveLength(6);
  await labs.evaluate((element) => element.setAttribute("controls", "rat"));
  await expect(labs.getByRole("alert")).toContainText('controls names "rat"');
  await labs.evaluate((element) => element.setAttribute("controls", ""));
  await labs.evaluate((element) => element.setAttribute("panels", "timeline"));
  await expect.poll(shown).toEqual(["curves"]);
});

test("Share gives the element and an iframe with the same parts", async ({ lab, context, site }) => {
  await button(lab, "Share").click();
  await lab.getByRole("tab", { name: "Embed" }).click();
  await lab.getByRole("checkbox", { name: "Speed" }).check();
  const snippets = await Promise.all(
    ["Element", "Snippet"].map((name) => lab.getByRole("textbox", { name }).inputValue()),
  );
  const page = await context.newPage();
  await page.route(`${site}post`, (route) =>
    route.fulfill({
      body: `<!doctype html><body style="width: 704px">${snippets.join("")}`,
      contentType: "text/html",
    }),
  );
  await page.goto(`${site}post`);
  for (const part of [page.locator("unspiral-lab"), page.frameLocator("iframe")]) {
    await part.getByRole("combobox", { name: "Speed" }).scrollIntoViewIfNeeded();
    await expect(canvas(part, "input")).toHaveAttribute("aria-label", /epoch 3,000:/);
    await expect.poll(() => plotWidth(canvas(part, "input"))).toBeGreaterThanOrEqual(300);
  }
});

test("in a frame that is too low for its parts, the plots stay legible and it scrolls", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 844, height: 390 });
  await page.goto(`${site}#embed=input,hidden,timeline&controls=train,layers&epoch=10`);
  await expect.poll(() => plotWidth(canvas(page, "input"))).toBeGreaterThanOrEqual(120);
  await canvas(page, "curves").scrollIntoViewIfNeeded();
  await expect(canvas(page, "curves")).toBeInViewport({ ratio: 0.9 });
});
