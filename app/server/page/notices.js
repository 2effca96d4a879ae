// What the page says outside the table: a line at the top, and a dialog.

import { button, fill, find, h } from "./dom.js";

/** With nothing to say, the line is hidden. @param {...Child} content */
export function notify(...content) {
  fill(find("#notice"), content).hidden = content.length === 0;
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
