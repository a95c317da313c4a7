// window.unspiral: the same lab that the controls drive, for the console, embedding pages and tests.

import { plainCopy } from "../generated/unspiral.js";
import { compare } from "./compare/index.js";
import { isCrash } from "./crash.js";
import { exportBlob } from "./export/index.js";
import { pageAddress } from "./share/navigation.js";
import { TableReader } from "./table/reader.js";
import { breathe, complete } from "./time.js";

/** @typedef {import("./app.js").App & { navigation: import("./share/navigation.js").Navigation }} App */
/** @import { Moment } from "../generated/unspiral" */
/** @import { HiddenReport, RegionsReport, Status } from "../generated/types" */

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
 * A short list of rows is answered at once, and a long one in parts.
 * @template Part
 * @param {Moment} moment
 * @param {number} rows
 * @param {(start: number, end: number) => Part} answer
 * @param {(parts: Part[]) => Part} join
 */
function inParts(moment, rows, answer, join) {
  const { part } = moment;
  if (rows <= part) {
    try {
      return answer(0, rows);
    } finally {
      moment.free();
    }
  }
  const slowly = async () => {
    const parts = [];
    for (let start = 0; start < rows; start += part) {
      parts.push(answer(start, start + part));
      await breathe();
    }
    return join(parts);
  };
  return slowly().finally(() => moment.free());
}

/** @type {(moment: Moment, rows: unknown) => number[][] | Promise<number[][]>} */
function predict(moment, rows) {
  const some = Array.isArray(rows) ? rows.slice.bind(rows) : () => rows;
  const count = Array.isArray(rows) ? rows.length : 0;
  return inParts(
    moment,
    count,
    (start, end) => moment.predict(some(start, end), start),
    (parts) => parts.flat(),
  );
}

/** @param {Moment} moment */
function data(moment) {
  return inParts(
    moment,
    moment.points,
    (start, end) => moment.data(start, end),
    (parts) => {
      /** @param {"train" | "test"} set */
      const joined = (set) => ({
        x: parts.flatMap((part) => part[set].x),
        y: parts.flatMap((part) => part[set].y),
      });
      return { ...parts[0], train: joined("train"), test: joined("test") };
    },
  );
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
    data: whenReady(({ studio }) => data(studio.moment())),
    model: whenReady(({ studio }) => studio.model()),
    view: whenReady(({ controls }) => structuredClone(controls.view)),
    drawn: whenReady((app) => app.drawn()),
    predict: whenReady(({ studio }, /** @type {unknown} */ rows) => predict(studio.moment(), rows)),
    surface: whenReady(async ({ studio }, /** @type {unknown} */ side) => {
      const [bounds, bytes] = await complete(studio.surface(side));
      return { bounds, values: new Float32Array(bytes.buffer) };
    }),
    configure: whenReady((app, /** @type {unknown} */ changes) => {
      app.run((studio) => studio.configure(plainCopy(changes)));
      return app.studio.prepare(0) ? app.studio.settings() : app.arrival().then(() => app.studio.settings());
    }),
    setView: whenReady((app, /** @type {unknown} */ changes) =>
      app.run((studio) => studio.setView(plainCopy(changes))),
    ),
    setWeights: whenReady((app, /** @type {unknown} */ layers) =>
      app.run((studio) => studio.setWeights(layers)),
    ),
    trainTo: whenReady(async (app, /** @type {unknown} */ epoch) => {
      app.run((studio) => studio.trainTo(epoch));
      await app.hurry();
      return /** @type {Promise<Status>} */ (complete(app.studio.statusTask()));
    }),
    hidden: whenReady(
      ({ studio }, /** @type {unknown} */ layer, /** @type {unknown} */ projection) =>
        /** @type {Promise<HiddenReport>} */ (complete(studio.hidden(layer, projection))),
    ),
    regions: whenReady(({ studio }) => /** @type {Promise<RegionsReport>} */ (complete(studio.regions()))),
    loadTable: whenReady(async (app, /** @type {unknown} */ blob, /** @type {unknown} */ options) => {
      const [chosen, reader] = [plainCopy(options), new TableReader(asBlob(blob))];
      await reader.load(app, chosen).finally(() => reader.close());
      await Promise.all([app.arrival(), app.navigation.autosave.flush()]);
    }),
    open: whenReady(async (app, /** @type {unknown} */ blob) => {
      await app.navigation.openProject(asBlob(blob));
      await app.arrival();
    }),
    link: whenReady(({ studio }) => `${pageAddress()}#${studio.link(null)}`),
    compare: whenReady((app, /** @type {unknown} */ options) => compare(app, plainCopy(options))),
    export: whenReady((app, /** @type {unknown} */ kind, /** @type {unknown} */ options) =>
      exportBlob(app, kind, plainCopy(options)),
    ),
  };
}
