// The address and the browser's history.

import { isTextBox } from "../dom.js";

/** @import { Place } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

export const pageAddress = () => location.href.split("#")[0];

/** @returns {Place} */
export function currentPlace() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const { tab = null, work, from = null, link, latest, draft } = history.state ?? {};
  const home = work === undefined ? null : { work, from, link, latest };
  return { hash: location.hash.slice(1), tab: load?.type === "reload" ? tab : null, home, draft };
}

/** @param {Shell} shell */
export function wireHistory(shell) {
  shell.on("record", ({ place: { hash, tab, home, draft }, push }) =>
    history[push ? "pushState" : "replaceState"](
      { tab, draft, ...home },
      "",
      pageAddress() + (hash && `#${hash}`),
    ),
  );
  addEventListener("popstate", () => shell.act({ host: { arrive: currentPlace() } }));
  for (const type of ["pagehide", "visibilitychange"])
    addEventListener(type, () => {
      // What has been typed, and not yet entered, is saved too.
      if (isTextBox(shell.focused)) shell.focused?.dispatchEvent(new Event("change"));
      shell.act({ host: "leave" });
    });
}
