// Paints the pictures that Rust describes, and makes files of them.

import { Assistant } from "../assistant.js";
import { offscreen, paint } from "../painter.js";
import { written } from "../parcel.js";
import { breathe, timeLeft } from "../time.js";
import { toPng } from "./png.js";

/** @import { Film } from "../../generated/unspiral" */
/** @import { Watch } from "./index.js" */

/**
 * @param {Film} film
 * @param {Watch} watch
 */
export async function nextScene(film, { signal }) {
  for (;;) {
    signal?.throwIfAborted();
    const scene = film.prepare(timeLeft());
    if (scene) return scene;
    await breathe();
  }
}

/**
 * @param {Film} film
 * @param {Watch} watch
 * @param {(context: CanvasRenderingContext2D, seconds: number) => Promise<unknown>} use
 */
async function eachFrame(film, watch, use) {
  const [context, { seconds }] = [offscreen(film.width, film.height), film];
  for (const [index, duration] of seconds.entries()) {
    const scene = await nextScene(film, watch);
    await breathe();
    paint(context, scene);
    await breathe();
    await use(context, duration);
    watch.onProgress?.((index + 1) / seconds.length);
    await breathe();
  }
}

/** @type {(film: Film, watch: Watch) => Promise<Blob>} */
export async function toGif(film, watch) {
  await eachFrame(film, watch, async (context) => {
    const image = context.getImageData(0, 0, film.width, film.height);
    await breathe();
    film.addToGif(image);
  });
  return new Blob([film.finishGif()], { type: "image/gif" });
}

/** @type {(film: Film, watch: Watch, format: unknown) => Promise<Blob>} */
export async function toVideo(film, watch, format) {
  const encoder = new Assistant("video-worker.js");
  try {
    await encoder.ask({ format, width: film.width, height: film.height });
    await eachFrame(film, watch, (context, seconds) => {
      const { buffer } = context.getImageData(0, 0, film.width, film.height).data;
      return encoder.ask({ pixels: buffer, seconds }, [buffer]);
    });
    return await encoder.ask({});
  } finally {
    encoder.close();
  }
}

/** @type {(film: Film, watch: Watch) => Promise<Blob>} */
export async function toPicture(film, watch) {
  return toPng(await nextScene(film, watch), [film.width, film.height]);
}

/** @type {(film: Film, watch: Watch) => Promise<Blob>} */
export async function toSvg(film, watch) {
  await nextScene(film, watch);
  return new Blob([await written(film.svg(), watch.signal)], { type: "image/svg+xml" });
}

/**
 * Frees the film once `use` is done with it.
 * @template Result
 * @param {Film} film
 * @param {(film: Film) => Promise<Result>} use
 */
export function withFilm(film, use) {
  return use(film).finally(() => film.free());
}
