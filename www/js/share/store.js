// The autosaved works in IndexedDB. Each is a project file in two parts, as its table seldom changes.

/** @typedef {{ id: string, time: number, title: string, hasOwnData: boolean }} Work */

const MOST_WORKS = 30;

/** Milliseconds after which storage that does not answer counts as blocked. */
const PATIENCE = 3000;

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

export function database() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("unspiral", 1);
    request.onupgradeneeded = () => {
      for (const name of ["works", "openings", "endings"]) request.result.createObjectStore(name);
    };
    request.onsuccess = () => {
      request.result.onclose = forget;
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
    setTimeout(() => reject(new Error("The browser's storage does not answer.")), PATIENCE);
  });
  opening.catch(forget);
  return opening;
}

function forget() {
  opening = undefined;
}

/**
 * Makes requests in one transaction, and gives their results once it is done.
 * @param {IDBTransactionMode} mode
 * @param {(works: IDBObjectStore, openings: IDBObjectStore, endings: IDBObjectStore) => IDBRequest[]} ask
 * @returns {Promise<any[]>}
 */
async function transact(mode, ask) {
  const transaction = (await database()).transaction(["works", "openings", "endings"], mode);
  const requests = ask(
    transaction.objectStore("works"),
    transaction.objectStore("openings"),
    transaction.objectStore("endings"),
  );
  // At once, for the page may be closing.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(requests.map((request) => request.result));
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<Work[]>} The latest first. */
export async function listWorks() {
  const [works] = await transact("readonly", (works) => [works.getAll()]);
  return works.sort((/** @type {Work} */ a, /** @type {Work} */ b) => b.time - a.time);
}

/** @param {string} id */
export async function readWork(id) {
  const parts = await transact("readonly", (_, openings, endings) => [openings.get(id), endings.get(id)]);
  return parts.every(Boolean) ? new Blob([parts[0], ...parts[1]]) : null;
}

/**
 * Gives whether the store has an ending for the work.
 * @param {Work} work
 * @param {BlobPart} opening
 * @param {BlobPart | null} ending Null keeps the one that is stored.
 */
export async function writeWork(work, opening, ending) {
  const results = await transact("readwrite", (works, openings, endings) => [
    works.put(work, work.id),
    openings.put(opening, work.id),
    ending ? endings.put([ending], work.id) : endings.getKey(work.id),
  ]);
  return Boolean(results[2]);
}

/** @param {Work[]} works */
export function deleteWorks(works) {
  return transact("readwrite", (...stores) =>
    works.flatMap(({ id }) => stores.map((store) => store.delete(id))),
  );
}

/** A table or a painting cannot be had again, so only the user deletes one. */
export async function deleteOldWorks() {
  await deleteWorks((await listWorks()).filter((work) => !work.hasOwnData).slice(MOST_WORKS));
}
