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

/** @import { VideoCodec } from "mediabunny" */

/** @type {Record<"video" | "mp4" | "webm", VideoCodec[]>} MP4 with H.264 comes first: it is what slide programs play. */
const CODECS = { video: ["avc", "vp9", "vp8"], mp4: ["avc"], webm: ["vp9", "vp8"] };

/** Seconds. Players cut a last frame short, so a long one is given several times. */
const LONGEST_FRAME = 0.1;

/**
 * @param {keyof typeof CODECS} format
 * @param {number} width
 * @param {number} height
 */
export async function startVideo(format, width, height) {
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
  output.addVideoTrack(source);
  await output.start();
  let timestamp = 0;
  return {
    /** @type {(image: ImageData, seconds: number) => Promise<void>} */
    async add({ data }, seconds) {
      const repeats = Math.ceil(seconds / LONGEST_FRAME - 1e-6);
      for (let repeat = 0; repeat < repeats; repeat++) {
        const duration = seconds / repeats;
        const sample = new VideoSample(data, {
          format: "RGBX",
          codedWidth: width,
          codedHeight: height,
          timestamp,
          duration,
        });
        await source.add(sample);
        sample.close();
        timestamp += duration;
      }
    },
    async finish() {
      await output.finalize();
      return new Blob([/** @type {ArrayBuffer} */ (output.target.buffer)], { type: output.format.mimeType });
    },
  };
}
