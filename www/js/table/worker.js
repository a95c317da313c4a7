// Reads one file. The first question brings the reader's module and the file.

import init, { checkSize, TableFile } from "../../generated/reader.js";
import { answerWith } from "../assistant.js";

/** @type {TableFile} */
let file;

answerWith(async ({ module, blob, name, options = null }) => {
  if (module) {
    await init({ module_or_path: module });
    checkSize(blob.size);
    file = new TableFile(new Uint8Array(await blob.arrayBuffer()));
    return null;
  }
  return name === undefined
    ? JSON.parse(file.preview(JSON.stringify(options)))
    : file.table(name, JSON.stringify(options));
});
