// A worker that answers one question at a time, with `{ answer }` or `{ failure }`.

import { startWorker } from "./assets.js";

export class Assistant {
  #worker;
  /** @type {Promise<unknown>} The last question. Each waits for the one before. */
  #asking = Promise.resolve();
  /** @type {((error: Error) => void) | undefined} */
  #reject;
  /** @type {Error | undefined} */
  #failure;

  /** @param {Parameters<typeof startWorker>[0]} script */
  constructor(script) {
    this.#worker = startWorker(script);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#failure = new Error(`${script} failed: ${event.message ?? "it could not be loaded."}`);
      this.#reject?.(this.#failure);
    };
  }

  /**
   * @param {object} question
   * @param {Transferable[]} [transfer]
   * @returns {Promise<any>}
   */
  ask(question, transfer = []) {
    const send = () =>
      new Promise((resolve, reject) => {
        if (this.#failure) throw this.#failure;
        this.#reject = reject;
        this.#worker.onmessage = ({ data }) =>
          data.failure ? reject(new Error(data.failure)) : resolve(data.answer);
        this.#worker.postMessage(question, transfer);
      });
    this.#asking = this.#asking.then(send, send);
    return this.#asking;
  }

  close() {
    this.#worker.terminate();
  }
}

/**
 * The worker's side.
 * @param {(question: any) => Promise<unknown>} answer
 */
export function answerWith(answer) {
  self.onmessage = ({ data }) =>
    answer(data).then(
      (answer) =>
        self.postMessage({ answer }, { transfer: answer instanceof Uint8Array ? [answer.buffer] : [] }),
      (error) => self.postMessage({ failure: error.message }),
    );
}
