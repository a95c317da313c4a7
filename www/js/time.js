// Long work is done in slices, with a pause for input and painting between them.

/** @import { Task } from "../generated/unspiral" */

/** Milliseconds of work between two pauses. */
const SLICE = 12;

/** @type {(() => void)[]} */
const waiting = [];
const channel = new MessageChannel();
channel.port1.onmessage = () => waiting.shift()?.();

/**
 * Lets the browser run. Unlike a timer or an animation frame, a message is not held back in a hidden tab.
 * @returns {Promise<void>}
 */
export function breathe() {
  return new Promise((resolve) => {
    waiting.push(resolve);
    channel.port2.postMessage(null);
  });
}

/** When the first slice since the last pause began. */
let busySince = 0;

/** Milliseconds for one more slice. Slices that follow each other without a pause share their time. */
export function timeLeft(whole = SLICE) {
  if (!busySince) {
    busySince = performance.now();
    breathe().then(() => {
      busySince = 0;
    });
  }
  return whole - (performance.now() - busySince);
}

/**
 * Runs a task to its end, and frees it.
 * @param {Task} task
 * @param {AbortSignal} [signal]
 */
export async function complete(task, signal) {
  try {
    for (;;) {
      signal?.throwIfAborted();
      const result = task.run(timeLeft());
      if (result !== undefined) return result;
      await breathe();
    }
  } finally {
    task.free();
  }
}

/** A frame that comes later than this, as after a hidden tab, does not owe all the epochs in between. */
const LONGEST_FRAME = 100;

/**
 * The time that a frame accounts for.
 * @param {number} last The previous frame's time stamp, or 0 if there was none.
 * @param {number} now
 */
export function frameSeconds(last, now) {
  return last ? Math.min(now - last, LONGEST_FRAME) / 1000 : 0;
}
