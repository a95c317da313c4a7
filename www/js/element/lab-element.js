// A custom element as a host. It has no history and no storage, and hears only what happens inside it.

import { make, targetOf } from "../dom.js";
import { mount } from "../mount.js";
import { earlyCalls } from "../script.js";

/** @import { Shell } from "../shell.js" */

const NAME = "unspiral-lab";

const styles = new CSSStyleSheet();

class LabElement extends HTMLElement {
  static observedAttributes = ["link", "panels", "controls", "autoplay", "theme"];
  /** @type {Shell | undefined} */
  #shell;
  #root = make("div", { class: "root" });

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [styles];
    shadow.append(this.#root);
    shadow.addEventListener("keydown", (event) => {
      if (isForLab(/** @type {KeyboardEvent} */ (event))) event.stopPropagation();
    });
    const starting = mount(this.#root, {
      events: this.#root,
      themed: this.#root,
      address: () => "",
      crash: () => this.#fail("Unspiral has stopped, most likely for lack of memory. Reload the page."),
      start: (shell) => this.#start(shell),
    });
    starting.catch((error) => this.#fail(error.message));
    /** The calls of window.unspiral. Asking for `ready` wakes a lab that is out of view. */
    this.lab = Object.defineProperty(earlyCalls(starting), "ready", {
      enumerable: true,
      get: () => starting.then((calls) => calls.drawn()),
    });
  }

  /** @type {(name: string, before: string | null, now: string | null) => void} */
  attributeChangedCallback(name, before, now) {
    if (before === now) return;
    if (name === "theme") this.#shell?.act({ look: { prefer: { theme: this.#theme } } });
    else this.#shell?.act({ host: { arrive: this.#place } });
  }

  /** Frees the lab's memory. The element cannot be used after that. */
  close() {
    this.#shell?.close();
    this.#root.replaceChildren();
  }

  /** @param {Shell} shell */
  #start(shell) {
    this.#shell = shell;
    let last = "";
    shell.on("transport", ({ running, seeking, epoch, revision }) => {
      const state = `${revision} ${epoch}`;
      if (running || seeking !== null || state === last) return;
      last = state;
      queueMicrotask(() => this.dispatchEvent(new Event("rest")));
    });
    const preferences = JSON.stringify({ theme: this.#theme, shortcuts: false });
    shell.act({
      host: { start: { place: this.#place, preferences, keepsWork: false, crash: null, lessons: null } },
    });
  }

  /** A page's background need not follow the system's theme, so the lab does so only on request. */
  get #theme() {
    const theme = this.getAttribute("theme");
    return theme === "auto" ? null : theme === "dark" ? theme : "light";
  }

  /** Of two keys with one name, the later counts. */
  get #place() {
    /** @type {(key: string, attribute: string) => string | false} */
    const pair = (key, attribute) =>
      this.hasAttribute(attribute) && `${key}=${this.getAttribute(attribute)?.replace(/\s+/g, ",")}`;
    const pairs = [
      "embed=input,hidden",
      this.getAttribute("link")?.split("#").pop(),
      pair("embed", "panels"),
      pair("controls", "controls"),
      this.hasAttribute("autoplay") && "autoplay=true",
    ];
    return { hash: pairs.filter(Boolean).join("&"), tab: null, home: null };
  }

  /** @param {string} text */
  #fail(text) {
    this.#root.replaceChildren(make("p", { class: "notice warning", role: "alert" }, text));
  }
}

/**
 * Whether a control of the lab uses this key. The page around it cannot tell, and a slide show would turn its page.
 * @param {KeyboardEvent} event
 */
function isForLab(event) {
  const [{ key }, target] = [event, targetOf(event)];
  if (event.defaultPrevented) return true;
  if (event.ctrlKey || event.metaKey || key === "Tab" || key === "Escape") return false;
  if (target.matches("select, textarea, [type=text]")) return true;
  if (target.matches("[type=range], [type=radio]")) return /^(Arrow|Page|Home|End)/.test(key);
  return target.matches("button, summary, input") && (key === " " || key === "Enter");
}

export function defineElement() {
  if (customElements.get(NAME)) return;
  styles.replaceSync(STYLES);
  customElements.define(NAME, LabElement);
}

/** @returns {LabElement} */
export function makeElement() {
  defineElement();
  return /** @type {LabElement} */ (document.createElement(NAME));
}
