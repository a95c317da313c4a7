import { BufferSource, Input, MP4 } from "mediabunny";
import { PNG } from "pngjs";
import {
  button,
  call,
  decodeGif,
  difference,
  downloaded,
  expect,
  exported,
  loadTable,
  test,
} from "../support/lab.js";

/** Lets the browser's own decoders read a file, in a blank tab, and gives its size, length and last pixels. */
async function decoded(context, bytes, type) {
  const page = await context.newPage();
  return page.evaluate(
    async (src) => {
      const isVideo = src.startsWith("data:video");
      const media = Object.assign(document.createElement(isVideo ? "video" : "img"), { src });
      const event = (name) =>
        new Promise((resolve, reject) => Object.assign(media, { [`on${name}`]: resolve, onerror: reject }));
      await event(isVideo ? "loadeddata" : "load");
      if (isVideo) {
        // The seeked event can come before the frame is ready to be drawn.
        const last = media.duration - 0.05;
        document.body.append(media);
        await new Promise((resolve) => {
          const look = (_, { mediaTime }) =>
            mediaTime > last - 0.2 ? resolve() : media.requestVideoFrameCallback(look);
          media.requestVideoFrameCallback(look);
          media.currentTime = last;
        });
      }
      const [width, height] = [media.videoWidth ?? media.width, media.videoHeight ?? media.height];
      const canvas = new OffscreenCanvas(width, height).getContext("2d");
      canvas.drawImage(media, 0, 0);
      return {
        width,
        height,
        seconds: media.duration,
        pixels: canvas.getImageData(0, 0, width, height).data,
      };
    },
    `data:${type};base64,${bytes.toString("base64")}`,
  );
}

test("PNG, SVG, GIF and video show the same picture", async ({ lab, context }) => {
  await call(lab, "trainTo", 600);
  const options = { size: 640, panels: ["input", "network"] };
  const png = PNG.sync.read(await exported(lab, "png", options));
  const other = PNG.sync.read(await exported(lab, "png", { ...options, epochs: [0] }));
  expect([png.width, png.height]).toEqual([640, 384]);
  expect(difference(png.data, other.data)).toBeGreaterThan(4);
  const svg = await exported(lab, "svg", options);
  expect(String(svg)).toMatch(/<text[^>]*>Epoch 600/);
  expect(difference(png.data, (await decoded(context, svg, "image/svg+xml")).pixels)).toBeLessThan(3);
  const moving = { ...options, epochs: [0, 100, 600], fps: 2 };
  expect(difference(png.data, decodeGif(await exported(lab, "gif", moving)).frames[2].pixels)).toBeLessThan(
    1.5,
  );
  const video = await decoded(
    context,
    await exported(lab, "video", { ...moving, format: "webm" }),
    "video/webm",
  );
  expect(video).toMatchObject({ width: 640, height: 384, seconds: expect.closeTo(3, 0.5) });
  expect(difference(png.data, video.pixels)).toBeLessThan(3);
});

test("the dialog previews a dark filmstrip, and refuses what it cannot make", async ({ lab }) => {
  await button(lab, "More exports").click();
  await lab.getByRole("combobox", { name: "Format" }).selectOption("png");
  await lab.getByRole("dialog").getByRole("combobox", { name: "Theme" }).selectOption("dark");
  await lab.getByRole("combobox", { name: "Show", exact: true }).selectOption("listed");
  const type = async (text) => {
    await lab.getByRole("textbox", { name: "Epochs" }).fill(text);
    await lab.keyboard.press("Tab");
  };
  await type("0, ten");
  await expect(lab.getByRole("dialog")).toContainText("Each of the Epochs must be");
  await expect(button(lab, "Download")).toBeDisabled();
  await type("0, 50 400");
  await expect(lab.getByRole("dialog")).toContainText("1920 × 1337 pixels");
  const strip = PNG.sync.read(await downloaded(lab, () => button(lab, "Download").click()));
  expect([strip.width, strip.height, ...strip.data.subarray(0, 3)]).toEqual([1920, 1337, 0x18, 0x1b, 0x24]);
  expect((await call(lab, "status")).epoch).toBe(3000);
});

test("a GIF of an odd size, and one whose frames repeat, decode to the picture", async ({ lab }) => {
  const options = { size: 211, panels: ["input"] };
  const { data } = PNG.sync.read(await exported(lab, "png", { ...options, epochs: [200] }));
  const { frames } = decodeGif(await exported(lab, "gif", { ...options, epochs: [0, 200, 200] }));
  expect(frames.map(({ pixels }) => difference(data, pixels) < 1.5)).toEqual([false, true, true]);
});

test("names stay text in an SVG", async ({ lab }) => {
  await loadTable(lab, "</text><script>x</script>,a&b\u0001,label\n1.5,2,<g>\n2.5,1,]]>\n");
  const svg = String(await exported(lab, "svg"));
  const found = await lab.evaluate((svg) => {
    const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [
      parsed.querySelectorAll("parsererror, script").length,
      parsed.documentElement.textContent.includes("<script>x"),
    ];
  }, svg);
  expect(found).toEqual([0, true]);
});

test("a GIF frame is the same whatever came before it, and however long it stays", async ({ lab }) => {
  const options = { size: 512, panels: ["input"] };
  const late = decodeGif(await exported(lab, "gif", { ...options, epochs: [0, 300, 320, 330, 400] }));
  const alone = decodeGif(await exported(lab, "gif", { ...options, epochs: [330] }));
  expect(difference(late.frames[3].pixels, alone.frames[0].pixels)).toBe(0);
  expect(difference(late.frames[2].pixels, alone.frames[0].pixels)).toBeGreaterThan(0);
});

test("an MP4 has a steady rate, the limited range, and a level that fits", async ({ lab }) => {
  await call(lab, "trainTo", 100);
  const bytes = await exported(lab, "video", { format: "mp4", fps: 50, size: 1920, frames: 5 });
  const track = await new Input({ source: new BufferSource(bytes), formats: [MP4] }).getPrimaryVideoTrack();
  expect((await track.computePacketStats()).averagePacketRate).toBeCloseTo(50);
  expect(await track.getColorSpace()).toMatchObject({ matrix: "bt709", fullRange: false });
  // 120 by 60 macroblocks, 50 times a second, are more than level 4.1 allows.
  expect(bytes[bytes.indexOf("avcC") + 7]).toBeGreaterThanOrEqual(42);
});

test("listed epochs may have commas between thousands", async ({ lab }) => {
  const svg = String(await exported(lab, "svg", { epochs: "1,000, 3,000", panels: ["input"] }));
  expect(svg.match(/>Epoch [\d,]+/g)).toEqual([">Epoch 1,000", ">Epoch 3,000"]);
});
