/**
 * Runs in the page before its scripts. It lays open the lab's module: `probe.exports`, and in
 * `probe.milliseconds` the time spent so far in each export that `timed` names.
 */
export function probeModule(timed = []) {
  const { instantiate } = WebAssembly;
  window.probe = { milliseconds: 0 };
  WebAssembly.instantiate = async (module, imports) => {
    const exports = { ...(await instantiate(module, imports)).exports };
    probe.exports ??= exports;
    for (const name of timed.filter((name) => exports[name])) {
      const inner = exports[name];
      exports[name] = (...values) => {
        const start = performance.now();
        const result = inner(...values);
        probe.milliseconds += performance.now() - start;
        return result;
      };
    }
    return { instance: { exports }, module };
  };
}

export const megabytes = (page) => page.evaluate(() => probe.exports.memory.buffer.byteLength / 2 ** 20);
