// Compiles the WebAssembly module once, for the page and its workers.

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

export function compiledModule() {
  compiling ??= fetch("unspiral.wasm").then(async (response) => {
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return WebAssembly.compile(await response.arrayBuffer());
  });
  return compiling;
}
