// Which plane the loss landscape shows.

import { wireWeightLists } from "./weight-lists.js";

/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireLandscape(shell) {
  const plane = shell.select("landscape-plane");
  plane.onchange = () => shell.act({ look: { set: { landscape: plane.value } } });
  const shows = shell.all("[data-loss-axis]").map((group, axis) => {
    const lists = [...group.querySelectorAll("select")];
    return wireWeightLists(lists, (target) => shell.act({ look: { lossAxis: { axis, target } } }));
  });
  shell.on("controls", ({ view, landscape: { isWhole, axes } }) => {
    Object.assign(plane, { value: view.landscape, hidden: isWhole });
    shell.byId("landscape-hint").hidden = !isWhole;
    shell.byId("loss-axes").hidden = !axes;
    for (const [axis, weight] of axes?.entries() ?? []) shows[axis](weight);
  });
}
