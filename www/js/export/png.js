// A scene as a PNG file.

import { offscreen, paint } from "../painter.js";

/** @import { Scene } from "../../generated/types" */

/** Pixels for each of the scene's units: sharp enough for print and for HiDPI slides. */
const DENSITY = 2;

/**
 * @param {Scene} scene
 * @param {number[]} [pixels] The width and the height.
 * @returns {Promise<Blob>}
 */
export function toPng(scene, pixels = scene.size.map((length) => DENSITY * length)) {
  const context = offscreen(pixels[0], pixels[1]);
  paint(context, scene);
  return new Promise((resolve, reject) =>
    context.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The PNG could not be made.")))),
  );
}
