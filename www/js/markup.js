// The lab's markup, put together from its parts.

import bar from "../html/bar.html";
import compare from "../html/compare.html";
import dialogs from "../html/dialogs.html";
import lab from "../html/lab.html";
import lesson from "../html/lesson.html";
import side from "../html/side.html";
import results from "../html/study-results.html";

const withResults = compare.replace(/<!-- results of (\w+) -->/g, (_, study) =>
  results.replaceAll("STUDY", study),
);

export const markup = `<div id="app" class="app" hidden>
  ${bar}
  ${side}
  <div class="stage">${lesson}${lab}${withResults}</div>
  ${dialogs}
  <div id="tooltip" class="tooltip sheet" data-text="pointed" aria-hidden="true"></div>
</div>`;
