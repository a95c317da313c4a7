import axe from "axe-core";
import {
  button,
  call,
  canvas,
  decodeGif,
  downloaded,
  expect,
  fixture,
  inside,
  slider,
  test,
  visit,
} from "../support/lab.js";

/** Shows each view of the page in turn. */
async function* views(page, site) {
  const press = async (id) => {
    await page.locator(id).evaluate((element) => element.click());
    await call(page, "drawn");
    return id;
  };
  const leave = () => page.keyboard.press("Escape");
  await call(page, "trainTo", 100);
  yield "the first screen";
  await page.evaluate(() =>
    document.querySelectorAll(".settings details").forEach((part) => void part.toggleAttribute("open", true)),
  );
  yield await press("#brush");
  yield await press("[name=look][value=hidden]");
  yield await press("[name=look][value=timeline]");
  await press("[name=look][value=network]");
  yield await press("#inspect");
  for (const enlarged of [null, "input", "timeline", "network"]) {
    for (const tab of enlarged === "timeline"
      ? ["network"]
      : ["layers", "computation", "regions", "confusion", "parameters", "landscape", "signals"]) {
      await call(page, "setView", { tab, enlarged });
      await call(page, "drawn");
      yield `${tab}, with ${enlarged} enlarged`;
    }
  }
  await call(page, "setView", { enlarged: null });
  await call(page, "configure", { dataset: "digits" });
  await call(page, "setView", { projection: "tour" });
  yield await press("[name=look][value=hidden]");
  await press("[name=look][value=input]");
  yield await press("#pad");
  await call(page, "configure", { dataset: "penguins" });
  yield await press("#more summary");
  await press("#more summary");
  for (const [opener, tab] of [
    ["#export-more", "#tab-files"],
    ["#share", "#tab-embed"],
    ["#recent"],
    ["#help"],
    ["#lessons"],
  ]) {
    yield await press(opener);
    if (tab) yield await press(tab);
    await leave();
  }
  await page.setInputFiles("#file", fixture("tables/fruit.csv"));
  await expect(button(page, "Use this table")).toBeEnabled();
  yield "the table's preview";
  await leave();
  yield await press("#compare-toggle");
  await page.locator("#compare-epochs").fill("3");
  await page.keyboard.press("Enter");
  for (const study of ["seeds", "sweep", "map"]) {
    await press(`#tab-${study}`);
    await press(`#${study}-run`);
    await expect(page.locator(`#${study}-run`)).toBeEnabled();
    yield study;
  }
  await page.goto(`${site}#lesson=xor-by-hand/1`);
  await expect(page.locator("#lesson table")).toBeVisible();
  yield "a lesson";
  await page.goto(`${site}#lesson=challenge-small`);
  await expect(page.locator("#goal li")).toHaveCount(2);
  yield "a challenge";
  await press("#lesson-hand-in");
  await page.locator("#handIn-name").fill("Ada");
  yield "a hand-in";
  const link = await page.locator("#handIn-link").inputValue();
  await leave();
  yield await press("#lessons-hand-out");
  await leave();
  await press("#lessons-mark");
  await page.locator("#mark-links").fill(`${link} ${link.slice(0, -9)}`);
  await press("#mark-start");
  await expect(page.locator("#mark-rows tr")).toHaveCount(2);
  yield "the marks";
  await leave();
  await press("#lessons-edit");
  yield await press("#editor summary");
  await press("#editor-close");
  await page.goto(`${site}#lesson=xor-by-hand/1`);
  await expect(page.locator("#lesson table")).toBeVisible();
  yield await press("#presenter");
  await press("#presenter");
  await page.goto(`${site}#rate=0`);
  yield "a message";
  await page.goto(`${site}#embed=input,hidden,timeline&controls=train,layers,export`);
  yield "an embed";
}

/** The visible controls and plots that have no line of explanation. */
function unexplained() {
  const parts = [...document.querySelectorAll("button, input, select, summary, textarea, a, canvas")];
  return parts
    .filter((part) => part.checkVisibility() && !part.closest("[title], [data-help]"))
    .map((part) => part.outerHTML);
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing, and every control is explained, in the ${colorScheme} theme`, async ({
    lab,
    site,
  }) => {
    test.slow();
    await lab.emulateMedia({ colorScheme });
    await lab.evaluate(axe.source);
    for await (const view of views(lab, site)) {
      // An embed is part of another page, which has the main heading.
      const rules = { "page-has-heading-one": { enabled: view !== "an embed" } };
      const { violations } = await lab.evaluate((rules) => axe.run({ rules }), rules);
      expect
        .soft(
          violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target}`)),
          view,
        )
        .toEqual([]);
      expect.soft(await lab.evaluate(unexplained), view).toEqual([]);
    }
    expect((await call(lab, "view")).theme).toBe(colorScheme);
  });
}

/** From now on, notes each text that the browser draws over the edge of its canvas. */
function watchCanvasText() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.clipped = new Set();
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const ink = this.measureText(text);
    const corners = [
      { x: x - ink.actualBoundingBoxLeft, y: y - ink.actualBoundingBoxAscent },
      { x: x + ink.actualBoundingBoxRight, y: y + ink.actualBoundingBoxDescent },
    ].map((corner) => this.getTransform().transformPoint(corner));
    const { width, height, dataset } = this.canvas;
    if (corners.some(({ x, y }) => x < -1 || y < -1 || x > width + 1 || y > height + 1))
      clipped.add(`${dataset.panel ?? this.canvas.id} clips "${text}"`);
    fillText.call(this, text, x, y);
  };
}

