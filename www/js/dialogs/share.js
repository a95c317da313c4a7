// The Share dialog.

import { wireTabs } from "../controls/tabs.js";
import { checkboxes, make, setText, showIfAny } from "../dom.js";

/** @import { Embed, UiOptions } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/** By the number of panels. */
const FRAME_HEIGHTS = [520, 520, 820, 820];

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireShare(shell, { embedPanels, embedControls }) {
  const [status, panels, controls] = [
    shell.byId("share-status"),
    checkboxes(shell.byId("embed-panels"), embedPanels, ["input", "hidden"]),
    checkboxes(shell.byId("embed-controls"), embedControls, ["train", "layers"]),
  ];
  const share = () =>
    shell.act({ dialog: { share: /** @type {Embed} */ ({ panels: panels(), controls: controls() }) } });
  shell.byId("share").onclick = shell.byId("pane-embed").onchange = share;
  wireTabs(shell, "share-tabs");
  shell.on("dialog", (dialog) => {
    if (dialog?.kind !== "share") return;
    const [{ link, embedded, problem }, address] = [dialog.value, shell.host.address()];
    shell.input("share-link").value = `${address}#${link}`;
    shell.input("share-snippet").value = embedded ? snippet(`${address}#${embedded}`, panels().length) : "";
    shell.byId("share-choices").hidden = !link;
    showIfAny(shell.byId("share-problem"), problem);
    const isLocal = /^(file:|https?:\/\/(127\.0\.0\.1|localhost)\b)/.test(address);
    setText(
      status,
      isLocal ? "This address is on your own machine. Elsewhere, paste the link into Unspiral." : "",
    );
  });
  for (const button of shell.all("[data-copy]")) {
    button.onclick = async () => {
      const box = shell.input(String(button.dataset.copy));
      box.select();
      const isCopied = await navigator.clipboard?.writeText(box.value).then(
        () => true,
        () => false,
      );
      setText(status, isCopied ? "Copied." : "It is selected: copy it with Ctrl+C.");
    };
  }
  const full = /** @type {HTMLAnchorElement} */ (shell.byId("open-full"));
  full.onclick = full.onpointerdown = () => {
    full.href = `${shell.host.address()}#${shell.app.link() ?? ""}`;
  };
}

/**
 * @param {string} src
 * @param {number} panels
 */
function snippet(src, panels) {
  // A template's document is inert, so this frame loads nothing.
  const frame = make("template").content.ownerDocument.createElement("iframe");
  return Object.assign(frame, { src, title: "Unspiral", width: "100%", height: FRAME_HEIGHTS[panels - 1] })
    .outerHTML;
}
