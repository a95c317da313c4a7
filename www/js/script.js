// window.unspiral: the same lab that the controls drive, for the console, embedding pages and tests.

import { compare } from "./compare/index.js";
import { isCrash } from "./crash.js";
import { exportBlob } from "./export/index.js";
import { pageAddress } from "./share/navigation.js";
import { TableReader } from "./table/reader.js";
import { breathe, complete } from "./time.js";

/** @typedef {import("./app.js").App & { navigation: import("./share/navigation.js").Navigation }} App */
/** @import { HiddenReport, RegionsReport, Status } from "../generated/types" */

/**
 * Typed arrays become lists. NaN and the infinities become text, so that a refusal can name them.
 * @param {unknown} value
 * @returns {unknown}
 */
function plain(value) {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return Array.from(/** @type {unknown[]} */ (value), plain);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner)]));
}

/** @param {unknown} blob */
function asBlob(blob) {
  // Not instanceof: an embedding page has a Blob class of its own.
  if (/^\[object (Blob|File)]$/.test(Object.prototype.toString.call(blob))) return /** @type {Blob} */ (blob);
  throw new Error(`blob must be a Blob or a File, not ${typeof blob === "string" ? "text" : blob}.`);
}

/**
 * The caller may catch the error, but the page must still learn of a crash.
 * @param {unknown} error
 * @returns {never}
 */
function rethrow(error) {
  if (isCrash(error)) reportError(error);
  throw error;
}

/**
 * A short list is answered at once, and a long one in parts.
 * @param {import("../generated/unspiral").Predictor} predictor
 * @param {unknown} rows
 */
function predict(predictor, rows) {
  const { part } = predictor;
  if (!Array.isArray(rows) || rows.length <= part) {
    try {
      return predictor.predict(plain(rows), 0);
    } finally {
      predictor.free();
    }
  }
  const inParts = async () => {
    const outputs = [];
    for (let first = 0; first < rows.length; first += part) {
      outputs.push(...predictor.predict(plain(rows.slice(first, first + part)), first));
      await breathe();
    }
    return outputs;
  };
  return inParts().finally(() => predictor.free());
}

/** @param {Promise<App>} starting */
export function scriptApi(starting) {
  /** @type {App | undefined} */
  let started;
  const ready = starting.then((app) => {
    started = app;
  });
  // The page itself reports a failure to start.
  ready.catch(() => {});

  /**
   * A call that is made before the lab has started waits for it.
   * @template {unknown[]} Arguments
   * @template Result
   * @param {(app: App, ...values: Arguments) => Result} call
   * @returns {(...values: Arguments) => Result | Promise<Result>}
   */
  const whenReady =
    (call) =>
    (...values) => {
      try {
        const result = started ? call(started, ...values) : starting.then((app) => call(app, ...values));
        return result instanceof Promise ? result.catch(rethrow) : result;
      } catch (error) {
        rethrow(error);
      }
    };

  return {
    ready,
    settings: whenReady(({ studio }) => studio.settings()),
    status: whenReady(({ studio }) => studio.status()),
    data: whenReady(({ studio }) => studio.data()),
    model: whenReady(({ studio }) => studio.model()),
    view: whenReady(({ controls }) => structuredClone(controls.view)),
    drawn: whenReady((app) => app.drawn()),
    predict: whenReady(({ studio }, /** @type {unknown} */ rows) => predict(studio.predictor(), rows)),
    surface: whenReady(async ({ studio }, /** @type {unknown} */ side) => {
      const [bounds, bytes] = await complete(studio.surface(plain(side)));
      return { bounds, values: new Float32Array(bytes.buffer) };
    }),
    configure: whenReady((app, /** @type {unknown} */ changes) => {
      app.run((studio) => studio.configure(plain(changes)));
      return app.studio.prepare(0) ? app.studio.settings() : app.arrival().then(() => app.studio.settings());
    }),
    setView: whenReady((app, /** @type {unknown} */ changes) =>
      app.run((studio) => studio.setView(plain(changes))),
    ),
    setWeights: whenReady((app, /** @type {unknown} */ layers) =>
      app.run((studio) => studio.setWeights(plain(layers))),
    ),
    trainTo: whenReady(async (app, /** @type {unknown} */ epoch) => {
      app.run((studio) => studio.trainTo(plain(epoch)));
      await app.arrival();
      return /** @type {Promise<Status>} */ (complete(app.studio.statusTask()));
    }),
    hidden: whenReady(
      ({ studio }, /** @type {unknown} */ layer, /** @type {unknown} */ projection) =>
        /** @type {Promise<HiddenReport>} */ (complete(studio.hidden(plain(layer), plain(projection)))),
    ),
    regions: whenReady(({ studio }) => /** @type {Promise<RegionsReport>} */ (complete(studio.regions()))),
    loadTable: whenReady(async (app, /** @type {unknown} */ blob, /** @type {unknown} */ options) => {
      const reader = new TableReader(asBlob(blob));
      await reader.load(app, plain(options)).finally(() => reader.close());
      await Promise.all([app.arrival(), app.navigation.autosave.flush()]);
    }),
    open: whenReady(async (app, /** @type {unknown} */ blob) => {
      await app.navigation.openProject(asBlob(blob));
      await app.arrival();
    }),
    link: whenReady(({ studio }) => `${pageAddress()}#${studio.link(null)}`),
    compare: whenReady((app, /** @type {unknown} */ options) => compare(app, plain(options))),
    export: whenReady((app, /** @type {unknown} */ kind, /** @type {unknown} */ options) =>
      exportBlob(app, kind, plain(options)),
    ),
  };
}
