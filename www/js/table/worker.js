// Reads one file. The first message brings the reader's module and the file; each asks for one answer.

import init, { checkSize, TableFile } from "../../generated/reader.js";

/** @type {Promise<TableFile>} */
let file;

/** @param {{ module: WebAssembly.Module, blob: Blob }} message */
async function open({ module, blob }) {
  await init({ module_or_path: module });
  checkSize(blob.size);
  return new TableFile(new Uint8Array(await blob.arrayBuffer()));
}

self.onmessage = async ({ data: message }) => {
  if (message.module) file = open(message);
  try {
    const options = JSON.stringify(message.options ?? null);
    if (message.name === undefined)
      return self.postMessage({ answer: JSON.parse((await file).preview(options)) });
    const table = (await file).table(message.name, options);
    self.postMessage({ answer: table }, { transfer: [table.buffer] });
  } catch (error) {
    self.postMessage({ failure: /** @type {Error} */ (error).message });
  }
};
