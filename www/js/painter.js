// Draws a Scene on a canvas. The screen and every exported picture go through here.

/** @import { Colour, Item, Pen, Scene } from "../generated/types" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

const FONT = "system-ui, sans-serif";
const MOST_CACHED = 1000;

/** @type {Map<string, Context>} */
const canvases = new Map();
/** @type {Map<string, ImageBitmap>} */
const stamps = new Map();

/**
 * Fills the whole canvas with the scene.
 * @param {Context} context
 * @param {Scene} scene
 */
export function paint(context, scene) {
  const { width, height } = context.canvas;
  context.setTransform(width / scene.size[0], 0, 0, height / scene.size[1], 0, 0);
  context.clearRect(0, 0, ...scene.size);
  context.textBaseline = "middle";
  context.lineJoin = "round";
  for (const item of scene.items) paintItem(context, item);
}

/**
 * A canvas that is kept in main memory, where reading it back is quick.
 * @param {number} width
 * @param {number} height
 */
export function offscreen(width, height) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (context);
}

/**
 * @param {Context} context
 * @param {Item} item
 */
function paintItem(context, item) {
  switch (item.kind) {
    case "image": {
      const image = new ImageData(new Uint8ClampedArray(item.pixels.buffer), item.columns);
      const source = cached(canvases, `${image.width}x${image.height}`, () =>
        offscreen(image.width, image.height),
      );
      source.putImageData(image, 0, 0);
      context.imageSmoothingEnabled = item.smooth;
      context.drawImage(source.canvas, item.rect.x, item.rect.y, item.rect.width, item.rect.height);
      return;
    }
    case "path":
      return paintPath(context, item);
    case "markers":
      return paintMarkers(context, item);
    case "text": {
      const { size, bold, colour, align, upright } = item.font;
      context.font = `${bold ? 600 : 400} ${size}px ${FONT}`;
      context.fillStyle = css(colour);
      context.textAlign = align;
      if (!upright) return context.fillText(item.text, ...item.at);
      context.save();
      context.transform(0, -1, 1, 0, ...item.at);
      context.fillText(item.text, 0, 0);
      return context.restore();
    }
    case "group":
      context.save();
      context.translate(...item.offset);
      context.beginPath();
      context.rect(item.clip.x, item.clip.y, item.clip.width, item.clip.height);
      context.clip();
      for (const inner of item.items) paintItem(context, inner);
      return context.restore();
  }
}

/**
 * @param {Context} context
 * @param {Extract<Item, { kind: "path" }>} item
 */
function paintPath(context, { points, pen, closed }) {
  const places = new Float32Array(points.buffer);
  const path = new Path2D();
  let drawing = false;
  for (let at = 0; at < places.length; at += 2) {
    const isGap = Number.isNaN(places[at]);
    if (!isGap && drawing) path.lineTo(places[at], places[at + 1]);
    else if (!isGap) path.moveTo(places[at], places[at + 1]);
    drawing = !isGap;
  }
  if (closed) path.closePath();
  ink(context, path, pen);
}

/**
 * Stamping one small picture is many times quicker than filling a path for each point.
 * @param {Context} context
 * @param {Extract<Item, { kind: "markers" }>} item
 */
function paintMarkers(context, { points, shape, radius, pen }) {
  const { a: scaleX, d: scaleY, e: left, f: top } = context.getTransform();
  const reach = Math.ceil((1.4 * radius + pen.width) * scaleX);
  const stamp = cached(
    stamps,
    [shape, radius, scaleX.toFixed(2), pen.fill, pen.stroke, pen.width, pen.dash].join(),
    () => {
      const stamp = offscreen(2 * reach, 2 * reach);
      const path = new Path2D();
      path.addPath(new Path2D(shape), { a: radius, d: radius });
      stamp.setTransform(scaleX, 0, 0, scaleX, reach, reach);
      stamp.lineJoin = "round";
      ink(stamp, path, pen);
      // Drawing from a canvas would flush that canvas for every point.
      return stamp.canvas.transferToImageBitmap();
    },
  );
  const places = new Float32Array(points.buffer);
  const half = stamp.width / 2;
  context.save();
  context.resetTransform();
  for (let at = 0; at < places.length; at += 2) {
    const x = Math.round(places[at] * scaleX + left);
    context.drawImage(stamp, x - half, Math.round(places[at + 1] * scaleY + top) - half);
  }
  context.restore();
}

/**
 * @param {Context} context
 * @param {Path2D} path
 * @param {Pen} pen
 */
function ink(context, path, pen) {
  if (pen.fill & 0xff) {
    context.fillStyle = css(pen.fill);
    context.fill(path);
  }
  if (pen.stroke & 0xff) {
    context.strokeStyle = css(pen.stroke);
    context.lineWidth = pen.width;
    context.setLineDash(pen.dash ? [pen.dash] : []);
    context.stroke(path);
  }
}

/** @param {Colour} colour */
export function css(colour) {
  return `#${colour.toString(16).padStart(8, "0")}`;
}

/**
 * @template Value
 * @param {Map<string, Value>} cache
 * @param {string} key
 * @param {() => Value} create
 */
function cached(cache, key, create) {
  if (cache.size > MOST_CACHED) cache.clear();
  const value = cache.get(key) ?? create();
  cache.set(key, value);
  return value;
}
