// The list of recent work.

import { make, setChildren, setText, showIfAny } from "../dom.js";

/** @import { RecentEntry } from "../../generated/types" */
/** @import { Shell } from "../shell.js" */

/** @param {Shell} shell */
export function wireRecent(shell) {
  shell.buttons({ afresh: { go: "afresh" } });
  const row = () => {
    const open = make(
      "button",
      { type: "button", title: "Open this work" },
      make("canvas"),
      make("strong"),
      make("span"),
    );
    return make("li", {}, open, make("button", { type: "button", class: "quiet" }));
  };
  /** @type {(row: HTMLElement, entry: RecentEntry) => void} */
  const fill = (row, { work, isDeleted, isUnsaved }) => {
    const [open, remove] = row.querySelectorAll("button");
    const [canvas, title, when] = /** @type {[HTMLCanvasElement, Element, Element]} */ ([...open.children]);
    const time = new Date(work.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    canvas.width = canvas.height = Math.sqrt(work.thumbnail.length / 4);
    if (canvas.width > 0)
      canvas
        .getContext("2d")
        ?.putImageData(new ImageData(new Uint8ClampedArray(work.thumbnail), canvas.width), 0, 0);
    setText(title, work.title);
    setText(when, isDeleted ? "Deleted" : isUnsaved ? "Not saved yet" : time);
    open.disabled = isDeleted;
    open.onclick = () => shell.act(work.lesson ? { lesson: { resume: work.id } } : { go: { work: work.id } });
    setText(remove, isDeleted ? "Undo" : "Delete");
    remove.ariaLabel = `${isDeleted ? "Undo deleting" : "Delete"} ${work.title}`;
    remove.title = isDeleted ? "Put it back" : "Delete it from this browser";
    remove.onclick = () =>
      shell.act({ dialog: { inRecent: isDeleted ? { restore: work.id } : { delete: work.id } } });
  };
  shell.on("dialog", (dialog) => {
    if (dialog?.kind !== "recent") return;
    const { entries, note, problem } = dialog.value;
    setChildren(shell.byId("recent-list"), entries ?? [], row, fill);
    shell.byId("recent-none").hidden = entries?.length !== 0;
    setText(shell.byId("recent-note"), entries ? note : "");
    showIfAny(shell.byId("recent-problem"), problem);
  });
}
