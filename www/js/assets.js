// The files that the page loads after it has started: WebAssembly modules and workers.

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/**
 * Compiles a module once, for the page and its workers.
 * @param {"unspiral.wasm" | "reader.wasm"} name
 */
export function compiledModule(name) {
  const module = modules.get(name) ?? compile(name);
  modules.set(name, module);
  return module;
}

/** @param {string} name */
async function compile(name) {
  try {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    modules.delete(name);
    throw new Error(`Unspiral could not load ${name}: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {"compare-worker.js" | "table-worker.js"} name */
export function startWorker(name) {
  return new Worker(name);
}
