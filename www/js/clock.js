// Gives the app the turns that it asks for.

/** @import { Shell } from "./shell.js" */

/** @param {Shell} shell */
export function wireClock(shell) {
  let [timer, isFrameDue, isContinuing] = [0, false, false];
  // Unlike a timer or an animation frame, a message is not held back in a hidden tab.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    isContinuing = false;
    shell.act({ host: "continue" });
  };
  /** @param {number} time */
  const onFrame = (time) => {
    // What the panels' new layout asks for is drawn in this very frame.
    shell.beforeFrame();
    isFrameDue = false;
    shell.act({ host: { frame: time } });
  };
  shell.on("wake", (wake) => {
    if (wake === "frame") {
      if (!isFrameDue) requestAnimationFrame(onFrame);
      isFrameDue = true;
    } else if (wake === "continue") {
      if (!isContinuing) port2.postMessage(null);
      isContinuing = true;
    } else {
      clearTimeout(timer);
      timer = window.setTimeout(() => shell.act({ host: "timer" }), Math.ceil(wake.timer));
    }
  });
}
