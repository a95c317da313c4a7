import { readFileSync } from "node:fs";

export const lessons = JSON.parse(readFileSync(new URL("../../www/lessons.json", import.meta.url)));

/** The selector of the Compare view's pane that a step shows, if it shows one. */
export function paneOf({ compare, link }) {
  const tab = compare?.tab ?? new URLSearchParams(link).get("compare");
  return tab ? `#pane-${tab}` : undefined;
}
