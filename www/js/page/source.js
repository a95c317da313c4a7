// The single page as text, for handing a lesson out in it.

import { fetchAsset, isInline } from "../assets.js";
import { download, make, showIfAny } from "../dom.js";

/** @import { Shell } from "../shell.js" */

/** In the single page, this is read before the lab has changed anything. */
const ownSource = isInline("unspiral.wasm") ? unchangedPage() : null;

function unchangedPage() {
  const page = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  page.querySelector("#handed-out")?.remove();
  return page;
}

async function pageSource() {
  if (ownSource) return `<!doctype html>${ownSource.outerHTML}`;
  return (await fetchAsset("unspiral.html", { cache: "no-cache" })).text();
}

/** @param {Shell} shell */
export function wireSavingPage(shell) {
  shell.on("savePage", async ({ name, lesson }) => {
    // In JSON, this escape is the same letter, and it cannot end the element.
    const json = new TextDecoder().decode(lesson).replaceAll("<", "\\u003c");
    const block = make("script", { type: "application/json", id: "handed-out" }, json).outerHTML;
    try {
      download(name, new Blob([(await pageSource()).replace("</title>", () => `</title>${block}`)]));
    } catch (error) {
      showIfAny(shell.byId("handOut-problem"), /** @type {Error} */ (error).message);
    }
  });
}
