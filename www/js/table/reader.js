// A file that is being read on a worker.

import { unpackTable } from "../../generated/unspiral.js";
import { compiledModule } from "../assets.js";
import { Assistant } from "../assistant.js";
import { parcelOf } from "../parcel.js";
import { complete } from "../time.js";

/** @import { App } from "../app.js" */
/** @import { Preview } from "../../generated/types" */

export class TableReader extends Assistant {
  #opening;

  /** @param {Blob & { name?: string }} blob */
  constructor(blob) {
    super("table-worker.js");
    this.name = blob.name || "Your table";
    this.#opening = compiledModule("reader.wasm").then((module) => this.ask({ module, blob }));
  }

  /**
   * @param {unknown} options
   * @returns {Promise<Preview>}
   */
  async preview(options) {
    await this.#opening;
    return this.ask({ options });
  }

  /**
   * Starts the lab on the table.
   * @param {App} app
   * @param {unknown} options
   */
  async load(app, options) {
    await this.#opening;
    const packed = await this.ask({ options, name: this.name });
    const table = await complete(unpackTable(await parcelOf(packed)));
    app.run((studio) => studio.loadTable(table));
  }
}
