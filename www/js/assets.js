// The files that the lab loads after it has started. The single file and the element carry them inside their script.

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** @type {Map<string, string>} */
const addresses = new Map();

/** @param {string} name */
export function isInline(name) {
  return name in INLINE_ASSETS;
}

/** @param {string} name */
function inlineBlob(name) {
  const { base64, type } = INLINE_ASSETS[name];
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes], { type });
}

/** @param {string} name */
export function addressOf(name) {
  if (isInline(name) && !addresses.has(name)) addresses.set(name, URL.createObjectURL(inlineBlob(name)));
  return addresses.get(name) ?? ASSET_ADDRESSES[name] ?? name;
}

/**
 * @param {string} name
 * @param {RequestInit} [options]
 */
export async function fetchAsset(name, options) {
  if (isInline(name)) return new Response(inlineBlob(name));
  try {
    const response = await fetch(addressOf(name), options);
    if (!response.ok)
      throw new Error(
        `The server answered ${response.status}. If the site has been updated, reload the page.`,
      );
    return response;
  } catch (error) {
    throw new Error(`Unspiral could not load ${name}: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * Compiles a module once, for every lab on the page and their workers.
 * @param {"unspiral.wasm" | "reader.wasm"} name
 */
export function compiledModule(name) {
  const compile = async () => {
    const { body } = await fetchAsset(name);
    const bytes = isInline(name) ? body?.pipeThrough(new DecompressionStream("gzip")) : body;
    // Only a file of this type is compiled as it streams in, and not every host knows it.
    return WebAssembly.compileStreaming(
      new Response(bytes, { headers: { "content-type": "application/wasm" } }),
    );
  };
  const module = modules.get(name) ?? compile();
  modules.set(name, module);
  module.catch(() => modules.delete(name));
  return module;
}
