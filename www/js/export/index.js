// Exports, for scripts and for the page's buttons.

import { Film } from "../../generated/unspiral.js";
import { make } from "../dom.js";
import { Progress, showError } from "../notices.js";
import { written } from "../parcel.js";
import { toGif, toPicture, toSvg, toVideo, withFilm } from "./film.js";

/** @import { App } from "../app.js" */

/**
 * @typedef {object} Watch
 * @property {AbortSignal} [signal]
 * @property {(share: number) => void} [onProgress]
 */

/** @typedef {(app: App, options: any, watch: Watch) => Promise<Blob>} Exporter */

/** @type {(medium: "gif" | "still", encode: (film: Film, watch: Watch) => Promise<Blob>) => Exporter} */
const figure = (medium, encode) => (app, options, watch) =>
  withFilm(new Film(app.studio, medium, options), (film) => encode(film, watch));

/** @type {(kind: string, type: string) => Exporter} */
const file =
  (kind, type) =>
  async (app, options, { signal }) =>
    new Blob([await written(app.studio.writeFile(kind, options), signal)], { type });

/** @type {Record<string, Exporter>} */
const EXPORTERS = {
  gif: figure("gif", toGif),
  png: figure("still", toPicture),
  svg: figure("still", toSvg),
  video(app, options, watch) {
    const { format, ...rest } = options ?? {};
    return withFilm(new Film(app.studio, "video", typeof options === "object" ? rest : options), (film) =>
      toVideo(film, watch, format),
    );
  },
  onnx: file("onnx", "application/octet-stream"),
  numpy: file("numpy", "text/x-python"),
  pytorch: file("pytorch", "text/x-python"),
  data: file("data", "text/csv"),
  predictions: file("predictions", "text/csv"),
  activations: file("activations", "text/csv"),
  async project({ studio }) {
    const parts = await Promise.all([written(studio.projectOpening()), written(studio.projectEnding(true))]);
    return new Blob(parts, { type: "application/json" });
  },
};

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
    const blob = await create({ signal: cancel.signal, onProgress });
    const href = URL.createObjectURL(blob);
    make("a", { href, download: name }).click();
    // The browser reads the blob some time after the click.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    if (!cancel.signal.aborted) showError(error);
  } finally {
    progress.hide();
  }
}
