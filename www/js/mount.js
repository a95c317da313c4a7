// Builds a lab inside an element. Several labs can share a page, each in a shadow root of its own.

import init, { uiOptions } from "../generated/unspiral.js";
import { addressOf, compiledModule } from "./assets.js";
import { wireClock } from "./clock.js";
import { wireBrush } from "./controls/brush.js";
import { wireCompare } from "./controls/compare.js";
import { wireComputation } from "./controls/computation.js";
import { wireDatasets } from "./controls/datasets.js";
import { wireFields } from "./controls/fields.js";
import { wireInspector } from "./controls/inspector.js";
import { wireLandscape } from "./controls/landscape.js";
import { wireLayers } from "./controls/layers.js";
import { wireMorph } from "./controls/morph.js";
import { wirePictures } from "./controls/pictures.js";
import { wirePointer } from "./controls/pointer.js";
import { wireSlice } from "./controls/slice.js";
import { wireSwipes } from "./controls/swipe.js";
import { wireTransport } from "./controls/transport.js";
import { wireView } from "./controls/view.js";
import { wireExport } from "./dialogs/export.js";
import { wireDialogs } from "./dialogs/index.js";
import { wireRecent } from "./dialogs/recent.js";
import { wireShare } from "./dialogs/share.js";
import { wireTable } from "./dialogs/table.js";
import { wireEmbed } from "./embed.js";
import { wireFileInput } from "./file-input.js";
import { wireHelp } from "./help.js";
import { wireKeys } from "./keys.js";
import { wireLayout } from "./layout.js";
import { wireEditor } from "./lessons/editor.js";
import { wireHandIn, wireHandOut, wireMarking } from "./lessons/exchange.js";
import { wireLessonList } from "./lessons/list.js";
import { wireLocking, wireUnlocking } from "./lessons/locks.js";
import { wireLesson } from "./lessons/strip.js";
import { markup } from "./markup.js";
import { wireNotices } from "./notices.js";
import { wirePanels } from "./panels.js";
import { scriptCalls } from "./script.js";
import { Shell } from "./shell.js";
import { watchSystem } from "./system.js";
import { wireWorkers } from "./worker-client.js";

/**
 * What surrounds a lab. The page is one host, and supplies history and storage.
 * @typedef {object} Host
 * @property {EventTarget} events Where the lab hears keys, pastes and drops.
 * @property {HTMLElement} themed The element that is told the theme.
 * @property {() => string} address What a link starts with, if there is a page to link to.
 * @property {(shell: Shell) => void} start Gives the app its first action.
 * @property {() => void} crash
 */

/** The smallest module that names the v128 type: a header, and one function type that returns it. */
const SIMD_PROBE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b]);

/** @type {Promise<unknown> | undefined} */
let loading;

/**
 * Gives the lab's script calls.
 * @param {Element | ShadowRoot} root
 * @param {Host} host
 */
export async function mount(root, host) {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(SIMD_PROBE)) {
    throw new Error(
      "Unspiral needs WebAssembly with SIMD, which this browser lacks or has switched off. " +
        "Open it in a current Chrome, Edge, Firefox or Safari.",
    );
  }
  root.innerHTML = markup;
  loading ??= compiledModule("unspiral.wasm").then((module) => init({ module_or_path: module }));
  await loading;
  const [shell, options] = [new Shell(root, host), uiOptions()];
  shell.byId("icon").setAttribute("src", addressOf("icon.svg"));
  const parts = [
    wireUnlocking,
    ...[wireLayout, wirePanels, wireClock, wireWorkers, wireNotices, wireFileInput, wireKeys, wireHelp],
    ...[wireTransport, wireDatasets, wireFields, wireLayers, wireSlice, wireBrush, wireSwipes],
    ...[
      wireView,
      wirePictures,
      wireMorph,
      wireComputation,
      wireLandscape,
      wireInspector,
      wirePointer,
      wireCompare,
    ],
    ...[wireLesson, wireLessonList, wireEditor, wireHandOut, wireHandIn, wireMarking],
    ...[wireExport, wireShare, wireRecent, wireTable, wireDialogs],
    // Last, as they must see the parts that the others have just made.
    ...[wireEmbed, wireLocking],
  ];
  for (const wire of parts) wire(shell, options);
  const calls = scriptCalls(shell);
  watchSystem(shell);
  host.start(shell);
  return calls;
}
