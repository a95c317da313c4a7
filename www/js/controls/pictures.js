// The controls that come with pictures: the pad, and the hidden plot's zoom and tour.

import { setText } from "../dom.js";
import { placeOn } from "../panels.js";

/** @import { Shell } from "../shell.js" */

/** The zoom doubles for so many pixels of scrolling. */
const PIXELS_PER_DOUBLING = 120;

/** @param {Shell} shell */
export function wirePictures(shell) {
  const [pad, tour] = [shell.input("pad"), shell.button("tour")];
  const [input, hidden] = ["input", "hidden"].map((panel) => shell.all(`[data-panel=${panel}]`)[0]);
  pad.onchange = () => shell.act({ brush: { on: pad.checked } });
  shell.buttons({
    "pad-clear": { brush: "clear" },
    tour: { look: "playOrStopTour" },
    "zoom-in": { pointer: { zoom: { factor: 2, at: null } } },
    "zoom-out": { pointer: { zoom: { factor: 0.5, at: null } } },
  });
  // Browsers report a pinch on a touchpad as scrolling with Ctrl held.
  hidden.onwheel = (event) => {
    if (!event.ctrlKey || !shell.controls.hidden.offersZoom) return;
    event.preventDefault();
    const factor = 2 ** (-event.deltaY / PIXELS_PER_DOUBLING);
    shell.act({ pointer: { zoom: { factor, at: placeOn(shell, hidden, event) } } });
  };
  /** @type {(key: string, isShown: boolean) => void} */
  const showChip = (key, isShown) =>
    void shell.all(`[data-view=${key}]`)[0].parentElement?.toggleAttribute("hidden", !isShown);

  shell.on("controls", ({ data: { hasPictures, brushOn }, hidden: plot, view, settings }) => {
    pad.checked = hasPictures && brushOn;
    pad.parentElement?.toggleAttribute("hidden", !hasPictures);
    shell.byId("pad-clear").hidden = !pad.checked;
    input.classList.toggle("draggable", pad.checked);
    hidden.classList.toggle("draggable", view.zoom > 1);
    showChip("regions", !hasPictures);
    showChip("mistakes", settings.target === "label" && !pad.checked);
    showChip("grid", plot.hasGrid);
    for (const id of ["zoom-in", "zoom-out"]) shell.byId(id).hidden = !plot.offersZoom;
    tour.hidden = plot.projection !== "tour";
    setText(tour, plot.isTouring ? "Pause tour" : "Play tour");
  });
}
