// The Export GIF button, and the dialog for every other export.

import { wireTabs } from "../controls/tabs.js";
import { checkboxes, setOptions, setText, showIfAny } from "../dom.js";
import { wireClassLooks } from "./class-looks.js";

/** @import { FigureForm, Kind, UiOptions } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

const LISTED = { name: "listed", label: "Listed epochs" };

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireExport(shell, { presets, panels }) {
  for (const button of shell.all("[data-export]")) {
    button.onclick = () => shell.act({ file: { export: /** @type {Kind} */ (button.dataset.export) } });
  }
  const [format, show, theme] = ["format", "show", "theme"].map((key) => shell.select(`export-${key}`));
  const input = (/** @type {string} */ key) => shell.input(`export-${key}`);
  const [frames, epochs, size, fps, title] = ["frames", "epochs", "size", "fps", "heading"].map(input);
  const [captions, bare, fixed] = ["captions", "bare", "fixed"].map(input);
  const chosenLooks = wireClassLooks(shell, theme);
  const chosenPanels = checkboxes(shell.byId("export-panels"), panels, ["input", "hidden"]);
  const isStill = () => ["png", "svg"].includes(format.value);
  /** @param {boolean} download */
  const send = (download) => {
    const isVideo = ["mp4", "webm"].includes(format.value);
    const form = /** @type {FigureForm} */ ({
      kind: isVideo ? "video" : format.value,
      video: isVideo ? format.value : null,
      preset: show.value === LISTED.name ? null : show.value,
      ...{ frames: frames.value, epochs: epochs.value, size: size.value, fps: fps.value },
      ...{ theme: theme.value, title: title.value, panels: chosenPanels(), ...chosenLooks() },
      ...{ captions: captions.checked, bare: bare.checked, fixedAxes: fixed.checked },
    });
    frames.parentElement?.toggleAttribute("hidden", show.value !== "run");
    epochs.parentElement?.toggleAttribute("hidden", show.value !== LISTED.name);
    fps.parentElement?.toggleAttribute("hidden", isStill());
    fixed.parentElement?.toggleAttribute("hidden", ["now", "morph"].includes(show.value));
    captions.parentElement?.toggleAttribute("hidden", bare.checked);
    shell.act({ file: { figure: { form, download } } });
  };
  let wasStill = false;
  format.onchange = () => {
    if (isStill() !== wasStill && ["run", "now"].includes(show.value)) show.value = isStill() ? "now" : "run";
    wasStill = isStill();
  };
  setOptions(show, [...presets, LISTED], "run");
  wireTabs(shell, "export-tabs");
  shell.byId("pane-figure").onchange = () => send(false);
  shell.byId("export-save").onclick = () => send(true);
  shell.byId("export-more").onclick = () => {
    theme.value = shell.controls.view.theme;
    shell.act({ dialog: "export" });
    send(false);
  };

  const preview = /** @type {HTMLCanvasElement} */ (shell.byId("export-preview"));
  shell.on("dialog", (dialog) => {
    if (dialog?.kind !== "export") return;
    const [{ note, problem, isDrawing }] = dialog.value;
    setText(shell.byId("export-note"), note);
    showIfAny(shell.byId("export-problem"), problem);
    shell.button("export-save").disabled = Boolean(problem);
    preview.ariaBusy = String(isDrawing || Boolean(problem));
  });
  shell.on("preview", async (_, file) => {
    const picture = await createImageBitmap(file);
    Object.assign(preview, { width: picture.width, height: picture.height });
    preview.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
  });
}
