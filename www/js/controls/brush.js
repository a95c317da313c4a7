// The brush's tools, and its ring on the input plot.

import { make, radioChip, setChildren, setText, setValue } from "../dom.js";
import { css } from "../painter.js";
import { magnification } from "../panels.js";

/** @import { UiOptions } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/**
 * @param {Shell} shell
 * @param {UiOptions} options
 */
export function wireBrush(shell, { tools }) {
  const [toggle, level, ring] = [shell.input("brush"), shell.input("brush-level"), shell.byId("brush-ring")];
  const set = (/** @type {object} */ set) => shell.act({ brush: { set } });
  const radioOf = (/** @type {Element} */ chip) => /** @type {HTMLInputElement} */ (chip.firstChild);
  toggle.onchange = () => shell.act({ brush: { on: toggle.checked } });
  level.oninput = () => set({ level: level.valueAsNumber });
  shell.buttons({ "brush-clear": { brush: "clear" } });

  shell.on("controls", ({ data: { palette, brushOn } }) => {
    toggle.checked = brushOn;
    toggle.parentElement?.toggleAttribute("hidden", !palette);
    shell.byId("brush-tools").hidden = shell.byId("brush-surface").hidden = !(brushOn && palette);
    if (!palette) return;
    const { brush, swatches, target, painted } = palette;
    setChildren(
      shell.byId("brush-tool"),
      tools,
      (at) => radioChip("tool", () => set({ tool: tools[at].name }), tools[at].label),
      (chip, { name }) => {
        radioOf(chip).checked = name === brush.tool;
      },
    );
    setChildren(
      shell.byId("brush-class"),
      swatches,
      (at) => radioChip("class", () => set({ class: at }), make("span", { class: "swatch" })),
      (chip, { name, colour, shape }, at) => {
        radioOf(chip).checked = at === target;
        radioOf(chip).ariaLabel = chip.title = `Paint ${name}`;
        const swatch = /** @type {HTMLElement} */ (chip.lastChild);
        swatch.style.background = css(colour);
        swatch.style.clipPath = shape ? `path("${shape}")` : "";
        swatch.classList.toggle("new", !shape);
      },
    );
    shell.byId("brush-value").hidden = swatches.length > 0 || target === null;
    setValue(level, brush.level);
    setText(shell.byId("brush-level-text"), String(target));
    shell.button("brush-clear").disabled = !painted;
  });
  shell.on("transport", (transport) => {
    ring.hidden = !transport.ring;
    if (!transport.ring) return;
    const [left, top, width] = [...transport.ring.centre, transport.ring.diameter].map(
      (length) => `${length * magnification(shell, shell.all("[data-panel=input]")[0])}px`,
    );
    Object.assign(ring.style, { left, top, width });
  });
}
