// A scene as a PNG file.

import { offscreen, paint } from "../painter.js";

/** @import { Scene } from "../../generated/types" */

/** Pixels for each of the scene's units: sharp enough for print and for HiDPI slides. */
const DENSITY = 2;

/**
 * @param {Scene} scene
 * @returns {Promise<Blob>}
 */
export function toPng(scene) {
  const context = offscreen(DENSITY * scene.size[0], DENSITY * scene.size[1]);
  paint(context, scene);
  return new Promise((resolve, reject) =>
    context.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The PNG could not be made.")))),
  );
}
