// The browser's side of the notebook widget, for anywidget. Python's side is python/unspiral/widget.py.

import { make } from "../dom.js";
import { makeElement } from "./lab-element.js";

/**
 * @typedef {object} Shared The state that is kept in step with Python.
 * @property {(key: string) => any} get
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 * @property {(content: object, callbacks: undefined, buffers: ArrayBuffer[]) => void} send
 */
/** @typedef {ReturnType<typeof makeElement>["lab"]} Lab */

/** Jupyter's server closes a connection that brings a message of more than 10 MB. */
const PIECE = 4 << 20;
/** Milliseconds without a change, after which the weights go to Python. */
const SETTLED = 150;

/** @param {{ model: Shared, el: HTMLElement }} view */
function render({ model: shared, el }) {
  const [element, note] = [makeElement(), make("p", { role: "status" }, "Loading the lab…")];
  const { lab } = element;
  element.setAttribute("theme", document.body.dataset.jpThemeLight === "false" ? "dark" : "light");
  for (const [name, value] of Object.entries(shared.get("_attributes"))) element.setAttribute(name, value);
  element.hidden = true;
  // Otherwise JupyterLab takes a digit that is typed in the lab for one of its own shortcuts.
  element.dataset.lmSuppressShortcuts = "true";
  el.append(note, element);

  /** @type {(content: object, bytes?: ArrayBuffer) => void} */
  const send = (content, bytes = new ArrayBuffer(0)) => {
    for (let offset = 0; offset === 0 || offset < bytes.byteLength; offset += PIECE)
      shared.send({ ...content, offset, size: bytes.byteLength }, undefined, [
        bytes.slice(offset, offset + PIECE),
      ]);
  };
  /** @param {Error} error */
  const complain = ({ message }) => {
    Object.assign(note, { hidden: false, textContent: message });
    send({ kind: "problem", message });
  };
  const sendWeights = async () => {
    /** @type {import("../../generated/types").Model} */
    const { layers } = await lab.model({ folded: true });
    const shapes = layers.map(({ weights }) => [weights.length, weights[0].length]);
    const numbers = new Float64Array(layers.flatMap(({ weights, biases }) => [...weights.flat(), ...biases]));
    send({ kind: "weights", shapes, epoch: (await lab.status()).epoch }, numbers.buffer);
  };
  const sendGif = async () => {
    const { options } = shared.get("_gif_request");
    if (options) send({ kind: "gif" }, await (await lab.export("gif", options)).arrayBuffer());
  };
  let timer = 0;
  const onRest = () => {
    clearTimeout(timer);
    // With extra inputs, no weights take the user's own rows.
    timer = window.setTimeout(
      () => sendWeights().catch(({ message }) => send({ kind: "noWeights", message })),
      SETTLED,
    );
  };

  const ready = load(lab, shared).then(async (epoch) => {
    [element.hidden, note.hidden] = [false, true];
    element.addEventListener("rest", onRest);
    if (epoch !== null) await lab.trainTo(epoch);
    onRest();
  });
  const onRequest = () => void ready.then(sendGif).catch(complain);
  shared.on("change:_gif_request", onRequest);
  onRequest();
  return () => {
    clearTimeout(timer);
    shared.off("change:_gif_request", onRequest);
    element.close();
  };
}

/**
 * Gives the epoch to go to, if the lab is not there already.
 * @param {Lab} lab
 * @param {Shared} shared
 * @returns {Promise<number | null>}
 */
async function load(lab, shared) {
  /** @type {(file: { name: string, bytes: BlobPart }) => File} */
  const fileOf = ({ name, bytes }) => new File([bytes], name);
  const { table, options, settings, models, epochs } = shared.get("_contents");
  if (table) await lab.loadTable(fileOf(table), options);
  const { stopAt } = await lab.configure(settings);
  if (models.length === 0) return epochs ?? stopAt;
  await lab.loadModel(models.map(fileOf));
  return epochs;
}

export default { render };
