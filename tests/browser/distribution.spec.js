import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import {
  button,
  call,
  decodeGif,
  downloaded,
  expect,
  exported,
  fixture,
  loadTable,
  test,
  visit,
} from "../support/lab.js";
import { lessons } from "../support/lessons.js";

const ROOT = new URL("../..", import.meta.url).pathname;

/** Uses every file that the page loads late. */
async function useEverything(page) {
  await call(page, "trainTo", 4);
  expect(decodeGif(await downloaded(page, () => button(page, "Export GIF").click())).frames).toHaveLength(5);
  await loadTable(page, readFileSync(fixture("tables/fruit.csv"), "utf8"));
  expect(await call(page, "compare", { seeds: 2, epochs: 5 })).toHaveLength(6);
  expect((await exported(page, "video", { frames: 2, size: 200 })).length).toBeGreaterThan(1000);
  await page.getByText("More", { exact: true }).click();
  const [notices] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: "Licences" }).click(),
  ]);
  for (const library of ["ndarray", "wasm-bindgen", "mediabunny", "idb"])
    await expect(notices.locator("body")).toContainText(library);
  await button(page, "Lessons").click();
  await expect(page.locator("#lessons-list li")).toHaveCount(lessons.length);
}

test("the single file works alone, offline, from file://", async ({ page, context }, info) => {
  copyFileSync(`${ROOT}dist/unspiral.html`, info.outputPath("lab.html"));
  await context.setOffline(true);
  await useEverything(await visit(page, `file://${info.outputPath("lab.html")}`));
});

test("the site works under a sub-path, and each address holds a hash of its file", async ({ page, site }) => {
  const requests = [];
  await page.context().route(`${site}**`, (route) => {
    requests.push(route.request().url());
    const file = new URL(route.request().url()).pathname.split("/course/week-3/")[1];
    return file === undefined
      ? route.abort()
      : route.fulfill({ path: `${ROOT}dist/${file || "index.html"}` });
  });
  await useEverything(await visit(page, `${site}course/week-3/`));
  // A browser that shows a text file looks for the site's icon by itself.
  const assets = requests.slice(1).filter((address) => !address.endsWith("favicon.ico"));
  expect(assets.length).toBeGreaterThan(6);
  for (const address of assets) {
    const content = readFileSync(`${ROOT}dist/${new URL(address).pathname.split("/").at(-1)}`);
    expect(address).toContain(createHash("sha256").update(content).digest("hex").slice(0, 10));
  }
});

test("the packed tarball installs in an empty folder, and npx unspiral serves the page", async ({
  page,
}, info) => {
  const cwd = info.outputPath("empty");
  mkdirSync(cwd);
  const npm = (...words) =>
    String(execFileSync("npm", [...words, "--silent"], { cwd }))
      .trim()
      .split("\n")
      .at(-1);
  npm("install", "--prefix", cwd, "--no-audit", "--prefer-offline", npm("pack", ROOT, "--ignore-scripts"));
  const server = spawn(`${cwd}/node_modules/.bin/unspiral`, { cwd, env: { ...process.env, PORT: "0" } });
  try {
    await useEverything(await visit(page, String(await once(server.stdout, "data")).match(/http\S+/)[0]));
  } finally {
    server.kill();
  }
});
