// The files that the page loads after it has started. The single-file page carries them inside itself.

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** @type {Map<string, string>} */
const addresses = new Map();

/** @param {string} name */
export function isInline(name) {
  return Boolean(document.getElementById(`asset:${name}`));
}

/** @param {string} text Has a byte as each character's low byte. */
function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @param {string} name */
export function addressOf(name) {
  const inline = document.getElementById(`asset:${name}`);
  if (inline && !addresses.has(name)) {
    const bytes = bytesOf(atob(inline.textContent ?? ""));
    addresses.set(name, URL.createObjectURL(new Blob([bytes], { type: inline.dataset.type })));
  }
  return addresses.get(name) ?? ASSET_ADDRESSES[name];
}

/**
 * @param {string} name
 * @param {RequestInit} [options]
 */
export async function fetchAsset(name, options) {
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
 * Compiles a module once, for the page and its workers.
 * @param {"unspiral.wasm" | "reader.wasm"} name
 */
export function compiledModule(name) {
  // Only a file of this type is compiled as it streams in, and not every host knows it.
  const headers = { "content-type": "application/wasm" };
  const module =
    modules.get(name) ??
    fetchAsset(name).then(({ body }) => WebAssembly.compileStreaming(new Response(body, { headers })));
  modules.set(name, module);
  module.catch(() => modules.delete(name));
  return module;
}
