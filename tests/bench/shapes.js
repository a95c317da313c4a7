// Training against the machine's limit and against itself: other options, and shapes that were not tuned for.

import binaryen from "binaryen";
import { figure, median, printTable } from "./report.js";
import { COMMON, nameOf, timeOurs, WORKLOADS } from "./training.js";

const OPTIONS = {
  Adam: { optimizer: "adam", rate: 0.003 },
  momentum: { optimizer: "momentum", rate: 0.003 },
  "L1, L2": { l1: 1e-5, l2: 1e-4 },
  softmax: { classes: 3 },
  regression: { dataset: "bumps", rate: 0.001 },
  ...Object.fromEntries(
    ["tanh", "sigmoid", "leakyRelu", "gelu", "sine"].map((activation) => [activation, { activation }]),
  ),
};
const ODD = [
  { layers: [], batch: 0 },
  { layers: [8, 8], batch: 1 },
  { layers: [8, 8], batch: 7 },
  { layers: [7, 13, 5], batch: 0 },
  { layers: Array(8).fill(9), batch: 0 },
  { layers: [255], batch: 0 },
  { layers: [127, 129], batch: 65 },
  { layers: [128, 128], batch: 7 },
  { layers: [128, 128], batch: 1 },
  { layers: Array(8).fill(256), batch: 0 },
];
const SECONDS = 0.2;
const SUMS = 12;

/** A loop of independent simd128 multiplications and additions, with no memory traffic. */
function peakModule() {
  const each = (text) => Array.from({ length: SUMS }, (_, sum) => text(`$s${sum}`, sum)).join(" ");
  const module =
    binaryen.parseText(`(module (func (export "run") (param $n i32) (param $x f32) (result f32) (local $v v128) ${each((sum) => `(local ${sum} v128)`)}
    (local.set $v (f32x4.splat (local.get $x))) ${each((sum, at) => `(local.set ${sum} (f32x4.splat (f32.const ${at})))`)}
    (loop $again ${each((sum) => `(local.set ${sum} (f32x4.add (f32x4.mul (local.get ${sum}) (local.get $v)) (local.get $v)))`)}
      (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
    ${each((sum) => `(local.set $v (f32x4.add (local.get $v) (local.get ${sum})))`)} (f32x4.extract_lane 0 (local.get $v))))`);
  module.setFeatures(binaryen.Features.SIMD128);
  return [...module.emitBinary()];
}

function measurePeak([bytes, sums]) {
  const { run } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes))).exports;
  const rates = Array.from({ length: 30 }, () => {
    const start = performance.now();
    run(1e7, 0.5);
    return (1e7 * sums * 8) / (performance.now() - start) / 1e6;
  });
  // Whatever else runs can only slow it, so the fastest is the limit.
  return Math.max(...rates);
}

/** Three products a layer, or two for the first, at two operations for each multiply-add. */
function gigaflops({ layers }, epochs) {
  const sizes = [2, ...layers, 1];
  return (
    (sizes.slice(1).reduce((sum, size, at) => sum + size * sizes[at] * (at ? 6 : 4), 0) *
      COMMON.points *
      epochs) /
    1e9
  );
}

export async function shapes(tab) {
  const speed = (settings) => timeOurs(tab, { ...COMMON, ...settings }, SECONDS);
  const thrice = async (measure) => median([await measure(), await measure(), await measure()]);
  const rows = [];
  for (const workload of WORKLOADS) {
    rows.push([nameOf(workload)]);
    for (const option of Object.values(OPTIONS)) {
      rows
        .at(-1)
        .push(
          (
            await thrice(async () => (await speed(workload)) / (await speed({ ...workload, ...option })))
          ).toFixed(2),
        );
    }
  }
  printTable(["Time, over SGD with ReLU", ...Object.keys(OPTIONS)], rows);

  const [bytes, odd] = [peakModule(), []];
  let peak = 0;
  for (const shape of [WORKLOADS[3], ...ODD]) {
    peak = Math.max(peak, await tab.evaluate(measurePeak, [bytes, SUMS]));
    const epochs = await thrice(() =>
      // A leaky ReLU gives no zeros, so no multiplication that is counted is skipped.
      timeOurs(
        tab,
        { ...COMMON, ...shape, activation: "leakyRelu", rate: 0.003 },
        shape === WORKLOADS[3] ? 3 : 0.6,
      ),
    );
    odd.push([nameOf(shape), figure(epochs), gigaflops(shape, epochs)]);
  }
  console.log();
  printTable(
    ["Shape", "Epochs a second", "GFLOP/s", `Share of the peak of ${figure(peak)}`],
    odd.map(([name, epochs, rate]) => [name, epochs, figure(rate), `${Math.round((100 * rate) / peak)}%`]),
  );
}
