// After a panic, or when memory has run out, the page reloads and says why.

import { panicMessage } from "../../generated/unspiral.js";

/** A second crash within this many milliseconds means that the saved work itself brings it on. */
const SOON = 15_000;

/** @type {{ cause: string, time: number, again: boolean } | undefined} */
const last = history.state?.crash;

/** The crash that led to this load, if any. */
export function takeCrash() {
  if (last) history.replaceState({ ...history.state, crash: undefined }, "");
  return last ?? null;
}

export function restart() {
  const [panic, again] = [panicMessage(), Date.now() - (last?.time ?? 0) < SOON];
  const cause = panic ? `of a fault of its own (${panic}).` : "it ran out of memory.";
  history.replaceState({ ...history.state, crash: { cause, again, time: Date.now() } }, "");
  location.reload();
}
