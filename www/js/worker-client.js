// Starts and ends the workers that the app asks for, and carries their requests and replies.

import { addressOf, compiledModule } from "./assets.js";
import { download } from "./dom.js";

/** @import { Module, Reply } from "../generated/types" */
/** @import { Shell } from "./shell.js" */

class WorkerClient {
  #worker = new Worker(addressOf("worker.js"));
  #onReply;
  /** @type {Promise<unknown>} Requests keep their order, although a file takes time to read. */
  #sending;

  /**
   * @param {Module} name
   * @param {(reply: Reply, file?: Blob) => void} onReply
   */
  constructor(name, onReply) {
    this.#onReply = onReply;
    this.#worker.onmessage = ({ data }) => (data instanceof Blob ? onReply("file", data) : onReply(data));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      onReply({
        failure:
          event.message ?? "A worker could not be loaded. If the site has been updated, reload the page.",
      });
    };
    const compiling = compiledModule(name === "lab" ? "unspiral.wasm" : "reader.wasm");
    this.#sending = compiling.then((module) => this.#worker.postMessage({ name, module }));
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} request
   * @param {Blob} file It crosses as bytes: from file://, WebKit's workers cannot read a Blob.
   */
  ask(request, file) {
    this.#sending = this.#sending.then(async () => {
      const bytes = await file.arrayBuffer();
      this.#worker.postMessage({ request, file: bytes }, [request.buffer, bytes]);
    });
    this.#sending.catch((error) => this.#onReply({ failure: error.message }));
  }

  end() {
    this.#worker.terminate();
  }
}

/** @param {Shell} shell */
export function wireWorkers(shell) {
  /** @type {Map<number, WorkerClient[]>} */
  const tasks = new Map();
  shell.on("ask", ({ task, worker, module, request, file: parts }, file) => {
    const workers = tasks.get(task) ?? [];
    tasks.set(task, workers);
    workers[worker] ??= new WorkerClient(module, (reply, file) =>
      shell.act({ host: { reply: { task, worker, reply } } }, file),
    );
    workers[worker].ask(request, new Blob(parts.map((part) => file.slice(...part))));
  });
  shell.on("end", ({ task }) => {
    for (const worker of tasks.get(task) ?? []) worker.end();
    tasks.delete(task);
  });
  shell.on("download", download);
  shell.on("save", ({ name, bytes }) => download(name, new Blob([bytes])));
}