/** Sideways scrolling, and controls that are cut off, spill out of their card or lie on each other. */
function layoutFaults() {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  faults.push(...clipped);
  clipped.clear();
  const name = (part) => part.id || part.textContent.trim().slice(0, 30) || part.outerHTML.slice(0, 60);
  for (const holder of document.querySelectorAll(
    ".bar, .run, .lesson, .editor > header, .editor > .stack, .editor > footer, .settings, .card, dialog[open]",
  )) {
    const outer = holder.getBoundingClientRect();
    const parts = [
      ...holder.querySelectorAll("button, select, .chip, .field > *, h2, .picture, .sheet, .epoch"),
    ].filter((part) => part.checkVisibility({ opacityProperty: true }) && !part.closest(".menu-items"));
    for (const [index, part] of parts.entries()) {
      const box = part.getBoundingClientRect();
      if (box.left < outer.left - 1 || box.right > outer.right + 1) faults.push(`${name(part)} spills out`);
      if (part.matches("button:not(#editor-steps *), .chip") && part.scrollWidth > part.clientWidth + 1)
        faults.push(`${name(part)} is cut off`);
      for (const other of parts
        .slice(0, index)
        .filter((other) => !other.contains(part) && !holder.matches("dialog"))) {
        const { left, right, top, bottom } = other.getBoundingClientRect();
        if (
          Math.min(right, box.right) - Math.max(left, box.left) > 2 &&
          Math.min(bottom, box.bottom) - Math.max(top, box.top) > 2
        )
          faults.push(`${name(part)} lies on ${name(other)}`);
      }
    }
  }
  return faults;
}

for (const [width, height, hasTouch] of [
  [1440, 900, false],
  [1280, 720, false],
  [820, 1180, true],
  [390, 844, true],
  [844, 390, true],
]) {
  test.describe(`at ${width} by ${height}`, () => {
    test.use({ viewport: { width, height }, hasTouch });
    test("Train and a plot are in sight, and nothing overlaps, is clipped or scrolls sideways", async ({
      lab,
      site,
    }) => {
      for (const part of [button(lab, "Train"), canvas(lab, "input")])
        await expect(part).toBeInViewport({ ratio: 1 });
      await lab.evaluate(watchCanvasText);
      for await (const view of views(lab, site))
        expect.soft(await lab.evaluate(layoutFaults), view).toEqual([]);
    });
  });
}

async function expectFlowDone(page, exportGif) {
  expect((await call(page, "settings")).layers[0]).toBeGreaterThan(8);
  await expect.poll(() => call(page, "status")).toMatchObject({ epoch: 12, running: false });
  expect(decodeGif(await downloaded(page, exportGif)).frames).toHaveLength(13);
}

test("the main flow, by keyboard alone", async ({ page, site }) => {
  await visit(page, `${site}#stopAt=12`);
  const reach = async (control, key) => {
    for (
      let presses = 0;
      !(await control.evaluate((element) => element === document.activeElement));
      presses++
    ) {
      expect(presses).toBeLessThan(40);
      await page.keyboard.press(key);
    }
  };
  await reach(slider(page, "Layer 1 width"), "Tab");
  await expect(page.locator("#explanation")).toContainText("units in this hidden layer");
  await page.keyboard.press("ArrowRight");
  await reach(button(page, "Train"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await reach(button(page, "Export GIF"), "Tab");
  await expectFlowDone(page, () => page.keyboard.press("Enter"));
  await expect(page.locator("#announcement")).toContainText(/epoch 12.*accuracy is/);
});

test("shortcuts, points and the brush work by keyboard", async ({ lab }) => {
  await lab.keyboard.press("s");
  await expect(lab.locator("#epoch")).toHaveText("3,001");
  await lab.keyboard.press("Space");
  await expect(button(lab, "Pause")).toBeVisible();
  await lab.keyboard.press("r");
  await canvas(lab, "input").press("ArrowRight");
  await expect(lab.locator("#announcement")).toContainText("Training point 1");
  await lab.getByRole("checkbox", { name: "Brush" }).press("Space");
  await call(lab, "drawn");
  for (const key of ["ArrowUp", "Enter"]) await lab.locator("#brush-surface").press(key);
  await expect(lab.locator("#dataset-name")).toHaveText("Spiral, painted");
  await lab.keyboard.press("p");
  await expect(canvas(lab, "network")).toBeHidden();
});

test("with reduced motion, the morph shows only the real pictures", async ({ lab }) => {
  await lab.emulateMedia({ reducedMotion: "reduce" });
  await inside(lab, "Layer by layer");
  await button(lab, "Play morph").click();
  await lab.waitForTimeout(1000);
  expect(Number.isInteger((await call(lab, "view")).position)).toBe(true);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  test("the main flow, by touch, on targets of 44 pixels", async ({ page, site, context }) => {
    await visit(page, `${site}#stopAt=12`);
    const { x, y, width, height } = await slider(page, "Layer 1 width").boundingBox();
    const touches = await context.newCDPSession(page);
    for (const [type, share] of [["touchStart", 0.3], ["touchMove", 0.4], ["touchMove", 0.5], ["touchEnd"]]) {
      await touches.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: share ? [{ x: x + share * width, y: y + height / 2 }] : [],
      });
    }
    await expect(canvas(page, "input")).toBeInViewport({ ratio: 1 });
    await button(page, "Train").tap();
    await expectFlowDone(page, () => button(page, "Export GIF").tap());
    const small = (parts) =>
      parts
        .filter((part) => part.checkVisibility() && Math.min(part.offsetWidth, part.offsetHeight) < 44)
        .map((part) => part.outerHTML);
    expect(
      await page.locator("button, select, summary, .chip, .unseen, .switch, [type=text]").evaluateAll(small),
    ).toEqual([]);
  });
});
