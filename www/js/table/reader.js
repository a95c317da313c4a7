// A file that is being read on a worker.

import { compiledModule, startWorker } from "../assets.js";

/** @import { App } from "../app.js" */
/** @import { Preview } from "../../generated/types" */

export class TableReader {
  #worker = startWorker("table-worker.js");
  /** @type {Promise<unknown>} The last question. Each waits for the one before. */
  #asking = Promise.resolve();
  /** @type {Blob | null} */
  #unsent;
  /** @type {((error: Error) => void) | undefined} */
  #reject;
  /** @type {Error | undefined} */
  #failure;

  /** @param {Blob} blob */
  constructor(blob) {
    this.name = blob instanceof File ? blob.name : "Your table";
    this.#unsent = blob;
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#failure = new Error(
        `The table reader failed: ${event.message ?? "its script could not be loaded."}`,
      );
      this.#reject?.(this.#failure);
    };
  }

  /**
   * @param {unknown} options
   * @returns {Promise<Preview>}
   */
  preview(options) {
    return this.#ask({ options });
  }

  /**
   * Starts the lab on the table.
   * @param {App} app
   * @param {unknown} options
   */
  async load(app, options) {
    const table = await this.#ask({ options, name: this.name });
    app.run((studio) => studio.loadTable(table));
  }

  close() {
    this.#worker.terminate();
  }

  /**
   * @param {object} question
   * @returns {Promise<any>}
   */
  #ask(question) {
    const send = async () => {
      const opening = this.#unsent && { module: await compiledModule("reader.wasm"), blob: this.#unsent };
      this.#unsent = null;
      if (this.#failure) throw this.#failure;
      return new Promise((resolve, reject) => {
        this.#reject = reject;
        this.#worker.onmessage = ({ data }) =>
          data.failure ? reject(new Error(data.failure)) : resolve(data.answer);
        this.#worker.postMessage({ ...opening, ...question });
      });
    };
    this.#asking = this.#asking.then(send, send);
    return this.#asking;
  }
}
