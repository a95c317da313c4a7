// Assembles the static site in dist/, and dist/unspiral.html, which is all of it in one file.

import { createHash } from "node:crypto";
import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const WORKERS = {
  "compare-worker": "www/js/compare/worker.js",
  "table-worker": "www/js/table/worker.js",
  "video-worker": "www/js/export/video-worker.js",
};
const MODULES = ["unspiral.wasm", "reader.wasm"];

await rm("dist", { recursive: true, force: true });
// Classic scripts, not modules: those do not load from file://.
await build({
  entryPoints: { app: "www/js/main.js", style: "www/css/style.css", ...WORKERS },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "iife",
  target: ["es2020", "safari16.4"],
  logLevel: "warning",
});
for (const name of MODULES) await copyFile(`www/generated/${name}`, `dist/${name}`);
for (const name of ["lessons.json", "index.html", "icon.svg"]) await copyFile(`www/${name}`, `dist/${name}`);

/** @type {(name: string, encoding?: BufferEncoding) => Promise<string>} */
const read = (name, encoding = "utf8") => readFile(`dist/${name}`, encoding);
const allowed = (/** @type {string} */ text) =>
  `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
/** @param {string} name */
const asset = async (name) =>
  `<script type="text/plain" id="asset:${name}" data-type="${name.endsWith(".js") ? "text/javascript" : ""}">${await read(name, "base64")}</script>`;

const [script, style, icon] = [
  await read("app.js"),
  await read("style.css"),
  await read("icon.svg", "base64"),
];
const assets = await Promise.all(
  [...Object.keys(WORKERS).map((name) => `${name}.js`), ...MODULES, "lessons.json"].map(asset),
);
const page = (await read("index.html"))
  .replace("script-src 'self'", `script-src ${allowed(script)} blob:`)
  .replace("style-src 'self'", `style-src ${allowed(style)}`)
  .replace("connect-src 'self'", "connect-src")
  .replace("img-src 'self'", "img-src data:")
  .replaceAll('"icon.svg"', `"data:image/svg+xml;base64,${icon}"`)
  .replace(/<link rel="preload".*>|<script defer.*>/g, "")
  .replace(/<link rel="stylesheet".*>/, () => `<style>${style}</style>`)
  .replace("</body>", () => `${assets.join("\n")}\n<script>${script}</script></body>`);
await writeFile("dist/unspiral.html", page);
