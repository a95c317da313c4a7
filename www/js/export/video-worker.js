// Encodes one video with the browser's own codecs. It is asked to start, to add each frame, and to finish.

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
import { answerWith } from "../assistant.js";

/** @import { VideoCodec } from "mediabunny" */

/** @type {Map<unknown, VideoCodec[]>} MP4 with H.264 comes first: it is what slide programs play. */
const CODECS = new Map(
  /** @type {[unknown, VideoCodec[]][]} */ ([
    [undefined, ["avc", "vp9", "vp8"]],
    ["mp4", ["avc"]],
    ["webm", ["vp9", "vp8"]],
  ]),
);

/** @type {Awaited<ReturnType<typeof start>>} */
let video;
let timestamp = 0;

/** @param {{ format: unknown, width: number, height: number }} question */
async function start({ format, width, height }) {
  const codecs = CODECS.get(format);
  if (!codecs) throw new Error(`format must be one of mp4, webm, not ${JSON.stringify(format)}.`);
  const codec = await getFirstEncodableVideoCodec(codecs, { width, height, quality: QUALITY_VERY_HIGH });
  if (!codec) {
    const cause = isSecureContext ? `at ${width} by ${height} pixels` : "on a page without https";
    throw new Error(
      `This browser cannot encode ${format ?? "any"} video ${cause}. Choose another format, such as GIF.`,
    );
  }
  const output = new Output({
    format: codec === "avc" ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  const source = new VideoSampleSource({ codec, quality: QUALITY_VERY_HIGH });
  output.addVideoTrack(source);
  await output.start();
  return { output, source, codedWidth: width, codedHeight: height };
}

/** Seconds. Players cut a last frame short, so a long one is given several times. */
const LONGEST_FRAME = 0.1;

answerWith(async (question) => {
  if (question.width) {
    video = await start(question);
    return null;
  }
  const { output, source, ...size } = video;
  if (!question.pixels) {
    await output.finalize();
    return new Blob([/** @type {ArrayBuffer} */ (output.target.buffer)], { type: output.format.mimeType });
  }
  const repeats = Math.ceil(question.seconds / LONGEST_FRAME - 1e-6);
  for (let repeat = 0; repeat < repeats; repeat++) {
    const duration = question.seconds / repeats;
    const sample = new VideoSample(question.pixels, { format: "RGBX", ...size, timestamp, duration });
    await source.add(sample);
    sample.close();
    timestamp += duration;
  }
  return null;
});
