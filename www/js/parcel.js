// Files on their way to and from Rust. They cross in pieces, with a pause after each.

import { Parcel } from "../generated/unspiral.js";
import { breathe, complete } from "./time.js";

/** @import { Task } from "../generated/unspiral" */

/** Bytes. */
const PIECE = 1 << 21;

/** @param {Uint8Array} bytes */
export async function parcelOf(bytes) {
  const parcel = new Parcel(bytes.length);
  for (let start = 0; start < bytes.length; start += PIECE) {
    if (start > 0) await breathe();
    parcel.append(bytes.subarray(start, start + PIECE));
  }
  return parcel;
}

/**
 * The file that a task writes. A small one comes as bytes, without a pause.
 * @param {Task} task
 * @param {AbortSignal} [signal]
 * @returns {Promise<BlobPart>}
 */
export async function written(task, signal) {
  /** @type {Parcel} */
  const parcel = await complete(task, signal);
  try {
    if (parcel.size <= PIECE) return parcel.slice(0, PIECE);
    const pieces = [];
    for (let start = 0; start < parcel.size; start += PIECE) {
      await breathe();
      pieces.push(new Blob([parcel.slice(start, start + PIECE)]));
    }
    return new Blob(pieces);
  } finally {
    parcel.free();
  }
}

/**
 * The same with no pause, and as bytes however large: only those can be stored while the page is closing.
 * @param {Task} task
 */
export function writtenAtOnce(task) {
  /** @type {Parcel} */
  const parcel = task.run(Number.POSITIVE_INFINITY);
  const bytes = parcel.slice(0, parcel.size);
  for (const used of [task, parcel]) used.free();
  return bytes;
}
