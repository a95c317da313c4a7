// Assembles the static site in dist/. Three more forms carry all that they need inside them: dist/unspiral.html,
// dist/unspiral.js for the element, and the notebook widget's script.
//
// An asset's address holds a hash of it, so that the files of two builds cannot mix after a host is updated.

import { createHash } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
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

/** @param {string} name */
function inlined(name) {
  const bytes = extname(name) === ".wasm" ? gzipSync(contents[name]) : contents[name];
  return { base64: bytes.toString("base64"), type: TYPES[extname(name)] ?? "" };
}

/**
 * @param {string} entry
 * @param {{ inside?: Record<string, unknown>, styles?: string, format?: "esm" | "iife" }} [options]
 */
async function bundled(entry, { inside = {}, styles = "", format = "iife" } = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    // The usual one makes classic scripts, as modules do not load from file://.
    format,
    target: ["es2020", "safari16.4"],
    loader: { ".html": "text" },
    define: {
      ASSET_ADDRESSES: JSON.stringify(addresses),
      INLINE_ASSETS: JSON.stringify(inside),
      STYLES: JSON.stringify(styles),
    },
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
const inside = Object.fromEntries(Object.keys(contents).map((name) => [name, inlined(name)]));
await add("app.js", await bundled("www/js/page/main.js"));
await add("style.css", await bundled("www/css/style.css"));

const template = await readFile("www/index.html", "utf8");
await writeFile(
  "dist/index.html",
  template.replace(/"(\w+\.\w+)"/g, (text, name) => (addresses[name] ? `"${addresses[name]}"` : text)),
);

const [script, styles] = [await bundled("www/js/page/main.js", { inside }), String(contents["style.css"])];
const allowed = (/** @type {string} */ text) =>
  `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const page = template
  .replace("script-src 'self'", `script-src ${allowed(script)} blob:`)
  .replace("style-src 'self'", `style-src ${allowed(styles)}`)
  .replace("connect-src 'self'", "connect-src")
  .replace("img-src 'self'", "img-src data:")
  .replaceAll('"icon.svg"', `"data:image/svg+xml;base64,${contents["icon.svg"].toString("base64")}"`)
  .replace(/<link rel="preload".*>|<script defer.*>/g, "")
  .replace(/<link rel="stylesheet".*>/, () => `<style>${styles}</style>`)
  .replace("</body>", () => `<script>${script}</script></body>`);
await writeFile("dist/unspiral.html", page);

await writeFile("dist/unspiral.js", await bundled("www/js/element/main.js", { inside, styles }));
await writeFile(
  "www/generated/widget.js",
  await bundled("www/js/element/widget.js", { inside, styles, format: "esm" }),
);
