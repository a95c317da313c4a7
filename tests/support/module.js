/** Runs in the page before its scripts. It lays open the lab's module as `probe.exports`. */
export function probeModule() {
  const { instantiate } = WebAssembly;
  window.probe = {};
  WebAssembly.instantiate = async (module, imports) => {
    const instance = await instantiate(module, imports);
    probe.exports ??= instance.exports;
    return instance;
  };
}

export const megabytes = (page) => page.evaluate(() => probe.exports.memory.buffer.byteLength / 2 ** 20);
