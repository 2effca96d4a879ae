// The dialog, which shows the panel that the address names.

import { button, find, h, render } from "./dom.js";
import { closePanel, here } from "./route.js";

let shown = "";

/** @param {Panel | undefined} panel none closes the dialog */
export function showDialog(panel) {
  const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
  const wasShown = shown;
  shown = panel ? here().panel : "";
  if (!panel) return dialog.close();
  const header = h("header", {}, h("h2", {}, panel.title), button("Close", closePanel));
  render(dialog, header, h("article", { key: shown, tabIndex: 0 }, panel.body));
  if (shown === wasShown) return;
  dialog.ariaLabel = panel.title;
  dialog.onclick = ({ target }) => {
    if (target === dialog) closePanel();
  };
  // Escape closes it.
  dialog.onclose = () => {
    if (shown && !dialog.open) closePanel();
  };
  if (!dialog.open) dialog.showModal();
}
