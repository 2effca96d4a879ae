// What the page says outside the table: a line at the top, and a dialog.

import { button, fill, find, h } from "./dom.js";

/** With nothing to say, the line is hidden. So it is by a click, unless it has a button. @param {...Child} content */
export function notify(...content) {
  const notice = fill(find("#notice"), content);
  notice.hidden = content.length === 0;
  notice.onclick = notice.querySelector("button") ? null : () => notify();
}

/** @param {string} title @param {...Child} content */
export function openDialog(title, ...content) {
  const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
  const close = () => dialog.close();
  fill(dialog, h("header", {}, h("h2", {}, title), button("Close", close)), h("article", { tabIndex: 0 }, content));
  dialog.ariaLabel = title;
  dialog.onclick = (event) => {
    if (event.target === dialog) close();
  };
  dialog.showModal();
}
