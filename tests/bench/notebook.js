// From running a notebook's cell to the first picture of its data, in JupyterLab.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { jupyter } from "../support/jupyter.js";
import { figure, printTable } from "./report.js";

const SHAPES = [
  [150, 4],
  [100_000, 10],
  [5000, 28, 28],
];

export async function notebook(tab) {
  const folder = mkdtempSync(`${tmpdir()}/unspiral-`);
  const cells = SHAPES.map(
    (shape) => `import numpy, unspiral
X = numpy.random.default_rng(0).integers(0, 256, (${shape}))
unspiral.show(X=X, y=numpy.arange(len(X)) % 3, layers=[7], epochs=0)`,
  );
  const { server, address } = await jupyter(folder, cells);
  const rows = [];
  try {
    await tab.setViewportSize({ width: 1300, height: 4000 });
    await tab.goto(address);
    await tab.getByText("| Idle").waitFor();
    for (const [index, shape] of SHAPES.entries()) {
      const cell = tab.locator(`.jp-Cell[data-windowed-list-index="${index}"]`);
      await cell.locator(".cm-content").click();
      const start = performance.now();
      await tab.keyboard.press("Control+Enter");
      await cell.locator('[data-panel="input"][aria-label*="epoch 0"]').waitFor();
      rows.push([`An array of ${shape.join(" × ")}`, `${figure((performance.now() - start) / 1000)} s`]);
    }
  } finally {
    server.kill();
    await new Promise((resolve) => server.on("close", resolve));
    rmSync(folder, { recursive: true });
  }
  printTable(["`show`, until drawn", "Measured"], rows);
}
