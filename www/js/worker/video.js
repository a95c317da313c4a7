// Encodes a video with the browser's own codecs.

import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_VERY_HIGH,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";

import { toI420 } from "../../generated/unspiral.js";

/** @import { VideoCodec } from "mediabunny" */

/** @type {Record<"video" | "mp4" | "webm", VideoCodec[]>} MP4 with H.264 comes first: it is what slide programs play. */
const CODECS = { video: ["avc", "vp9", "vp8"], mp4: ["avc"], webm: ["vp9", "vp8"] };

/** Slide programs expect a steady rate, and not too low a one. A picture that stays longer is given several times. */
const LEAST_RATE = 10;

/**
 * @param {keyof typeof CODECS} format
 * @param {number} width
 * @param {number} height
 * @param {number} shortest The seconds for which the briefest picture stays.
 */
export async function startVideo(format, width, height, shortest) {
  const frameRate = Math.ceil(shortest * LEAST_RATE - 1e-6) / shortest;
  const codec = await getFirstEncodableVideoCodec(CODECS[format], {
    width,
    height,
    quality: QUALITY_VERY_HIGH,
  });
  if (!codec) {
    const cause = isSecureContext ? `at ${width} by ${height} pixels` : "on a page without https";
    throw new Error(
      `This browser cannot encode ${format === "video" ? "any" : format} video ${cause}. Choose another format, such as GIF.`,
    );
  }
  const output = new Output({
    format: codec === "avc" ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  const source = new VideoSampleSource({ codec, quality: QUALITY_VERY_HIGH });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  let frames = 0;
  return {
    /** @type {(image: ImageData, seconds: number) => Promise<void>} */
    async add(image, seconds) {
      const planes = toI420(image);
      for (const end = frames + Math.round(seconds * frameRate); frames < end; frames++) {
        const sample = new VideoSample(planes, {
          format: "I420",
          codedWidth: width,
          codedHeight: height,
          colorSpace: { primaries: "bt709", transfer: "bt709", matrix: "bt709", fullRange: false },
          timestamp: frames / frameRate,
          duration: 1 / frameRate,
        });
        await source.add(sample);
        sample.close();
      }
    },
    async finish() {
      await output.finalize();
      return new Blob([/** @type {ArrayBuffer} */ (output.target.buffer)], { type: output.format.mimeType });
    },
  };
}
