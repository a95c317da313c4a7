// Embed mode: only the chosen panels and controls.

import { all, byId } from "../dom.js";
import { attempt } from "../notices.js";

/** @import { App } from "../app.js" */
/** @import { Embed } from "../../generated/types" */

/**
 * @param {App} app
 * @param {Embed | null} embed
 */
export function showEmbed(app, embed) {
  /** @type {string[]} */
  const wanted = embed ? [...embed.panels, ...embed.controls] : [];
  byId("app").classList.toggle("embedded", Boolean(embed));
  for (const part of all("[data-part]")) {
    part.classList.toggle(
      "left-out",
      Boolean(embed) && !part.dataset.part?.split(" ").some((name) => wanted.includes(name)),
    );
  }
  byId("lab").dataset.cards = String(embed?.panels.length);
  const link = /** @type {HTMLAnchorElement} */ (byId("open-full"));
  link.hidden = !embed;
  link.onclick = link.onpointerdown = () =>
    attempt(() => {
      link.hash = app.studio.link(null);
    });
}
