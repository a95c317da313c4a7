// What format version 2 wrote must open in every later release. These fixtures are never written again.

import { readFileSync } from "node:fs";
import { call, expect, fixture, hashOf, test, visit } from "../support/lab.js";

const pinned = JSON.parse(readFileSync(fixture("version-2.json")));

async function weights(page) {
  await call(page, "drawn");
  return hashOf(await call(page, "model"));
}

test("a link gives the same weights", async ({ page, site }) => {
  expect(pinned.link).toMatch(/^v=2&/);
  expect(await weights(await visit(page, `${site}#${pinned.link}`))).toBe(pinned.linkSha256);
});

test("project files with a model and with pictures give the same weights", async ({ lab }) => {
  for (const name of ["model", "pictures"]) {
    await lab.setInputFiles("#file", fixture(`version-2-${name}.unspiral`));
    await expect.poll(() => weights(lab), name).toBe(pinned[`${name}Sha256`]);
  }
});

test("autosaved work gives the same weights", async ({ lab }) => {
  await lab.evaluate(async ({ work, run, table }) => {
    const request = indexedDB.open("unspiral");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const transaction = request.result.transaction(["works", "openings", "endings"], "readwrite");
    transaction.objectStore("works").put(work, work.id);
    transaction.objectStore("openings").put(Uint8Array.fromBase64(run), work.id);
    transaction.objectStore("endings").put(Uint8Array.fromBase64(table), work.table);
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, pinned.autosave);
  expect(await weights(await visit(await lab.context().newPage(), lab.url()))).toBe(pinned.picturesSha256);
});

test("a lesson's link opens, and a hand-in for it passes", async ({ page, site }) => {
  await visit(page, `${site}#${pinned.lessonLink}`);
  await expect(page.locator("#lesson")).toContainText(/Two moons.*= 5 parameters.*at least 97\.0%/s);
  const rows = await page.evaluate(
    ([lessons, link]) => unspiral.mark(new Blob([JSON.stringify(lessons)]), [link]),
    [pinned.lessonFile, `${site}#${pinned.handIn}`],
  );
  expect(rows).toMatchObject([{ name: "A student", passed: true, answer: "It bends.", parameters: 81 }]);
});
