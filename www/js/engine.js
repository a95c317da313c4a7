// The Rust module. It comes in two files: what a first look at the lab needs, and then the rest.

import init from "../generated/unspiral.js";
import { addressOf, bytesOf, compiledModule } from "./assets.js";

/** @type {WebAssembly.Imports | undefined} What the rest imports, for as long as it is missing. */
let imports;

/** @param {WebAssembly.Module} module */
export async function startFirst(module) {
  imports = { first: /** @type {any} */ (await init({ module_or_path: module })) };
}

/** @param {WebAssembly.Module} module */
export async function linkRest(module) {
  if (imports) await WebAssembly.instantiate(module, imports);
  imports = undefined;
}

export async function loadRest() {
  if (imports) await linkRest(await compiledModule("rest.wasm"));
}

/** Rust cannot pause in the middle of a call, so a call that needs the rest early holds the page up. */
export function linkRestNow() {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", addressOf("rest.wasm"), false);
    // A request that blocks can only give text, and this character set leaves the bytes in it.
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    new WebAssembly.Instance(new WebAssembly.Module(bytesOf(request.responseText)), imports);
    imports = undefined;
  } catch {
    // The call is cut off half way, which leaves the module as unusable as a panic does.
    throw new MissingRest(
      "Unspiral could not load rest.wasm. Reload the page once you are connected; your saved work is safe.",
    );
  }
}

export class MissingRest extends Error {}
