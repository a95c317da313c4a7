// The Export GIF button, and the dialog for every other export.

import { Film } from "../../generated/unspiral.js";
import { wireTabs } from "../controls/tabs.js";
import {
  all,
  buttonById,
  byId,
  checkboxes,
  dialogById,
  inputById,
  selectById,
  setOptions,
  setText,
} from "../dom.js";
import { paint } from "../painter.js";
import { nextScene, withFilm } from "./film.js";
import { download, exportBlob } from "./index.js";

/** @import { App } from "../app.js" */
/** @import { ExportOptions } from "../../generated/types" */

const LISTED = { name: "listed", label: "Listed epochs" };

/**
 * @param {App} app
 * @param {ExportOptions} offer
 */
export function wireExports(app, { presets, panels }) {
  const dialog = dialogById("export-dialog");
  const [format, frames, theme] = ["format", "frames", "theme"].map((key) => selectById(`export-${key}`));
  const [count, epochs, size, fps, captions] = ["count", "epochs", "size", "fps", "captions"].map((key) =>
    inputById(`export-${key}`),
  );
  /** @type {Set<string>} */
  const underWay = new Set();
  /** @type {(name: string, kind: string, options?: unknown) => Promise<void>} */
  const save = async (name, kind, options) => {
    dialog.close();
    if (underWay.has(name)) return;
    underWay.add(name);
    await download(name, (watch) => exportBlob(app, kind, options, watch));
    underWay.delete(name);
  };
  for (const button of all("[data-export]")) {
    button.addEventListener("click", () => save(String(button.dataset.file), String(button.dataset.export)));
  }

  const chosenPanels = checkboxes(byId("export-panels"), panels, ["input", "hidden"]);
  const medium = () => /** @type {"gif" | "video" | "still"} */ (format.selectedOptions[0].dataset.medium);
  const typed = (/** @type {HTMLInputElement} */ box) =>
    box.value && !box.closest("[hidden]") ? box.valueAsNumber : undefined;
  const options = () => ({
    ...(frames.value === LISTED.name
      ? { epochs: epochs.value }
      : { preset: frames.value, frames: typed(count) }),
    ...{
      panels: chosenPanels(),
      size: typed(size),
      fps: typed(fps),
      captions: captions.checked,
      theme: theme.value,
    },
  });
  byId("export-save").onclick = () =>
    medium() === "video"
      ? save(`unspiral.${format.value}`, "video", { ...options(), format: format.value })
      : save(`unspiral.${format.value}`, format.value, options());

  let previewing = new AbortController();
  const refresh = () => {
    const shown = {
      count: frames.value === "run",
      epochs: frames.value === LISTED.name,
      fps: medium() !== "still",
    };
    for (const [key, isShown] of Object.entries(shown))
      byId(`export-${key}`).parentElement?.toggleAttribute("hidden", !isShown);
    previewing.abort();
    previewing = new AbortController();
    preview(() => new Film(app.studio, medium(), options()), previewing.signal);
  };
  let lastMedium = medium();
  format.onchange = () => {
    if ((medium() === "still") !== (lastMedium === "still") && ["run", "now"].includes(frames.value))
      frames.value = medium() === "still" ? "now" : "run";
    lastMedium = medium();
  };
  setOptions(frames, [...presets, LISTED], "run");
  byId("pane-figure").onchange = refresh;
  dialog.onclose = () => previewing.abort();
  wireTabs(byId("export-tabs"));
  byId("export-more").onclick = () => {
    theme.value = app.controls.view.theme;
    dialog.showModal();
    refresh();
  };
}

/**
 * Shows an animation's last frame, or the whole of a picture.
 * @param {() => Film} create
 * @param {AbortSignal} signal
 */
async function preview(create, signal) {
  const [canvas, note, problem] = [
    /** @type {HTMLCanvasElement} */ (byId("export-preview")),
    byId("export-note"),
    byId("export-problem"),
  ];
  buttonById("export-save").disabled = false;
  problem.hidden = true;
  canvas.ariaBusy = "true";
  try {
    await withFilm(create(), async (film) => {
      const { width, height, seconds } = film;
      const length = `, ${seconds.length} frames in ${seconds.reduce((sum, more) => sum + more).toFixed(1)} s; this is the last`;
      setText(note, `${width} × ${height} pixels${seconds.length > 1 ? length : ""}.`);
      film.skipToLast();
      const scene = await nextScene(film, { signal });
      Object.assign(canvas, { width, height, ariaBusy: "false" });
      paint(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), scene);
    });
  } catch (error) {
    if (signal.aborted) return;
    setText(problem, /** @type {Error} */ (error).message);
    setText(note, "");
    problem.hidden = false;
    buttonById("export-save").disabled = true;
  }
}
