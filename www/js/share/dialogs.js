// The Share dialog, and the list of recent work.

import { wireTabs } from "../controls/tabs.js";
import { all, byId, checkboxes, dialogById, make, setText } from "../dom.js";
import { showError } from "../notices.js";
import { pageAddress } from "./navigation.js";
import { deleteWorks, listWorks } from "./store.js";

/** @import { App } from "../app.js" */
/** @import { Navigation } from "./navigation.js" */
/** @import { Embed, ExportOptions } from "../../generated/types" */

const FRAME_HEIGHTS = [520, 520, 820, 820];

/**
 * @param {App} app
 * @param {ExportOptions} offer
 */
export function wireShare(app, { embedPanels, embedControls }) {
  const [link, snippet] = /** @type {HTMLTextAreaElement[]} */ ([byId("share-link"), byId("share-snippet")]);
  const panels = checkboxes(byId("embed-panels"), embedPanels, ["input", "hidden"]);
  const controls = checkboxes(byId("embed-controls"), embedControls, ["train", "layers"]);
  const refresh = () => {
    let problem = "";
    link.value = snippet.value = "";
    try {
      link.value = `${pageAddress()}#${app.studio.link(null)}`;
      const embed = /** @type {Embed} */ ({ panels: panels(), controls: controls() });
      const src = `${pageAddress()}#${app.studio.link(embed)}`;
      // A template's document is inert, so this frame loads nothing.
      const frame = make("template").content.ownerDocument.createElement("iframe");
      snippet.value = Object.assign(frame, {
        src,
        title: "Unspiral",
        width: "100%",
        height: FRAME_HEIGHTS[embed.panels.length - 1],
      }).outerHTML;
    } catch (error) {
      problem = /** @type {Error} */ (error).message;
    }
    setText(byId("share-problem"), problem);
    setText(
      byId("share-status"),
      location.protocol === "file:" || location.hostname === "127.0.0.1"
        ? "This address is on your own machine. Elsewhere, paste the link into Unspiral."
        : "",
    );
    byId("share-problem").hidden = !problem;
    byId("share-choices").hidden = !link.value;
  };
  for (const button of all("[data-copy]")) {
    button.onclick = async () => {
      const box = /** @type {HTMLTextAreaElement} */ (byId(String(button.dataset.copy)));
      box.select();
      const copied = await navigator.clipboard?.writeText(box.value).then(
        () => true,
        () => false,
      );
      setText(byId("share-status"), copied ? "Copied." : "It is selected: copy it with Ctrl+C.");
    };
  }
  wireTabs(byId("share-tabs"));
  byId("pane-embed").onchange = refresh;
  byId("share").addEventListener("click", () => {
    refresh();
    dialogById("share-dialog").showModal();
  });
}

/** @param {Navigation} navigation */
export function wireRecent(navigation) {
  const dialog = dialogById("recent-dialog");
  const refresh = async () => {
    await navigation.autosave.flush();
    const rows = (await listWorks()).map((work) => {
      const when = new Date(work.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const open = make(
        "button",
        { type: "button", title: "Open this work" },
        make("strong", {}, work.title),
        make("span", {}, when),
      );
      const remove = make(
        "button",
        {
          type: "button",
          class: "quiet",
          title: "Delete it from this browser",
          "aria-label": `Delete ${work.title}`,
        },
        "Delete",
      );
      open.onclick = () => {
        dialog.close();
        navigation.go({ hash: "", work: work.id });
      };
      remove.onclick = () => deleteWorks([work]).then(refresh).catch(showError);
      return make("li", {}, open, remove);
    });
    byId("recent-list").replaceChildren(
      ...(rows.length > 0 ? rows : [make("li", {}, "Nothing has been saved yet.")]),
    );
  };
  byId("recent").addEventListener("click", () => refresh().then(() => dialog.showModal(), showError));
  byId("afresh").addEventListener("click", () => navigation.startAfresh());
}
