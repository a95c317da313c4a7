import { applyPalette, GIFEncoder, quantize } from "gifenc";

/** Encodes ImageData frames on one palette, made from the last of them. */
export function timeGifenc(frames) {
  const start = performance.now();
  const palette = quantize(frames.at(-1).data, 256);
  const encoder = GIFEncoder();
  frames.forEach(({ data, width, height }, index) => {
    encoder.writeFrame(applyPalette(data, palette), width, height, {
      palette: index ? undefined : palette,
      delay: 100,
    });
  });
  encoder.finish();
  return { milliseconds: performance.now() - start, file: new Blob([encoder.bytes()]) };
}
