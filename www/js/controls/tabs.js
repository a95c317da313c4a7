// A list of tabs. The tab `tab-NAME` shows the panel that it controls.

/** @import { Shell } from "../shell.js" */

/**
 * Gives a function that selects a tab by name.
 * @param {Shell} shell
 * @param {string} list Its id.
 * @param {(name: string) => void} [onChoose] For the user's own choices.
 */
export function wireTabs({ all, byId }, list, onChoose) {
  const tabs = all(`#${list} [role=tab]`);
  const nameOf = (/** @type {HTMLElement} */ tab) => tab.id.replace("tab-", "");
  /** @param {string} name */
  const select = (name) => {
    for (const tab of tabs) {
      const chosen = nameOf(tab) === name;
      tab.setAttribute("aria-selected", String(chosen));
      tab.tabIndex = chosen ? 0 : -1;
      byId(String(tab.getAttribute("aria-controls"))).hidden = !chosen;
    }
  };
  tabs.forEach((tab, index) => {
    tab.onclick = () => {
      select(nameOf(tab));
      onChoose?.(nameOf(tab));
    };
    tab.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = step && tabs.at((index + step) % tabs.length);
      if (!next) return;
      next.focus();
      next.click();
    };
  });
  select(nameOf(tabs[0]));
  return select;
}
