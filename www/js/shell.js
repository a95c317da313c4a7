// One lab on the page. Actions go to the Rust app, and its effects go to whoever has asked for their kind.

import { App } from "../generated/unspiral.js";

/** @import { Action, Controls, Effect, Transport } from "../generated/types" */
/** @import { Host } from "./mount.js" */

/**
 * @template {Effect["kind"]} Kind
 * @typedef {(value: Extract<Effect, { kind: Kind }> extends { value: infer Value } ? Value : undefined, file: Blob) => void} Handler
 */

export class Shell {
  app = new App();
  /** What the app said last. */
  controls = /** @type {Controls} */ ({});
  transport = /** @type {Transport} */ ({});
  beforeFrame = () => {};
  /** How much the page around the lab enlarges it, as a slide show does. */
  scale = 1;
  /** @type {Map<string, Function[]>} */
  #handlers = new Map();
  /** @type {[Effect, Blob | undefined][]} */
  #queue = [];
  #hasEnded = false;

  /**
   * @param {Element | ShadowRoot} root
   * @param {Host} host
   */
  constructor(root, host) {
    this.root = root;
    this.host = host;
    this.on("controls", (controls) => Object.assign(this, { controls }));
    this.on("transport", (transport) => Object.assign(this, { transport }));
  }

  /**
   * @template {Effect["kind"]} Kind
   * @param {Kind} kind
   * @param {Handler<Kind>} handler
   */
  on(kind, handler) {
    this.#handlers.set(kind, [...(this.#handlers.get(kind) ?? []), handler]);
  }

  /**
   * @param {Action} action
   * @param {Blob} [file] It stays here, for the effects that need it.
   */
  act(action, file) {
    if (!this.#hasEnded) this.run(() => this.app.dispatch(action), file);
  }

  close() {
    if (!this.#hasEnded) this.app.free();
    this.#hasEnded = true;
  }

  /**
   * @param {() => Effect[]} enter
   * @param {Blob} [file]
   */
  run(enter, file) {
    const isNested = this.#queue.length > 0;
    try {
      for (const effect of enter()) this.#queue.push([effect, file]);
      // A handler may cause an action, whose effects must wait for the earlier ones.
      for (const [effect, file] of isNested ? [] : this.#queue) {
        for (const handler of this.#handlers.get(effect.kind) ?? [])
          handler("value" in effect ? effect.value : undefined, file);
      }
    } catch (error) {
      // A call that is cut off, by a panic or for lack of memory, leaves the module unusable.
      if (error instanceof WebAssembly.RuntimeError && !this.#hasEnded) {
        this.#hasEnded = true;
        this.host.crash();
      }
      throw error;
    } finally {
      if (!isNested) this.#queue = [];
    }
  }

  /**
   * @template {HTMLElement} [E=HTMLElement]
   * @param {string} selector
   * @returns {E[]}
   */
  all = (selector) => /** @type {E[]} */ ([...this.root.querySelectorAll(selector)]);

  /**
   * @template {HTMLElement} [E=HTMLElement]
   * @param {string} id
   * @returns {E}
   */
  byId = (id) => {
    const element = this.root.querySelector(`#${id}`);
    if (!element) throw new Error(`The lab has no element #${id}.`);
    return /** @type {E} */ (element);
  };

  input = /** @type {(id: string) => HTMLInputElement} */ (this.byId);
  select = /** @type {(id: string) => HTMLSelectElement} */ (this.byId);
  button = /** @type {(id: string) => HTMLButtonElement} */ (this.byId);

  /** @param {Record<string, Action>} actions What the buttons with these ids do. */
  buttons(actions) {
    for (const [id, action] of Object.entries(actions))
      this.byId(id).addEventListener("click", () => this.act(action));
  }

  /** The element of this lab that has the focus. */
  get focused() {
    return /** @type {HTMLElement | null} */ (this.root.querySelector(":focus"));
  }
}
