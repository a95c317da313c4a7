import { PNG } from "pngjs";
import {
  button,
  call,
  canvas,
  chooseDataset,
  downloaded,
  drag,
  expect,
  exported,
  inside,
  pictureOf,
  slider,
  test,
  visit,
} from "../support/lab.js";
import { lessons, paneOf } from "../support/lessons.js";

/** The pixels of a panel, each as [x, y, red, green, blue], that pass a test. */
async function pixelsOf(page, panel, passes) {
  const { data, width } = PNG.sync.read(Buffer.from((await pictureOf(page, panel)).split(",")[1], "base64"));
  const pixels = Array.from({ length: data.length / 4 }, (_, at) => [
    at % width,
    Math.floor(at / width),
    ...data.subarray(4 * at, 4 * at + 4),
  ]);
  return pixels.filter((pixel) => pixel[5] === 255 && passes(pixel));
}

test("a newcomer meets a sentence, few controls and large plots, and a drag retrains at once", async ({
  lab,
}) => {
  await expect(lab.getByText("Drag a layer’s width")).toBeInViewport();
  const inView = (parts) => parts.filter((part) => part.checkVisibility({ visibilityProperty: true })).length;
  expect(await lab.locator("button, input, select, summary, a").evaluateAll(inView)).toBeLessThanOrEqual(36);
  const shaded = await pixelsOf(lab, "input", ([, , red, , blue]) => Math.abs(red - blue) > 20);
  expect(shaded.at(-1)[1] - shaded[0][1]).toBeGreaterThan(470);
  await drag(lab, slider(lab, "Layer 1 width"), [0.25], [0.5]);
  await expect.poll(() => call(lab, "status")).toMatchObject({ epoch: 3000, testAccuracy: 1 });
  expect((await call(lab, "settings")).layers[0]).toBeGreaterThan(20);
  await button(lab, "Train").click();
  await expect(button(lab, "Keep training")).toBeDisabled();
  // The lab goes back to epoch 0 in the next frame.
  await expect.poll(() => call(lab, "status")).toMatchObject({ running: true, epoch: expect.closeTo(0, -3) });
  await call(lab, "trainTo", 3000);
  await button(lab, "Keep training").click();
  await expect(button(lab, "Pause")).toBeFocused();
  await expect.poll(async () => (await call(lab, "status")).epoch).toBeGreaterThan(3000);
});

test("a stretch that is brushed in one plot is marked in the other, until the data changes", async ({
  lab,
}) => {
  const halos = () =>
    pixelsOf(lab, "hidden", ([, , red, green, blue]) => red === 189 && green === 181 && blue === 239);
  expect(await halos()).toEqual([]);
  // Along the top of the outer, blue arm, which lands right of the boundary and in the upper half.
  await drag(lab, canvas(lab, "input"), [0.4, 0.12], [0.6, 0.12]);
  await lab.mouse.move(0, 0);
  const [marked, { width, height }] = [await halos(), await canvas(lab, "hidden").boundingBox()];
  expect(marked.length).toBeGreaterThan(100);
  expect(marked.filter(([x, y]) => x < 0.6 * width || y > 0.5 * height)).toEqual([]);
  expect((await call(lab, "view")).point).toBeNull();
  await chooseDataset(lab, "Moons");
  expect(await halos()).toEqual([]);
  await canvas(lab, "input").hover({ position: { x: 0.37 * width, y: 0.23 * height } });
  expect((await halos()).length).toBeGreaterThan(20);
});

test("any panel can be enlarged, and a link remembers which", async ({ lab, context }) => {
  for (const [name, panel] of [
    ["input space", "input"],
    ["hidden space", "hidden"],
    ["the view inside the network", "network"],
    ["the timeline", "curves"],
  ]) {
    await button(lab, `Enlarge ${name}`).click();
    const other = await visit(await context.newPage(), await call(lab, "link"));
    expect((await canvas(other, panel).boundingBox()).height).toBeGreaterThan(750);
    await other.close();
  }
  await button(lab, "Enlarge the timeline").click();
  expect((await call(lab, "view")).enlarged).toBeNull();
});

test("the computation plays through its graph, lights the diagram, and keeps its result in sight", async ({
  lab,
}) => {
  await call(lab, "configure", { layers: [40, 40] });
  await inside(lab, "Computation");
  const first = await pictureOf(lab, "network");
  await button(lab, "Play steps").click();
  await expect(canvas(lab, "computation")).toHaveAccessibleName(/x → z₁ → a₁ .* The step shown is a₁/);
  await slider(lab, "Step of the computation").fill("3");
  await expect(button(lab, "Play steps")).toBeVisible();
  expect(await pictureOf(lab, "network")).not.toBe(first);
  await lab.getByRole("combobox", { name: "Columns of the table" }).selectOption("Columns 17–32");
  await expect(lab.locator("[data-text=computation] thead")).toContainText("unit 32");
  await expect(lab.getByRole("columnheader", { name: "z₂" })).toBeInViewport({ ratio: 0.95 });
});

/** What a step's words may mention, and how to find it. */
const MENTIONS = [
  [/Seed/, "[aria-label='New seed']"],
  [/Activation/, "#setting-activation"],
  [/Layer 1/, "[aria-label='Layer 1 width']"],
  [/add more layers/, "#add-layer"],
  [/Grid/, "[data-view=grid]"],
  [/Mistakes/, "[data-view=mistakes]"],
  [/projection/, "#projection"],
  [/Play morph/, "#morph-play"],
  [/Timeline/, "[data-panel=curves]"],
  [/hidden space|in a plot/i, "[data-panel=hidden]"],
  [/input space/i, "[data-panel=input]"],
  [/bars/, "[data-panel=gradients]"],
  [/Layers shown/, "#fold-layers"],
  [/Times folded/, "#folds"],
  [/Load deep/, "#fold-deep"],
  [/Start race/, "#race-start"],
  [/Run sweep/, "#sweep-run"],
  [/Gain/, "#signals-gain"],
  [/Run seeds/, "#seeds-run"],
];

