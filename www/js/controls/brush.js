// The brush: its tools, and strokes on the input plot by mouse, pen or finger.

import { buttonById, byId, inputById, make, setChildren, setText, setValue } from "../dom.js";
import { canvasOf, magnification, sceneSize } from "../outlets.js";
import { css } from "../painter.js";
import { onSlide } from "./gestures.js";
import { ARROWS, pointerPlace } from "./pointer.js";

/** @import { App } from "../app.js" */
/** @import { UiOptions } from "../../generated/types" */

/** A stroke waits this many milliseconds for the retrained boundary before it shows what there is. */
const PATIENCE = 150;

const PIXELS_PER_KEY = 12;

/**
 * @param {App} app
 * @param {UiOptions} catalogue
 */
export function wireBrush(app, { tools }) {
  const [toggle, level] = [inputById("brush"), inputById("brush-level")];
  /** @param {object} changes */
  const set = (changes) => app.act((studio) => studio.setBrush(changes));
  /** @type {(name: string, choose: () => void, ...content: (Node | string)[]) => HTMLElement} */
  const chip = (name, choose, ...content) => {
    const radio = make("input", { type: "radio", name, class: "unseen" });
    radio.onchange = choose;
    return make("label", { class: "chip" }, radio, ...content);
  };
  const radioOf = (/** @type {Element} */ chip) => /** @type {HTMLInputElement} */ (chip.firstChild);
  let dataset = "";
  const refresh = () => {
    const { data, settings } = app.controls;
    if (dataset !== settings.dataset && settings.dataset === "empty") toggle.checked = true;
    dataset = settings.dataset;
    /** @type {HTMLElement} */ (toggle.parentElement).hidden = !data.palette;
    byId("brush-tools").hidden = !(toggle.checked && data.palette);
    byId("brush-surface").hidden = byId("brush-tools").hidden;
    if (!data.palette) return;
    const { brush, swatches, target, painted } = data.palette;
    setChildren(
      byId("brush-tool"),
      tools,
      (at) => chip("tool", () => set({ tool: tools[at].name }), tools[at].label),
      (chip, { name }) => {
        radioOf(chip).checked = name === brush.tool;
      },
    );
    setChildren(
      byId("brush-class"),
      swatches,
      (at) => chip("class", () => set({ class: at }), make("span", { class: "swatch" })),
      (chip, { name, colour, shape }, at) => {
        radioOf(chip).checked = at === target;
        radioOf(chip).ariaLabel = chip.title = `Paint ${name}`;
        const swatch = /** @type {HTMLElement} */ (chip.lastChild);
        swatch.style.background = css(colour);
        swatch.style.clipPath = shape ? `path("${shape}")` : "";
        swatch.classList.toggle("new", !shape);
      },
    );
    byId("brush-value").hidden = swatches.length > 0;
    setValue(level, brush.level);
    setText(byId("brush-level-text"), String(target));
    buttonById("brush-clear").disabled = !painted;
  };
  toggle.onchange = refresh;
  app.onControls(refresh);
  onSlide(level, (level) => set({ level }));
  byId("brush-clear").onclick = () => app.act((studio) => studio.clearPainting());
  wireStrokes(app);
}

/** @param {App} app */
function wireStrokes(app) {
  const [surface, ring] = [byId("brush-surface"), byId("brush-ring")];
  /** @type {{ path: number[], continued: boolean }[]} Strokes with places that the lab has yet to get. */
  const strokes = [];
  /** @type {(typeof strokes)[0] | null} */
  let stroke = null;
  // Each change restarts training, so the places are handed over no faster than boundaries can be shown.
  const flush = async () => {
    while (strokes.length > 0) {
      const next = strokes[0];
      app.act((studio) => studio.paint(new Float32Array(next.path.splice(0)), next.continued));
      next.continued = true;
      await Promise.race([app.drawn(), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
      app.glimpse();
      if (next.path.length === 0) strokes.shift();
    }
  };
  /** @type {number[] | null} */
  let place = null;
  /** @type {(to: number[], press: boolean) => void} */
  const move = ([x, y], press) => {
    place = [x, y];
    const radius = app.studio.brushRadius(x, y);
    const size = app.controls.data.palette?.brush.tool === "paint" ? radius / 4 : 2 * radius;
    const [left, top, width] = [x, y, size].map((length) => `${length * magnification}px`);
    Object.assign(ring.style, { left, top, width, opacity: radius });
    if (press && radius > 0) stroke = { path: [], continued: false };
    stroke?.path.push(x, y);
    if (stroke && !strokes.includes(stroke) && strokes.push(stroke) === 1) flush();
  };
  const lift = () => {
    stroke = null;
  };
  surface.onpointerdown = surface.onpointermove = (event) => {
    // The brush takes the place of hovering.
    event.stopPropagation();
    const press = event.type === "pointerdown" && event.button === 0;
    if (press) surface.setPointerCapture(event.pointerId);
    move(pointerPlace(canvasOf("input"), event), press);
  };
  surface.onlostpointercapture = surface.onblur = lift;
  surface.onkeydown = (event) => {
    const step = event.key === "Enter" ? [0, 0] : ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const from =
      place && app.studio.brushRadius(place[0], place[1])
        ? place
        : sceneSize(surface).map((length) => length / 2);
    move(
      from.map((value, axis) => value + PIXELS_PER_KEY * step[axis]),
      event.key === "Enter",
    );
    lift();
  };
}
