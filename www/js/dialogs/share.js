// The Share dialog.

import { wireTabs } from "../controls/tabs.js";
import { checkboxes, make, setText, showIfAny } from "../dom.js";

/** @import { Embed, UiOptions } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/** In pixels: an iframe's first two panels with its controls, and each further panel. */
const FRAME_HEIGHTS = [660, 330];

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireShare(shell, { embedPanels, embedGroups, embedControls }) {
  const [status, panels, groups, singles] = [
    shell.byId("share-status"),
    checkboxes(shell.byId("embed-panels"), embedPanels, ["input", "hidden"]),
    checkboxes(shell.byId("embed-groups"), embedGroups, ["train", "layers"]),
    checkboxes(shell.byId("embed-controls"), embedControls, []),
  ];
  const chosen = () => ({
    panels: panels(),
    controls: [...groups(), ...singles()],
    autoplay: shell.input("embed-autoplay").checked,
  });
  const share = () => shell.act({ dialog: { share: chosen() } });
  shell.byId("share").onclick = shell.byId("pane-embed").onchange = share;
  wireTabs(shell, "share-tabs");
  shell.on("dialog", (dialog) => {
    if (dialog?.kind !== "share") return;
    const [{ link, embedded, problem }, address] = [dialog.value, shell.host.address()];
    shell.input("share-link").value = `${address}#${link}`;
    shell.input("share-snippet").value = embedded ? iframe(`${address}#${embedded}`, chosen()) : "";
    shell.input("share-element").value = embedded && link ? element(address, link, chosen()) : "";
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
      const said = button.closest("dialog")?.querySelector("[role=status]") ?? status;
      setText(said, isCopied ? "Copied." : "It is selected: copy it with Ctrl+C.");
    };
  }
  const full = /** @type {HTMLAnchorElement} */ (shell.byId("open-full"));
  full.onclick = full.onpointerdown = () => {
    full.href = `${shell.host.address()}#${shell.app.link() ?? ""}`;
  };
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function markup(tag, attributes) {
  // A template's document is inert, so nothing loads.
  const inert = make("template").content.ownerDocument.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) inert.setAttribute(name, String(value));
  return inert.outerHTML;
}

/**
 * @param {string} src
 * @param {Embed} embed
 */
function iframe(src, { panels }) {
  const height = FRAME_HEIGHTS[0] + FRAME_HEIGHTS[1] * Math.max(0, panels.length - 2);
  return markup("iframe", { src, title: "Unspiral", width: "100%", height });
}

/**
 * @param {string} address
 * @param {string} link
 * @param {Embed} embed
 */
function element(address, link, { panels, controls, autoplay }) {
  const attributes = {
    panels: panels.join(),
    controls: controls.join(),
    ...(autoplay && { autoplay: "" }),
    link,
  };
  return `${markup("script", { src: new URL("unspiral.js", address).href })}\n${markup("unspiral-lab", attributes)}`;
}
