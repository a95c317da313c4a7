// The canvases and text panels: tells the lab which are visible, and fills them.

import { all, make, setChildren, setText } from "./dom.js";
import { paint } from "./painter.js";

/** @import { PanelSlot, TextPanelId, Report, Scene, TextPanel, Panel } from "../generated/types" */
/** @import { App } from "./app.js" */

const canvases = /** @type {HTMLCanvasElement[]} */ (all("[data-panel]"));
const sheets = all("[data-page]");

/** CSS pixels for each of a scene's units. */
export let magnification = 1;

/**
 * @param {App} app
 * @param {number} factor
 */
export function magnify(app, factor) {
  magnification = factor;
  measure(app);
}

/**
 * @param {HTMLElement} canvas
 * @returns {[number, number]}
 */
export function sceneSize({ clientWidth, clientHeight }) {
  return [clientWidth / magnification, clientHeight / magnification];
}

/** @param {App} app */
function measure(app) {
  app.look((studio) => studio.show(visibleOutlets()));
}

/** @param {App} app */
export function watchOutlets(app) {
  const observer = new ResizeObserver(() => measure(app));
  for (const element of [...canvases, ...sheets]) observer.observe(element);
  for (const canvas of canvases) canvas.addEventListener("contextrestored", () => repaint(app));
  watchPixelRatio(app);
  measure(app);
}

/** @param {App} app */
function repaint(app) {
  app.look((studio) => studio.invalidate());
}

/**
 * The ratio changes with the zoom, and when the window moves to another screen.
 * @param {App} app
 */
function watchPixelRatio(app) {
  const changed = () => {
    repaint(app);
    watchPixelRatio(app);
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

/** @returns {PanelSlot[]} */
export function visibleOutlets() {
  const panels = canvases.filter((canvas) => canvas.clientWidth > 0 && canvas.clientHeight > 0);
  const pages = sheets.filter((sheet) => sheet.getClientRects().length > 0);
  return [
    ...panels.map((canvas) => /** @type {PanelSlot} */ ({ panel: [panelOf(canvas), sceneSize(canvas)] })),
    ...pages.map((sheet) => ({ page: /** @type {TextPanelId} */ (sheet.dataset.page) })),
  ];
}

/** @param {HTMLElement} canvas */
export function panelOf(canvas) {
  return /** @type {Panel} */ (canvas.dataset.panel);
}

/** @param {Panel} panel */
export function canvasOf(panel) {
  return /** @type {HTMLCanvasElement} */ (canvases.find((canvas) => panelOf(canvas) === panel));
}

/** @param {Report} report */
export function fillOutlets({ updates, waiting }) {
  for (const update of updates) {
    if (update.kind === "scene") showScene(canvasOf(update.panel), update.scene);
    else for (const sheet of sheets) if (sheet.dataset.page === update.page) showSheet(sheet, update.sheet);
  }
  for (const canvas of canvases) {
    const busy = String(waiting.includes(panelOf(canvas)));
    if (canvas.getAttribute("aria-busy") !== busy) canvas.setAttribute("aria-busy", busy);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 */
export function showScene(canvas, scene) {
  const [width, height] = scene.size.map((length) => Math.round(length * magnification * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  paint(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), scene);
  if (scene.description) canvas.setAttribute("aria-label", scene.description);
}

/**
 * @param {HTMLElement} element
 * @param {TextPanel} sheet
 */
export function showSheet(element, sheet) {
  if (!element.firstChild) element.append(make("h3"), make("div"), make("div"));
  const [heading, lines, tables] = element.children;
  setText(heading, sheet.heading);
  setChildren(lines, sheet.lines, () => make("p"), setText);
  setChildren(
    tables,
    sheet.tables,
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
