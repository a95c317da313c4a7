// Exports, for scripts and for the page's buttons.

import { make } from "../dom.js";
import { Progress, showError } from "../notices.js";
import { exportGif } from "./gif.js";

/** @import { App } from "../app.js" */

/**
 * @typedef {object} Watch
 * @property {AbortSignal} [signal]
 * @property {(share: number) => void} [onProgress]
 */

/** @type {Record<string, (app: App, options: unknown, watch: Watch) => Promise<Blob>>} */
const EXPORTERS = { gif: exportGif };

/**
 * @param {App} app
 * @param {unknown} kind
 * @param {unknown} options
 * @param {Watch} [watch]
 */
export async function exportBlob(app, kind, options, watch = {}) {
  const kinds = Object.keys(EXPORTERS);
  if (!kinds.includes(String(kind)))
    throw new Error(`kind must be one of ${kinds.join(", ")}, not "${kind}".`);
  return EXPORTERS[String(kind)](app, options, watch);
}

/**
 * Makes a file under a progress bar, and downloads it unless the user cancels.
 * @param {string} name
 * @param {(watch: Watch) => Promise<Blob>} create
 */
export async function download(name, create) {
  const cancel = new AbortController();
  const progress = new Progress(() => cancel.abort());
  const onProgress = (/** @type {number} */ share) => progress.update(`Making ${name}`, share);
  try {
    onProgress(0);
    const href = URL.createObjectURL(await create({ signal: cancel.signal, onProgress }));
    make("a", { href, download: name }).click();
    // The browser reads the blob some time after the click.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    if (!cancel.signal.aborted) showError(error);
  } finally {
    progress.hide();
  }
}
