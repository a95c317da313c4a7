// The More menu, the theme, presenter mode, and what moves on a narrow screen.

import { setView } from "../controls/view.js";
import { all, byId, inputById, selectById } from "../dom.js";
import { magnify } from "../outlets.js";

/** @import { App } from "../app.js" */

/** Presenter mode draws the pictures' marks and labels this many times as large. */
const PRESENTING = 1.5;

/** @param {App} app */
export function wireLayout(app) {
  const menu = /** @type {HTMLDetailsElement} */ (byId("more"));
  const closeMenu = () => {
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.open = false;
  };
  // Before the button acts, so that a dialog that it opens gives the focus back to the menu.
  menu.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && closeMenu(), true);
  menu.onkeydown = ({ key }) => {
    if (key === "Escape") closeMenu();
  };
  for (const event of ["pointerdown", "focusin"]) {
    document.addEventListener(event, ({ target }) => {
      menu.open &&= menu.contains(/** @type {Node} */ (target));
    });
  }
  for (const button of all("[data-close]"))
    button.addEventListener("click", () => button.closest("dialog")?.close());

  for (const control of all("[data-in-menu-below]")) {
    const [narrow, place] = [matchMedia(`(max-width: ${control.dataset.inMenuBelow}px)`), new Text()];
    control.before(place);
    narrow.onchange = () => (narrow.matches ? byId("more-narrow").append(control) : place.after(control));
    if (narrow.matches) byId("more-narrow").append(control);
  }
  for (const radio of /** @type {HTMLInputElement[]} */ (all("[name=look]")))
    radio.onchange = () => lookAt(radio.value);

  const [dark, theme] = [matchMedia("(prefers-color-scheme: dark)"), selectById("theme")];
  dark.onchange = theme.onchange = () =>
    setView(app, { theme: theme.value || (dark.matches ? "dark" : "light") });
  theme.dispatchEvent(new Event("change"));
  app.onControls(({ view }) => {
    document.documentElement.dataset.theme = view.theme;
  });

  const presenter = inputById("presenter");
  presenter.onchange = () => {
    byId("app").classList.toggle("presenting", presenter.checked);
    magnify(app, presenter.checked ? PRESENTING : 1);
  };
}

/**
 * Chooses the one card that a phone shows.
 * @param {string} card
 */
export function lookAt(card) {
  byId("lab").dataset.look = card;
  for (const radio of /** @type {HTMLInputElement[]} */ (all("[name=look]")))
    radio.checked = radio.value === card;
}
