// Connects every control to the lab.

import { catalogue } from "../../generated/unspiral.js";
import { wireBrush } from "./brush.js";
import { wireDatasets } from "./datasets.js";
import { wireDock } from "./dock.js";

import { wireFields } from "./fields.js";
import { wireInspector } from "./inspector.js";
import { wireLayers } from "./layers.js";
import { wireMorph } from "./morph.js";
import { wirePointer } from "./pointer.js";
import { wireSlice } from "./slice.js";
import { wireTransport } from "./transport.js";
import { wireView } from "./view.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function wireControls(app) {
  const offered = catalogue();
  for (const wire of [wireView, wireTransport, wireFields, wireDatasets, wireBrush, wireLayers])
    wire(app, offered);
  for (const wire of [wireSlice, wireDock, wireMorph, wireInspector, wirePointer]) wire(app);
}
