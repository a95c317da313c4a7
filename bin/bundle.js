// Assembles the static site in dist/ from www/ and the compiled module.

import { copyFile, rm } from "node:fs/promises";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });
// A classic script, not a module: it must run from file:// too, if only to say what is wrong.
await build({
  entryPoints: {
    app: "www/js/main.js",
    "compare-worker": "www/js/compare/worker.js",
    "table-worker": "www/js/table/worker.js",
    style: "www/css/style.css",
  },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2020",
  logLevel: "warning",
});
for (const file of ["unspiral.wasm", "reader.wasm"]) await copyFile(`www/generated/${file}`, `dist/${file}`);
for (const file of ["index.html", "icon.svg"]) await copyFile(`www/${file}`, `dist/${file}`);
