// Tells the app what it needs to know of the browser, now and whenever that changes.

/** @import { Shell } from "./shell.js" */

/** @param {Shell} shell */
export function watchSystem(shell) {
  const [dark, still] = ["color-scheme: dark", "reduced-motion: reduce"].map((wish) =>
    matchMedia(`(prefers-${wish})`),
  );
  // Until the observer has looked.
  let outOfView = true;
  const tell = () => {
    const cores = navigator.hardwareConcurrency || 2;
    shell.act({
      host: {
        system: {
          dark: dark.matches,
          reducedMotion: still.matches,
          hidden: document.hidden,
          outOfView,
          cores,
        },
      },
    });
  };
  dark.onchange = still.onchange = tell;
  document.addEventListener("visibilitychange", tell);
  new IntersectionObserver((entries) => {
    outOfView = !entries[entries.length - 1].isIntersecting;
    tell();
  }).observe(shell.host.themed);
  tell();
}
