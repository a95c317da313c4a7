// Tells the app what it needs to know of the browser, now and whenever that changes.

/** @import { Shell } from "./shell.js" */

/** @param {Shell} shell */
export function watchSystem(shell) {
  const [dark, still] = ["color-scheme: dark", "reduced-motion: reduce"].map((wish) =>
    matchMedia(`(prefers-${wish})`),
  );
  const tell = () => {
    const cores = navigator.hardwareConcurrency || 2;
    shell.act({
      host: { system: { dark: dark.matches, reducedMotion: still.matches, hidden: document.hidden, cores } },
    });
  };
  dark.onchange = still.onchange = tell;
  document.addEventListener("visibilitychange", tell);
  tell();
}
