import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { jupyter } from "../support/jupyter.js";
import { button, canvas, decodeGif, expect, slider, test } from "../support/lab.js";
import { examplesIn } from "../support/manual.js";

const [MODEL, TRAINING, RUN, BACK] = examplesIn("docs/notebooks.md", "python");
const COMPARE = `
import numpy as np
hidden = np.maximum(X.values @ lab.weights[0][0].T + lab.weights[0][1], 0)
odds = np.exp(hidden @ lab.weights[1][0].T + lab.weights[1][1])
print("gap", np.abs(odds / odds.sum(1, keepdims=True) - model.predict_proba(X)).max() < 1e-5)
print("same", np.allclose(replay.weights[0][0], run[replay.epoch][0].weight.detach()), replay.epoch)
print("from", unspiral.__file__)`;
const OTHERS = `
layers = unspiral.show(list(zip(model[1].coefs_, model[1].intercepts_)), model[0].transform(X), y, panels="timeline")
states = unspiral.show(network, inputs, labels, checkpoints=[one.state_dict() for one in run[:3]], panels="timeline")
refused = unspiral.show(torch.nn.Sequential(torch.nn.Linear(4, 3), torch.nn.Softplus()), X, y)`;

test("the wheel runs the manual's notebook in JupyterLab, with several labs at once", async ({
  page,
}, info) => {
  test.setTimeout(400_000);
  const folder = mkdtempSync(`${tmpdir()}/unspiral-`);
  const { server, address } = await jupyter(folder, [MODEL, TRAINING, RUN, BACK, COMPARE, OTHERS]);
  const outside = [];
  page.on(
    "request",
    (request) => /^(blob:|data:|http:\/\/127)/.test(request.url()) || outside.push(request.url()),
  );
  const cell = (index) => page.locator(`.jp-Cell[data-windowed-list-index="${index}"]`);
  const run = async (index) => {
    await cell(index).locator(".cm-content").click();
    await page.keyboard.press("Control+Enter");
    await expect(cell(index).locator(".jp-InputPrompt")).toHaveText(/\d/, { timeout: 60_000 });
    return cell(index);
  };
  const settled = { timeout: 30_000 };
  try {
    await page.setViewportSize({ width: 1300, height: 6000 });
    await page.goto(address);
    await expect(page.getByText("| Idle")).toBeVisible({ timeout: 60_000 });
    await expect(canvas(await run(0), "input")).toHaveAttribute("aria-label", /epoch 0:.*4-8-3/, settled);
    await expect(canvas(await run(1), "input")).toHaveAttribute("aria-label", /epoch 300:.*4-8-8-3/, settled);
    await expect(cell(1).locator("unspiral-lab")).toHaveCount(1);
    await button(cell(1), "Step").click();
    await expect(cell(1).locator("#epoch")).toHaveText("301");
    await expect(cell(0).locator("#epoch")).toHaveText("0");

    await expect(canvas(await run(2), "input")).toHaveAttribute("aria-label", /epoch 60/, settled);
    await expect.poll(() => readdirSync(folder), settled).toContain("run.gif");
    await expect(await run(3)).toContainText("60 (8, 4)");
    expect(decodeGif(readFileSync(`${folder}/run.gif`)).frames).toHaveLength(20);
    await slider(cell(2), "Epoch").press("ArrowLeft");
    // The weights go to Python a moment after the lab has come to rest.
    await expect(async () => expect(await run(4)).toContainText("same True 59", { timeout: 1000 })).toPass(
      settled,
    );
    await expect(cell(4)).toContainText("gap True");
    await expect(cell(4)).toContainText(`from ${folder}/site`);

    await expect(await run(5)).toContainText("because it uses Softplus", settled);
    const statuses = cell(5).locator("unspiral-lab:visible");
    await expect(statuses.locator("#epoch")).toHaveText(["0", "2"], settled);
    expect(
      (await statuses.first().evaluate((element) => element.lab.status())).trainAccuracy,
    ).toBeGreaterThan(0.95);
    expect(outside).toEqual([]);
  } finally {
    await page.screenshot({ path: info.outputPath("notebook.png") });
    server.kill();
    await new Promise((resolve) => server.on("close", resolve));
    rmSync(folder, { recursive: true });
  }
});
