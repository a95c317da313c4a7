// A call that is cut off, by a panic or for lack of memory, leaves the module unusable. The page reloads, and says why.

import { panicMessage } from "../generated/unspiral.js";

/** A second crash within this many milliseconds means that the saved work itself brings it on. */
const SOON = 15_000;

/** @type {{ cause: string, time: number, again: boolean } | undefined} */
const last = history.state?.crash;

/**
 * @param {unknown} error
 * @returns {boolean}
 */
export function isCrash(error) {
  return error instanceof WebAssembly.RuntimeError;
}

/** What the page is to say, and whether it may restore the saved work, if it has just crashed. */
export function lastCrash() {
  if (!last) return null;
  history.replaceState({ ...history.state, crash: undefined }, "");
  const outcome = last.again
    ? "That happened twice, so it starts afresh. Your work is under More, Recent work."
    : "It has restarted with your saved work.";
  return { message: `Unspiral stopped because ${last.cause} ${outcome}`, restore: !last.again };
}

/** @param {() => void} stop */
export function watchForCrashes(stop) {
  let crashed = false;
  /** @param {unknown} error */
  const handle = (error) => {
    if (crashed || !isCrash(error)) return;
    crashed = true;
    stop();
    const [panic, again] = [panicMessage(), Date.now() - (last?.time ?? 0) < SOON];
    const cause = panic ? `of a fault of its own (${panic}).` : "it ran out of memory.";

    history.replaceState(
      { ...history.state, crash: { cause, again, time: Date.now() } },
      "",
      again ? location.href.split("#")[0] : null,
    );
    location.reload();
  };
  addEventListener("error", (event) => handle(event.error));
  addEventListener("unhandledrejection", (event) => handle(event.reason));
}
