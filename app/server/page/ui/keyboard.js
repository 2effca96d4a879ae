// Keys beyond Tab, Enter and Space, which the buttons have by themselves.

import { find, findAll } from "./dom.js";

const ENABLED = "button:not([aria-disabled])";
// The order in which the arrow keys go. A card that cannot be played can still be moved.
const RING = [`.popups ${ENABLED}`, ".hand button", `.dock .actions ${ENABLED}`, `.board > :not(.popups) ${ENABLED}`];

/** @param {KeyboardEvent} event @returns {number} -1 for the left arrow, 1 for the right, or 0 */
export const arrowOf = ({ key }) => Number(key === "ArrowRight") - Number(key === "ArrowLeft");

/** A button with `data-key` is pressed by that key. @param {KeyboardEvent} event */
export function onKey(event) {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || find("dialog[open]")) return;
  if (!event.repeat) find(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
  const steps = arrowOf(event);
  if (!steps || event.shiftKey) return;
  const ring = RING.flatMap(findAll);
  const at = ring.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  ring.at(at < 0 ? Math.min(steps, 0) : (at + steps) % ring.length)?.focus();
}
