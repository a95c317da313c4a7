// An embedded lab shows only some of its parts. Each part lists, in data-part, the names that ask for it.

/** @import { Shell } from "./shell.js" */

/** @param {Shell} shell */
export function wireEmbed(shell) {
  const app = shell.byId("app");
  shell.on("controls", ({ embed, isLinkable, viewsAlone }) => {
    app.classList.toggle("embedded", Boolean(embed));
    shell.byId("open-full").hidden = !(embed && isLinkable && shell.host.address());
    const inside = viewsAlone.length > 0 ? "views" : "";
    for (const part of shell.all("[data-part]")) {
      // A panel and a control may have one name, such as "layers".
      const wanted = part.matches(".card, .legend") ? [...(embed?.panels ?? []), inside] : embed?.controls;
      const isWanted = part.dataset.part?.split(" ").some((name) => name && wanted?.includes(name));
      part.classList.toggle("left-out", Boolean(embed) && !isWanted);
    }
    // Without its summary, a folded group could never be opened.
    for (const summary of shell.all(".settings details:not(.picker) > summary.left-out"))
      summary.parentElement?.setAttribute("open", "");
  });
}
