// The calls of window.unspiral: the same lab that the controls drive, for the console, other pages and tests.

import { Call } from "../generated/unspiral.js";

/** @import { Answer, CallName, Rows } from "../generated/types" */
/** @import { Shell } from "./shell.js" */
/** @typedef {Record<CallName, (first?: unknown, second?: unknown) => any>} Calls */

/** @type {CallName[]} These answer at once when they can. */
const PROMPT = [
  "settings",
  "status",
  "data",
  "model",
  "view",
  "link",
  "handIn",
  "predict",
  "configure",
  "setView",
  "setWeights",
];
/** @type {CallName[]} These always give a promise. */
const SLOW = [
  "trainTo",
  "hidden",
  "surface",
  "regions",
  "compare",
  "sweep",
  "loadTable",
  "loadModel",
  "open",
  "mark",
  "export",
  "drawn",
];

const CALL_NAMES = [...PROMPT, ...SLOW];

/**
 * The calls of a lab that is still starting. Until it has, they wait for it.
 * @param {Promise<Calls>} starting
 */
export function earlyCalls(starting) {
  /** @type {(name: CallName) => Calls[CallName]} */
  const waiting = (name) => async (first, second) => (await starting)[name](first, second);
  const calls = /** @type {Calls} */ (Object.fromEntries(CALL_NAMES.map((name) => [name, waiting(name)])));
  starting.then(
    (started) => Object.assign(calls, started),
    () => {},
  );
  return calls;
}

/**
 * @param {Shell} shell
 * @returns {Calls}
 */
export function scriptCalls(shell) {
  let issued = 0;
  /** @type {Map<number, (result: () => unknown) => void>} */
  const waiting = new Map();
  shell.on("answer", ({ call, answer }, file) => {
    waiting.get(call)?.(() => resultOf(answer, file, shell));
    waiting.delete(call);
  });
  /** @type {(name: CallName, first: unknown, second: unknown) => unknown} */
  const call = (name, first, second) => {
    const [id, files] = [++issued, filesFor(name, first)];
    const request = new Call(id, name, files?.map(({ name, size }) => ({ name, size })) ?? first, second);
    /** @type {(() => unknown)[]} */
    const results = [];
    waiting.set(id, (result) => results.push(result));
    shell.run(() => shell.app.call(request), files && new Blob(files));
    return results.length > 0
      ? results[0]()
      : new Promise((resolve) => waiting.set(id, resolve)).then((result) => result());
  };
  /** @type {(...values: Parameters<typeof call>) => Promise<unknown>} */
  const promised = async (...values) => call(...values);
  const calls = CALL_NAMES.map((name) => [name, (SLOW.includes(name) ? promised : call).bind(null, name)]);
  return Object.fromEntries(calls);
}

/**
 * @param {CallName} name
 * @param {unknown} given
 */
function filesFor(name, given) {
  /** @param {any} model It may be in the form that `model()` gives. */
  const modelFile = (model) => asFile(model?.layers ? new Blob([JSON.stringify(model)]) : model);
  if (name === "loadModel")
    return (Array.isArray(given) || given instanceof FileList ? [...given] : [given]).map(modelFile);
  return ["loadTable", "open", "mark"].includes(name) ? [asFile(given)] : undefined;
}

/** @param {unknown} blob */
function asFile(blob) {
  // Not instanceof: an embedding page has a Blob class of its own.
  if (/^\[object (Blob|File)]$/.test(Object.prototype.toString.call(blob))) return /** @type {File} */ (blob);
  throw new Error(`blob must be a Blob or a File, not ${typeof blob === "string" ? "text" : blob}.`);
}

/**
 * @param {Answer} answer
 * @param {Blob} file
 * @param {Shell} shell
 */
function resultOf(answer, file, { host }) {
  switch (answer.kind) {
    case "refusal":
      throw new Error(answer.value);
    case "nothing":
      return undefined;
    case "file":
      return file;
    case "link":
      return `${host.address()}#${answer.value}`;
    case "predictions":
      return rowsOf(answer.value);
    case "surface":
      return { ...answer.value, values: new Float32Array(answer.value.values.buffer) };
    case "data": {
      const [train, test] = [answer.value.train, answer.value.test].map(rowsOf);
      const labelled = (/** @type {number[][]} */ x) => ({ x, y: x.map((row) => row.pop()) });
      return { ...answer.value, train: labelled(train), test: labelled(test) };
    }
    default:
      return answer.value;
  }
}

/** @param {Rows} matrix */
function rowsOf({ columns, values }) {
  const numbers = new Float64Array(values.buffer);
  return Array.from({ length: numbers.length / columns }, (_, row) => [
    ...numbers.subarray(row * columns, (row + 1) * columns),
  ]);
}
