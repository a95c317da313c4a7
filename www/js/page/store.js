// Carries out the app's requests to IndexedDB, and keeps its preferences.

import { openDB } from "idb";

/** @import { IDBPDatabase } from "idb" */
/** @import { StoreReply, StoreRequest, Work } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/** The entries, their runs and their tables. New names would need an upgrade, which an old tab would block. */
const STORES = ["works", "openings", "endings"];
const PREFERENCES = "unspiral-preferences";

/** @param {Shell} shell */
export function wireStore(shell) {
  /** @type {Promise<IDBPDatabase> | undefined} */
  let opening;
  const forget = () => {
    opening = undefined;
  };
  /** @param {StoreRequest} request */
  const ask = async (request) => {
    opening ??= openDB("unspiral", 1, {
      upgrade: (db) => STORES.map((name) => db.createObjectStore(name)),
      terminated: forget,
    });
    opening.catch(forget);
    return carryOut(await opening, request);
  };
  shell.on("store", async ({ request, what, patience }) => {
    let timer = 0;
    /** @type {Promise<never>} */
    const silence = new Promise((_, reject) => {
      timer = window.setTimeout(reject, patience, new Error("The browser's storage does not answer."));
    });
    const reply = await Promise.race([ask(what), silence]).catch((error) => ({
      failed: { isFull: error?.name === "QuotaExceededError", cause: String(error?.message) },
    }));
    clearTimeout(timer);
    shell.act({ host: { stored: { request, reply } } });
  });
  shell.on("persist", () => navigator.storage?.persist?.().catch(() => {}));
  shell.on("remember", (preferences) => unlessBlocked(() => localStorage.setItem(PREFERENCES, preferences)));
}

export function recall() {
  return unlessBlocked(() => localStorage.getItem(PREFERENCES)) ?? "";
}

/**
 * @template Result
 * @param {() => Result} use
 */
function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @param {IDBPDatabase} database
 * @param {StoreRequest} request
 * @returns {Promise<StoreReply>}
 */
async function carryOut(database, request) {
  if (request.kind === "list") {
    const [works, persistent] = await Promise.all([
      database.getAll("works"),
      navigator.storage?.persisted?.(),
    ]);
    return { works: { works, persistent: persistent ?? false } };
  }
  const transaction = database.transaction(STORES, "readwrite");
  const [works, runs, tables] = STORES.map((name) => transaction.objectStore(name));
  const steps = async () => {
    if (request.kind === "read") {
      const work = await works.get(request.value);
      if (!work) return { found: null };
      const [run, table] = await Promise.all([runs.get(work.id), tables.get(tableKey(work))]);
      return { found: { work, run: await bytesOf(run), table: table && (await bytesOf(table)) } };
    }
    if (request.kind === "write") {
      const { work, run, table } = request.value;
      // The largest goes first: if it is refused at once, nothing else has been written.
      const key = work.table && (table ? tables.put(table, work.table) : tables.getKey(work.table));
      const written = Promise.all([key, runs.put(run, work.id), works.put(work, work.id)]);
      // At once, for the page may be closing.
      transaction.commit();
      return { written: { hasTable: (await written)[0] !== undefined } };
    }
    /** @type {Work[]} */
    const all = await works.getAll();
    const goes = (/** @type {Work} */ { id, hasOwnData }) =>
      request.value.includes(id) && !(request.kind === "prune" && hasOwnData);
    const used = new Set(all.filter((work) => !goes(work)).map(tableKey));
    const deleting = (/** @type {Work} */ work) => [
      works.delete(work.id),
      runs.delete(work.id),
      used.has(tableKey(work)) || tables.delete(tableKey(work)),
    ];
    await Promise.all(all.filter(goes).flatMap(deleting));
    return /** @type {const} */ ("deleted");
  };
  return (await Promise.all([transaction.done, steps()]))[1];
}

/** @param {Work} work Version 1 kept a table under its work's id. */
function tableKey(work) {
  return work.table ?? work.id;
}

/** @param {Uint8Array<ArrayBuffer> | BlobPart | BlobPart[]} stored Version 1 also stored Blobs, and lists of them. */
async function bytesOf(stored) {
  return stored instanceof Uint8Array
    ? stored
    : new Uint8Array(await new Blob([stored].flat()).arrayBuffer());
}
