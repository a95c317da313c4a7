// The More menu, the preferences, the enlarged panel, and what moves on a narrow screen.

import { addressOf } from "./assets.js";

/** @import { Card, Preferences } from "../generated/types" */
/** @import { Shell } from "./shell.js" */

/** @param {Shell} shell */
export function wireLayout(shell) {
  wireMenu(shell);
  wirePreferences(shell);
  wireEnlarging(shell);
  const [app, lab] = [shell.byId("app"), shell.byId("lab")];
  const cards = /** @type {HTMLInputElement[]} */ (shell.all("[name=look]"));
  for (const radio of cards)
    radio.onchange = () => shell.act({ look: { card: /** @type {Card} */ (radio.value) } });

  shell.on("controls", ({ isShown, view, preferences, card, compare, embed }) => {
    app.hidden = !isShown;
    shell.host.themed.dataset.theme = view.theme;
    app.classList.toggle("presenting", preferences.presenter && !embed);
    for (const part of shell.all("[data-mode]"))
      part.hidden = (part.dataset.mode === "compare") !== Boolean(compare);
    lab.dataset.look = card;
    for (const radio of cards) radio.checked = radio.value === card;
  });
}

/** @param {Shell} shell */
function wireEnlarging(shell) {
  for (const button of shell.all("[data-enlarge]")) {
    const card = String(button.dataset.enlarge);
    const isEnlarged = () => shell.controls.view.enlarged === card;
    button.onclick = () => shell.act({ look: { set: { enlarged: isEnlarged() ? null : card } } });
    shell.on("controls", () => {
      button.setAttribute("aria-pressed", String(isEnlarged()));
      button.closest(".card")?.classList.toggle("enlarged", isEnlarged());
    });
  }
  shell.on("controls", ({ view }) => {
    shell.byId("lab").dataset.enlarged = view.enlarged ?? "";
  });
}

/** @param {Shell} shell */
function wireMenu(shell) {
  const menu = /** @type {HTMLDetailsElement} */ (shell.byId("more"));
  const close = () => {
    if (menu.contains(shell.focused)) menu.querySelector("summary")?.focus();
    menu.open = false;
  };
  // Before the button acts, so that a dialog that it opens gives the focus back to the menu.
  menu.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && close(), true);
  menu.onkeydown = ({ key }) => {
    if (key === "Escape") close();
  };
  for (const type of ["pointerdown", "focusin"]) {
    shell.host.events.addEventListener(type, (event) => {
      menu.open &&= event.composedPath().includes(menu);
    });
  }
  for (const control of shell.all("[data-in-menu-below]")) {
    const [narrow, place] = [matchMedia(`(max-width: ${control.dataset.inMenuBelow}px)`), new Text()];
    control.before(place);
    const arrange = () => {
      // An embedded lab has no menu.
      const isInMenu = narrow.matches && !shell.controls.embed;
      if (isInMenu === menu.contains(control)) return;
      if (isInMenu) shell.byId("more-narrow").append(control);
      else place.after(control);
    };
    narrow.onchange = arrange;
    shell.on("controls", arrange);
  }
  menu.ontoggle = () => shell.byId("licences").setAttribute("href", addressOf("licences.txt"));
}

/** @param {Shell} shell */
function wirePreferences(shell) {
  for (const control of /** @type {HTMLInputElement[]} */ (shell.all("[data-preference]"))) {
    const [key, isBox] = [
      /** @type {keyof Preferences} */ (control.dataset.preference),
      control.type === "checkbox",
    ];
    control.onchange = () =>
      shell.act({ look: { prefer: { [key]: isBox ? control.checked : control.value || null } } });
    shell.on("controls", ({ preferences }) =>
      Object.assign(control, { [isBox ? "checked" : "value"]: preferences[key] ?? "" }),
    );
  }
}
