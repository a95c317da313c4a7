// Paints each frame that Rust describes, and hands the pixels back to be encoded.

import { GifExport } from "../../generated/unspiral.js";
import { offscreen, paint } from "../painter.js";
import { breathe, SLICE } from "../time.js";

/** @import { App } from "../app.js" */
/** @import { Watch } from "./index.js" */

/**
 * @param {App} app
 * @param {unknown} options
 * @param {Watch} watch
 */
export function exportGif(app, options, watch) {
  return encodeGif(new GifExport(app.studio, options), watch);
}

/**
 * @param {GifExport} gif It is freed.
 * @param {Watch} watch
 */
export async function encodeGif(gif, { signal, onProgress }) {
  try {
    const context = offscreen(gif.width, gif.height);
    for (let done = 0; done < gif.frames; ) {
      const scene = gif.prepare(SLICE);
      if (scene) {
        paint(context, scene);
        const image = context.getImageData(0, 0, gif.width, gif.height);
        await breathe();
        gif.add(image);
        done += 1;
        onProgress?.(done / gif.frames);
      }
      await breathe();
      signal?.throwIfAborted();
    }
  } catch (error) {
    gif.free();
    throw error;
  }
  return new Blob([gif.finish()], { type: "image/gif" });
}
