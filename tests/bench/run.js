// The benchmark. `./build.sh bench [section…]` prints its figures as Markdown tables.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import sirv from "sirv";
import { launchOptions } from "../support/browser.js";
import { probeModule } from "../support/module.js";
import { boundary } from "./boundary.js";
import { calls } from "./calls.js";
import { compare } from "./compare.js";
import { endurance } from "./endurance.js";
import { extremes } from "./extremes.js";
import { gif } from "./gif.js";
import { notebook } from "./notebook.js";
import { page, phone } from "./page.js";
import { shapes } from "./shapes.js";
import { start } from "./start.js";
import { pictures, tables } from "./tables.js";
import { teaching } from "./teaching.js";
import { digits, training } from "./training.js";

const SECTIONS = {
  training,
  digits,
  shapes,
  boundary,
  page,
  phone,
  extremes,
  gif,
  compare,
  tables,
  pictures,
  teaching,
  notebook,
  calls,
  start,
  endurance,
};
const here = (path) => new URL(path, import.meta.url).pathname;

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = names.find((name) => !SECTIONS[name]);
if (unknown)
  throw new Error(`There is no section "${unknown}": choose from ${Object.keys(SECTIONS).join(", ")}.`);

const site = sirv(here("../../dist"));
const tfjsFiles = sirv(here("node_modules/@tensorflow/tfjs-backend-wasm/dist"));
const peers = await build({
  entryPoints: [here("peers/index.js")],
  bundle: true,
  write: false,
  format: "esm",
  logLevel: "error",
});
const server = createServer((request, response) => {
  if (request.url !== "/peers.js") return site(request, response, () => tfjsFiles(request, response));
  response.writeHead(200, { "content-type": "text/javascript" }).end(peers.outputFiles[0].text);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const browser = await chromium.launch(launchOptions);
const versions = Object.entries(JSON.parse(readFileSync(here("package.json"))).dependencies);
console.log(`${cpus().length} cores of ${cpus()[0].model}, Chromium ${browser.version()}`);
console.log(`Peers: ${versions.map((entry) => entry.join(" ")).join(", ")}`);
try {
  for (const name of names) {
    const tab = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await tab.addInitScript(probeModule);
    await tab.goto(`http://127.0.0.1:${server.address().port}/#epoch=0`);
    await tab.evaluate(() => unspiral.ready);
    console.log(`\n## ${name}\n`);
    await SECTIONS[name](tab);
    await tab.close();
  }
} finally {
  await browser.close();
  server.close();
}
