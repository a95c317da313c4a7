// The canvases and text panels: tells the app which are visible, and fills them.

import { make, setChildren, setText } from "./dom.js";
import { paint } from "./painter.js";
import { showProse } from "./prose.js";

/** @import { Panel, PanelSlot, Scene, TextPanel, TextPanelId } from "../generated/types" */
/** @import { Shell } from "./shell.js" */

/**
 * CSS pixels for each of a scene's units. Presenter mode draws marks and labels larger, where there is room for that.
 * @param {Shell} shell
 * @param {HTMLElement} canvas
 */
export function magnification({ controls }, canvas) {
  if (!controls.preferences.presenter || controls.embed) return 1;
  const leastHeight = canvas.dataset.chart ? 500 : canvas.dataset.panel ? 300 : 0;
  return Math.max(
    1,
    Math.min(1.5, canvas.clientHeight / (leastHeight || 1), canvas.clientWidth / (leastHeight ? 360 : 900)),
  );
}

/** @param {HTMLElement} canvas Without a panel, it is one of the Compare view's charts. */
export function panelOf(canvas) {
  return /** @type {Panel | undefined} */ (canvas.dataset.panel) ?? null;
}

/** @param {Shell} shell */
export function wirePanels(shell) {
  const canvases = /** @type {HTMLCanvasElement[]} */ (shell.all("[data-panel], [data-chart]"));
  const [texts, legend] = [shell.all("[data-text]"), /** @type {HTMLCanvasElement} */ (shell.byId("legend"))];
  const measure = () => {
    /** @type {(canvas: HTMLElement) => PanelSlot} */
    const slotOf = (canvas) => {
      const [panel, factor] = [panelOf(canvas), magnification(shell, canvas)];
      const size = /** @type {[number, number]} */ ([
        canvas.clientWidth / factor,
        canvas.clientHeight / factor,
      ]);
      return panel ? { panel: [panel, size] } : { chart: size };
    };
    const pictures = canvases.filter((canvas) => canvas.clientWidth > 0 && canvas.clientHeight > 0);
    const shown = texts.filter((text) => text.getClientRects().length > 0);
    const layout = [
      ...pictures.map(slotOf),
      ...shown.map((text) => ({ text: /** @type {TextPanelId} */ (text.dataset.text) })),
      ...(legend.clientWidth > 0 ? [{ legend: legend.clientWidth / magnification(shell, legend) }] : []),
    ];
    shell.act({ host: { layout } });
  };
  const observer = new ResizeObserver(measure);
  for (const element of [...canvases, ...texts, legend]) observer.observe(element);
  // The observer tells of a panel that has just been shown only after the next frame.
  let measured = shell.controls;
  const repaint = () => shell.act({ host: "repaint" });
  const followScale = () => {
    const { themed } = shell.host;
    // The width of the layout is a whole number, and so a little off.
    const scale = Math.round((50 * themed.getBoundingClientRect().width) / themed.offsetWidth) / 50 || 1;
    if (scale === shell.scale) return;
    shell.scale = scale;
    repaint();
  };
  addEventListener("resize", () => requestAnimationFrame(followScale));
  shell.beforeFrame = () => {
    if (shell.controls.embed) followScale();
    if (measured !== shell.controls) measure();
    measured = shell.controls;
  };

  for (const canvas of [...canvases, legend]) canvas.addEventListener("contextrestored", repaint);
  onPixelRatio(repaint);

  shell.on("paint", ({ updates, waiting }) => {
    for (const update of updates) {
      if (update.kind === "text") {
        for (const text of texts) if (text.dataset.text === update.id) showText(text, update.text);
      } else if (update.kind === "legend") {
        legend.style.height = `${update.scene.size[1] * magnification(shell, legend)}px`;
        showScene(legend, update.scene, shell.scale * magnification(shell, legend));
      } else if (update.kind !== "study") {
        const name = update.kind === "scene" ? update.panel : update.tab;
        const canvas = canvases.find(({ dataset }) => (dataset.panel ?? dataset.chart) === name);
        if (canvas) showScene(canvas, update.scene, shell.scale * magnification(shell, canvas));
      }
    }
    for (const canvas of canvases) {
      const busy = String(waiting.some((panel) => panel === panelOf(canvas)));
      if (canvas.getAttribute("aria-busy") !== busy) canvas.setAttribute("aria-busy", busy);
    }
  });
}

/**
 * The ratio changes with the zoom, and when the window moves to another screen.
 * @param {() => void} listener
 */
export function onPixelRatio(listener) {
  const changed = () => {
    listener();
    onPixelRatio(listener);
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 */
export function showScene(canvas, scene, factor = 1) {
  const [width, height] = scene.size.map((length) => Math.round(length * factor * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  paint(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), scene);
  if (scene.description) canvas.setAttribute("aria-label", scene.description);
}

/**
 * @param {HTMLElement} element
 * @param {TextPanel} text
 */
export function showText(element, text) {
  if (!element.firstChild) element.append(make("h3"), make("div"), make("div"));
  const [heading, lines, tables] = element.children;
  if (element.dataset.text === "lesson")
    showProse(/** @type {Element} */ (element.previousElementSibling), text.prose);
  setText(heading, text.heading);
  setChildren(lines, text.lines, () => make("p"), setText);
  setChildren(
    tables,
    text.tables,
    () => make("table", {}, make("thead", {}, make("tr")), make("tbody")),
    (table, { header, rows }) => {
      setChildren(table.rows[0], header, (column) => make(column ? "th" : "td"), setText);
      setChildren(
        table.tBodies[0],
        rows,
        () => make("tr"),
        (row, cells) => setChildren(row, cells, (column) => make(column ? "td" : "th"), setText),
      );
    },
  );
}

/**
 * Where the pointer is, in a picture's own pixels.
 * @param {Shell} shell
 * @param {HTMLElement} canvas
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
export function placeOn(shell, canvas, { clientX, clientY }) {
  const { left, top, width } = canvas.getBoundingClientRect();
  const factor = (magnification(shell, canvas) * width) / canvas.clientWidth;
  return [(clientX - left) / factor, (clientY - top) / factor];
}
