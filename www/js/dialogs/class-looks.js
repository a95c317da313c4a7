// The export dialog's boxes for each class's name and colour.

import { make } from "../dom.js";
import { css } from "../painter.js";

/** @import { ClassLook } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/**
 * Gives a function that reads the boxes. What the user has not touched is empty, and follows the theme.
 * @param {Shell} shell
 * @param {HTMLSelectElement} theme
 */
export function wireClassLooks(shell, theme) {
  /** @type {{ look: ClassLook, colour: HTMLInputElement, name: HTMLInputElement }[]} */
  let rows = [];
  /** @param {ClassLook} look */
  const rowOf = (look) => {
    const colour = make("input", { type: "color", "aria-label": `Colour of ${look.name}` });
    colour.oninput = () => colour.toggleAttribute("data-chosen", true);
    const name = make("input", {
      type: "text",
      placeholder: look.name,
      "aria-label": `Name of ${look.name}`,
    });
    return { look, colour, name };
  };
  shell.on("dialog", (dialog) => {
    if (dialog?.kind !== "export") return;
    const [, looks] = dialog.value;
    // Names that were typed for other classes would be wrong for these.
    if (JSON.stringify(looks) === JSON.stringify(rows.map(({ look }) => look))) return;
    rows = looks.map(rowOf);
    const title = "This class’s colour and name in the figure";
    shell
      .byId("export-classes")
      .replaceChildren(...rows.map((row) => make("span", { title }, row.colour, row.name)));
  });
  return () => {
    for (const { look, colour } of rows.filter(({ colour }) => !colour.matches("[data-chosen]")))
      colour.value = css(theme.value === "dark" ? look.dark : look.light).slice(0, 7);
    return {
      classNames: rows.map(({ name }) => name.value),
      colours: rows.map(({ colour }) => (colour.matches("[data-chosen]") ? colour.value : "")),
    };
  };
}
