// Paints the pictures that Rust describes, and makes a file of them.

import { offscreen, paint } from "../painter.js";
import { startVideo } from "./video.js";

/** @import { Pictures } from "../../generated/unspiral" */

/**
 * @param {Pictures} pictures
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Blob>}
 */
export async function encode(pictures, onProgress) {
  const { width, height, seconds, format } = pictures;
  const context = offscreen(width, height);
  const video =
    format === "png" || format === "gif"
      ? null
      : await startVideo(format, width, height, Math.min(...seconds));
  for (const [index, duration] of seconds.entries()) {
    paint(context, pictures.scene(index));
    if (format === "png") return context.canvas.convertToBlob();
    const image = context.getImageData(0, 0, width, height);
    if (video) await video.add(image, duration);
    else pictures.addToGif(image, duration);
    onProgress((index + 1) / seconds.length);
  }
  return video ? video.finish() : pictures.finishGif();
}
