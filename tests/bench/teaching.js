// Marking a class's hand-ins, and opening models.

import { figure, printTable } from "./report.js";
import { watched } from "./watch.js";

const STEP = { link: "epoch=3000", text: "", free: ["seed"], goal: { testAccuracy: { atLeast: 0.95 } } };

export async function teaching(tab) {
  await tab.evaluate(async (step) => {
    window.lesson = new Blob([JSON.stringify([{ id: "bench", title: "Bench", steps: [step] }])]);
    await unspiral.open(lesson);
    window.links = Array.from({ length: 200 }, (_, seed) => {
      unspiral.configure({ seed });
      unspiral.trainTo(3000);
      return unspiral.handIn({ name: `Student ${seed}` });
    });
    await unspiral.drawn();
  }, STEP);
  const marking = await watched(tab, () => tab.evaluate(() => unspiral.mark(lesson, links)));
  if (marking.result.filter((row) => row.epoch === 3000).length !== 200) throw new Error("Runs are missing.");
  const rows = [["Mark 200 hand-ins of 3,000 epochs", `${figure(marking.seconds)} s, ${marking.tasks}`]];
  await tab.click("#lesson-leave");
  for (const [name, layers] of [
    ["2-8-8-1", [8, 8]],
    ["8 layers of 256", Array(8).fill(256)],
  ]) {
    await tab.evaluate(async (layers) => {
      await unspiral.configure({ layers });
      window.file = await unspiral.export("onnx");
      await unspiral.drawn();
    }, layers);
    const { seconds, tasks } = await watched(tab, () =>
      tab.evaluate(() => unspiral.loadModel(file).then(unspiral.drawn)),
    );
    rows.push([`Open an ONNX model of ${name}, until drawn`, `${figure(1000 * seconds)} ms, ${tasks}`]);
  }
  printTable(["Lessons and models", "Measured"], rows);
}
