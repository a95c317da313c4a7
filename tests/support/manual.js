import { readFileSync } from "node:fs";

export const ROOT = new URL("../../", import.meta.url);

export const textOf = (page) => readFileSync(new URL(page, ROOT), "utf8");

/** The code blocks of one language on a page of the manual. */
export const examplesIn = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`\`\`\`${language}\\n([^\`]*)`, "g"))].map((match) => match[1]);
