// Runs a study's trials on a pool of workers. Only messages drive it, so it goes on in a hidden tab.

import { compiledModule, startWorker } from "../assets.js";

/** @import { Study } from "../../generated/unspiral" */

const MOST_WORKERS = 16;

/**
 * @typedef {object} PoolOptions
 * @property {unknown} [workers] How many; by default, one for each core.
 * @property {AbortSignal} [signal]
 * @property {() => void} [onOutcome]
 * @property {(message: string) => void} [onFailure] For a failed worker whose trial another will take.
 */

/**
 * Records each outcome in the study as it comes, so that what is finished outlasts a cancel or a failure.
 * @param {Study} study
 * @param {PoolOptions} options
 * @returns {Promise<void>}
 */
export async function runStudy(study, { workers, signal, onOutcome, onFailure }) {
  const size = workers ?? Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);
  if (typeof size !== "number" || !Number.isInteger(size) || size < 1 || size > MOST_WORKERS) {
    throw new Error(`workers must be a whole number from 1 to ${MOST_WORKERS}, not ${size}.`);
  }
  const setup = { module: await compiledModule("unspiral.wasm"), data: study.data() };
  signal?.throwIfAborted();
  const queue = [...study.order()];
  /** @type {Map<Worker, number | undefined>} Each worker's run, if it has one. */
  const pool = new Map();
  let unfinished = queue.length;

  try {
    await new Promise((resolve, reject) => {
      const dispatch = () => {
        for (const [worker, current] of pool) {
          const run = current ?? queue.shift();
          if (run !== current && run !== undefined) worker.postMessage({ trial: study.trial(run) });
          pool.set(worker, run);
        }
      };
      /** @type {(worker: Worker, cause: string) => void} */
      const fail = (worker, cause) => {
        const run = pool.get(worker);
        if (!pool.delete(worker)) return;
        worker.terminate();
        if (run !== undefined) queue.unshift(run);
        if (pool.size === 0)
          return reject(new Error(`The comparison stopped because its workers failed: ${cause}`));
        onFailure?.(`A worker failed, and the others are taking over its runs: ${cause}`);
        dispatch();
      };
      /** @type {(worker: Worker, outcome: unknown) => void} */
      const succeed = (worker, outcome) => {
        const run = pool.get(worker);
        if (run === undefined) return;
        study.record(run, outcome);
        pool.set(worker, undefined);
        dispatch();
        onOutcome?.();
        if (--unfinished === 0) resolve(undefined);
      };
      signal?.addEventListener("abort", () => reject(signal.reason));
      while (pool.size < Math.min(size, unfinished)) {
        const worker = startWorker("compare-worker.js");
        worker.onmessage = ({ data }) =>
          data.failure ? fail(worker, data.failure) : succeed(worker, data.outcome);
        worker.onerror = (event) => {
          event.preventDefault();
          fail(worker, event.message ?? "its script could not be loaded.");
        };
        worker.postMessage(setup);
        pool.set(worker, undefined);
      }
      dispatch();
    });
  } finally {
    for (const worker of pool.keys()) worker.terminate();
    pool.clear();
  }
}
