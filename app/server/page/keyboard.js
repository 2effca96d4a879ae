// Keys beyond Tab, Enter and Space, which the buttons have by themselves.

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  /** @param {string} selector */
  const buttons = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`${selector}:enabled`)]);
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const shortcut = { h: "#hint", H: "#hint", Escape: ".felt [data-key=Cancel]" }[event.key];
  if (shortcut) buttons(shortcut)[0]?.click();
  if (!steps) return;
  const ring = [".hand-place button", ".bar button", ".top button", ".controls button"].flatMap(buttons);
  const at = ring.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  ring.at(at < 0 ? Math.min(steps, 0) : (at + steps) % ring.length)?.focus();
}
