// Gathers the licence notices of the libraries that are built into the site.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";

/** @typedef {{ name: string, version: string, license: string, repository?: string | { url: string }, folder: string }} Library */

const HEADING = `Unspiral is under the MIT or the Apache-2.0 licence, at your option.

It contains the Rust standard library, which is under the same two licences, and the libraries below.
The Palmer penguins were collected by Kristen Gorman and the Palmer Station LTER, and published by
Horst, Hill and Gorman under CC0. The digits are Optical Recognition of Handwritten Digits, by
E. Alpaydin and C. Kaynak (UCI, 1998, doi:10.24432/C50P49), under CC BY 4.0, written in another notation.`;

/**
 * @param {string[]} sources The files that the bundler has read.
 * @returns {string}
 */
export function licences(sources) {
  /** @type {Map<string, string[]>} Libraries that share a text are listed together. */
  const users = new Map([[readFileSync("LICENSE-MIT", "utf8"), ["Unspiral"]]]);
  for (const { name, version, license, repository, folder } of [...crates(), ...packages(sources)]) {
    const source = typeof repository === "object" ? repository?.url : repository;
    const text = noticeIn(folder, license);
    users.set(text, [...(users.get(text) ?? []), `${name} ${version} (${license}) ${source ?? ""}`.trim()]);
  }
  const sections = [...users].map(([text, names]) => `${names.join("\n")}\n\n${text.trim()}`);
  return `${[HEADING, ...sections].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

/** @returns {Library[]} */
function crates() {
  /** @type {(words: string) => string} */
  const cargo = (words) =>
    execFileSync("cargo", [...words.split(" "), "--locked"], { encoding: "utf8", maxBuffer: 1e8 });
  const tree = cargo(
    "tree -p unspiral-wasm --target wasm32-unknown-unknown -e normal,no-proc-macro --prefix none",
  );
  const used = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {(Library & { source: string | null, manifest_path: string })[]} */
  const all = JSON.parse(
    cargo("metadata --format-version 1 --filter-platform wasm32-unknown-unknown"),
  ).packages;
  return all
    .filter(({ name, version, source }) => source && used.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/**
 * @param {string[]} sources
 * @returns {Library[]}
 */
function packages(sources) {
  const folders = new Set(sources.flatMap((path) => path.match(/node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return [...folders].map((folder) => ({
    ...JSON.parse(readFileSync(`${folder}/package.json`, "utf8")),
    folder,
  }));
}

/**
 * Where a library offers a choice that includes MIT, that is the one taken.
 * @param {string} folder
 * @param {string} license
 */
function noticeIn(folder, license) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(file.name),
  );
  const mit = files.filter(({ name }) => /mit/i.test(name) && !license.includes(" AND "));
  const texts = (mit.length > 0 ? mit : files).map(({ name }) => readFileSync(`${folder}/${name}`, "utf8"));
  return texts.join("\n") || "The package holds no licence file. Its licence is the one named above.";
}
