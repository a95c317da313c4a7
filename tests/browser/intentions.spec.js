import {
  button,
  call,
  canvas,
  chooseDataset,
  expect,
  openTraining,
  slider,
  test,
  visit,
} from "../support/lab.js";

const weightBox = (page) => page.getByLabel("Weight", { exact: true });
const firstLayer = async (page) => (await call(page, "model")).layers[0].weights;

test("a typed weight goes to the weight that it was typed for", async ({ lab }) => {
  const before = await firstLayer(lab);
  await call(lab, "setView", { weight: [1, 1, 1] });
  await weightBox(lab).fill("7");
  // Some line of the diagram, wherever the layout has put them.
  const { x, y, width, height } = await canvas(lab, "network").boundingBox();
  for (let down = 0.3; String((await call(lab, "view")).weight) === "1,1,1" && down < 0.7; down += 0.01)
    await lab.mouse.click(x + width / 2, y + down * height);
  const [layer, unit, input] = (await call(lab, "view")).weight;
  expect(layer).toBe(2);
  expect((await call(lab, "model")).layers[1].weights[unit - 1][input - 1]).not.toBe(7);
  expect(await firstLayer(lab)).toEqual([[7, before[0][1]], ...before.slice(1)]);
});

test("training leaves a box alone while it is typed in, and a printed minus sign counts", async ({ lab }) => {
  await button(lab, "Enlarge the view inside the network").click();
  await button(lab, "Edit a weight").click();
  await button(lab, "Keep training").click();
  await weightBox(lab).fill("−3");
  await lab.waitForTimeout(300);
  await lab.keyboard.type("0");
  await expect(weightBox(lab)).toHaveValue("−30");
  await lab.keyboard.press("Enter");
  await button(lab, "Pause").click();
  expect((await firstLayer(lab))[0][0]).toBeLessThan(-20);
});

test("Ctrl+Z in a text box or a dialog leaves the lab alone", async ({ lab }) => {
  await button(lab, "Add layer").click();
  const seed = lab.getByRole("spinbutton", { name: "Seed", exact: true });
  await seed.pressSequentially("99");
  await lab.keyboard.press("Control+z");
  await expect(seed).not.toHaveValue(/99/);
  await button(lab, "Share").click();
  await button(lab, "Close").press("Control+z");
  expect((await call(lab, "settings")).layers).toHaveLength(3);
  await button(lab, "Close").click();
  await lab.keyboard.press("Control+z");
  expect((await call(lab, "settings")).layers).toHaveLength(2);
});

test("Space trains after a click on a slider or a tile", async ({ lab }) => {
  for (const click of [() => slider(lab, "Layer 1 width").click(), () => chooseDataset(lab, "Circles")]) {
    await click();
    await lab.keyboard.press("Space");
    await expect(button(lab, "Pause")).toBeVisible();
    await lab.keyboard.press("Space");
    await expect(button(lab, "Train")).toBeVisible();
  }
});

test("a message uses the control's label, stays clear of it, and ends with its cause", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const [box, message] = [page.getByRole("spinbutton", { name: "Stop at" }), page.locator("#message")];
  await visit(page, site);
  await openTraining(page);
  await box.evaluate((box) => box.scrollIntoView({ block: "end" }));
  await box.fill("-5");
  await box.press("Enter");
  await expect(message).toContainText("Stop at");
  const [control, notice] = [await box.boundingBox(), await message.boundingBox()];
  expect(notice.y + notice.height <= control.y || notice.y >= control.y + control.height).toBe(true);
  await box.fill("50");
  await box.press("Enter");
  await expect(message).toBeHidden();
});
