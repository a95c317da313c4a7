// Every worker runs this. The first message brings a module, and each later one a request for it.

import * as reader from "../../generated/reader.js";
import * as lab from "../../generated/unspiral.js";
import { encode } from "./pictures.js";

/** @import { Reply } from "../../generated/types" */

/** @type {Promise<lab.Worker | reader.Worker>} */
let ready;

/** @type {(reply: Reply | Blob, transfer?: Transferable[]) => void} */
const send = (reply, transfer) => self.postMessage(reply, { transfer });
const report = (/** @type {number} */ progress) => send({ progress });

self.onmessage = async ({ data: { name, module, request, file } }) => {
  try {
    ready ??=
      name === "lab"
        ? lab.default({ module_or_path: module }).then(() => new lab.Worker())
        : reader.default({ module_or_path: module }).then(() => new reader.Worker(report));
    const worker = await ready;
    if (!request) return;
    const answer = worker.answer(request, new Uint8Array(file));
    if (answer instanceof Uint8Array) send({ record: answer }, [answer.buffer]);
    else send(answer instanceof Blob ? answer : await encode(answer, report));
  } catch (error) {
    const isCrash = error instanceof WebAssembly.RuntimeError;
    send(
      isCrash
        ? { failure: "The job ran out of memory, or met a fault." }
        : { refusal: /** @type {Error} */ (error).message },
    );
  }
};
