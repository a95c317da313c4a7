// Assembles the static site in dist/, and dist/unspiral.html, which is all of it in one file.
//
// An asset's address holds a hash of it, so that the files of two builds cannot mix after a host is updated.

import { createHash } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { build } from "esbuild";
import { licences } from "./licences.js";

/** @type {Record<string, string>} */
const TYPES = { ".js": "text/javascript", ".svg": "image/svg+xml", ".txt": "text/plain;charset=utf-8" };
/** People look for these by name, or edit them, so their hash is only in the address. */
const NAMED = ["lessons.json", "licences.txt"];

/** @type {Record<string, string>} */
const addresses = {};
/** @type {Record<string, Buffer>} */
const contents = {};
/** @type {string[]} */
const sources = [];

/**
 * @param {string} name
 * @param {Uint8Array | string} content
 */
async function add(name, content) {
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 10);
  const file = NAMED.includes(name) ? name : name.replace(".", `-${hash}.`);
  [addresses[name], contents[name]] = [file === name ? `${name}?${hash}` : file, Buffer.from(content)];
  await writeFile(`dist/${file}`, content);
}

/** @param {string} entry */
async function bundled(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    // Classic scripts, not modules: those do not load from file://.
    format: "iife",
    target: ["es2020", "safari16.4"],
    loader: { ".html": "text" },
    define: { ASSET_ADDRESSES: JSON.stringify(addresses) },
    logLevel: "warning",
    metafile: true,
    write: false,
  });
  sources.push(...Object.keys(metafile.inputs));
  return outputFiles[0].text;
}

await rm("dist", { recursive: true, force: true });
await mkdir("dist");
for (const name of ["unspiral.wasm", "reader.wasm"]) await add(name, await readFile(`www/generated/${name}`));
for (const name of ["lessons.json", "icon.svg"]) await add(name, await readFile(`www/${name}`));
await add("worker.js", await bundled("www/js/worker/main.js"));
// The script holds the notices' address, and the notices name its libraries, so it is bundled twice.
await bundled("www/js/page/main.js");
await add("licences.txt", licences(sources));
const lateAssets = Object.keys(contents);
await add("app.js", await bundled("www/js/page/main.js"));
await add("style.css", await bundled("www/css/style.css"));

const template = await readFile("www/index.html", "utf8");
await writeFile(
  "dist/index.html",
  template.replace(/"(\w+\.\w+)"/g, (text, name) => (addresses[name] ? `"${addresses[name]}"` : text)),
);

const allowed = (/** @type {string} */ name) =>
  `'sha256-${createHash("sha256").update(contents[name]).digest("base64")}'`;
const inline = (/** @type {string} */ name) =>
  `<script type="text/plain" id="asset:${name}" data-type="${TYPES[extname(name)] ?? ""}">${contents[name].toString("base64")}</script>`;
const page = template
  .replace("script-src 'self'", `script-src ${allowed("app.js")} blob:`)
  .replace("style-src 'self'", `style-src ${allowed("style.css")}`)
  .replace("connect-src 'self'", "connect-src")
  .replace("img-src 'self'", "img-src data:")
  .replaceAll('"icon.svg"', `"data:image/svg+xml;base64,${contents["icon.svg"].toString("base64")}"`)
  .replace(/<link rel="preload".*>|<script defer.*>/g, "")
  .replace(/<link rel="stylesheet".*>/, () => `<style>${contents["style.css"]}</style>`)
  .replace(
    "</body>",
    () => `${lateAssets.map(inline).join("\n")}\n<script>${contents["app.js"]}</script></body>`,
  );
await writeFile("dist/unspiral.html", page);
