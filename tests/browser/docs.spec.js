import { existsSync, readdirSync } from "node:fs";
import { call, expect, test, visit } from "../support/lab.js";
import { examplesIn, ROOT, textOf } from "../support/manual.js";

const pages = [
  "README.md",
  ...readdirSync(new URL("docs", ROOT))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const examples = (language) => pages.flatMap((page) => examplesIn(page, language));

test("every script in the manual runs, and its assertions hold", async ({ browser, site }) => {
  expect(examples("js").length).toBeGreaterThan(3);
  for (const code of examples("js")) {
    const page = await visit(await browser.newPage(), site);
    expect(
      await page.evaluate(
        `(async () => { let held; const console = { assert: (claim) => { held = claim; } }; ${code}; return held; })()`,
      ),
      code,
    ).toBe(true);
    await page.close();
  }
});

test("every link in the manual opens, and so does its example lesson", async ({ page, site }) => {
  const links = examples("text").flatMap((text) => text.split("\n").filter((line) => line.startsWith("#")));
  expect(links.length).toBeGreaterThan(3);
  for (const link of links) {
    await page.goto("about:blank");
    await visit(page, site + link);
    await expect(page.locator("#message.warning:visible"), link).toHaveCount(0);
    expect((await call(page, "settings")).dataset !== "spiral" || link.includes("spiral"), link).toBe(true);
  }
  await page.route("**/lessons.json?*", (route) => route.fulfill({ body: examples("json")[0] }));
  await page.goto("about:blank");
  await visit(page, `${site}#lesson=small-spiral`);
  await expect(page.locator("#lesson")).toContainText(/At epoch [\d,]+ the loss is \d/);
});

test("the manual lists every setting and call, and its pages' links lead somewhere", async ({ lab }) => {
  const names = await lab.evaluate(() =>
    [unspiral, unspiral.settings(), unspiral.view()].flatMap(Object.keys),
  );
  expect(names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(textOf("docs/scripting.md")))).toEqual([]);
  const targets = pages.flatMap((page) =>
    [...textOf(page).matchAll(/]\((?!http|#)([^)#]+)/g)].map(
      (match) => new URL(match[1], new URL(page, ROOT)),
    ),
  );
  expect(targets.filter((target) => !existsSync(target)).map(String)).toEqual([]);
});