for (const [width, height] of [
  [1280, 720],
  [1366, 650],
]) {
  test(`at ${width} by ${height}, each lesson step features its panel, with all that it mentions in sight`, async ({
    lab,
    site,
  }) => {
    await lab.setViewportSize({ width, height });
    for (const { id, steps } of lessons) {
      for (const [index, step] of steps.entries()) {
        await lab.goto(`${site}#lesson=${id}/${index + 1}`);
        await expect(lab.locator("#lesson .prose")).toContainText(step.try.split("$")[0]);
        const featured = paneOf(step) ?? (step.look ? `.enlarged[data-card=${step.look}]` : "#goal");
        const mentioned = MENTIONS.filter(([words]) => words.test(step.text + step.try)).map(
          ([, selector]) => selector,
        );
        for (const selector of [featured, ...mentioned])
          await expect
            .soft(lab.locator(selector), `${id}/${index + 1}`)
            .toBeInViewport({ ratio: 0.99, timeout: 1000 });
      }
    }
  });
}

test("presenter mode keeps the step's panel and the scores, and obeys a clicker", async ({ lab, site }) => {
  await visit(lab, `${site}#lesson=untwist/1`);
  await lab.keyboard.press("p");
  await slider(lab, "Layer 1 width").press("PageDown");
  await expect(lab).toHaveURL(/untwist\/2/);
  for (const part of [canvas(lab, "layers"), lab.locator("#scores table")])
    await expect(part).toBeInViewport({ ratio: 1 });
  expect((await call(lab, "settings")).layers).toEqual([8, 8]);
  await lab.keyboard.press("PageUp");
  await expect(lab).toHaveURL(/untwist\/1/);
  await lab.goto(`${site}#lesson=folds/3`);
  for (const name of ["Load deep", "New seed"]) await expect(button(lab, name)).toBeInViewport();
  await button(lab, "Leave").click();
  await call(lab, "drawn");
  expect((await canvas(lab, "hidden").boundingBox()).height).toBeGreaterThan(600);
});

test("the dialog makes a figure with the user's title, names and colours, and a PNG goes up to 4,096", async ({
  lab,
}) => {
  await button(lab, "More exports").click();
  await lab.getByRole("combobox", { name: "Format" }).selectOption("svg");
  await lab.getByText("Title, class names and colours").click();
  await lab.getByRole("textbox", { name: "Title" }).fill("Cats & <dogs>");
  await lab.getByLabel("Colour of class 0").fill("#008000");
  await lab.getByRole("textbox", { name: "Name of class 1" }).fill("dogs");
  const svg = String(await downloaded(lab, () => button(lab, "Download").click()));
  for (const part of [">Cats &amp; &lt;dogs&gt;<", ">P(dogs)<", 'fill="#008000"'])
    expect(svg).toContain(part);
  expect(PNG.sync.read(await exported(lab, "png", { size: 4096, bare: true }))).toMatchObject({
    width: 4096,
    height: 2048,
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a swipe up that starts on a slider scrolls, and changes nothing", async ({ lab, context }) => {
    const [touches, before] = [await context.newCDPSession(lab), await call(lab, "link")];
    const swipeUp = async (control) => {
      await control.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await control.boundingBox();
      for (const [step, type] of ["touchStart", ...Array(8).fill("touchMove"), "touchEnd"].entries()) {
        const touchPoints =
          type === "touchEnd" ? [] : [{ x: x + 0.8 * width + step, y: y + height / 2 - 2 * step ** 2 }];
        await touches.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
    };
    await swipeUp(slider(lab, "Layer 2 width"));
    await expect.poll(() => lab.locator(".settings").evaluate((part) => part.scrollTop)).toBeGreaterThan(40);
    await lab.locator("#training").evaluate((part) => part.toggleAttribute("open", true));
    await swipeUp(slider(lab, "Learning rate"));
    await lab.getByRole("radio", { name: "Timeline" }).evaluate((radio) => radio.click());
    await call(lab, "drawn");
    await swipeUp(slider(lab, "Epoch"));
    expect(await call(lab, "link")).toBe(before);
    for (const name of ["Learning rate", "Layer 2 width", "Epoch"]) {
      const link = await call(lab, "link");
      await slider(lab, name).tap();
      await expect.poll(() => call(lab, "link"), name).not.toBe(link);
    }
  });

  test("fields have 16 px text, and held sideways, a slider, the plot and a dialog's main button are in sight", async ({
    lab,
  }) => {
    const sizes = (parts) => [...new Set(parts.map((part) => getComputedStyle(part).fontSize))];
    expect(await lab.locator("select, textarea, [type=text]").evaluateAll(sizes)).toEqual(["16px"]);
    for (const [width, height] of [
      [844, 390],
      [667, 375],
      [360, 560],
    ]) {
      await lab.setViewportSize({ width, height });
      if (width > height)
        for (const part of [slider(lab, "Layer 1 width"), canvas(lab, "input"), lab.locator("#epoch")])
          await expect(part).toBeInViewport({ ratio: 1 });
      for (const [opener, main] of [
        ["#export-more", "Download"],
        ["#share", "Copy link"],
      ]) {
        await lab.locator(opener).evaluate((part) => part.click());
        await expect(button(lab, main)).toBeInViewport({ ratio: 1 });
        await lab.keyboard.press("Escape");
      }
    }
  });
});
