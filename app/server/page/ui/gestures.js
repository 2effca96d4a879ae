// One gesture is one move. These listeners see each click before the page does, and drop two kinds: the second half
// of a double click or tap, and a press whose button has changed its meaning before it is let go.
//
// A button with `data-repeats` takes every press. After one with `data-undoable`, its neighbour can be pressed at once.

const DOUBLE_CLICK_MS = 450;
// How far apart the two halves may land, in pixels.
const [MOUSE_REACH, FINGER_REACH] = [8, 32];

/** @typedef {{button: Element | null, meaning: string, time: number, point?: PointerEvent}} Press */

/** @type {Press | undefined} */ let pressed;
/** The last click that a button took. @type {Press | undefined} */ let taken;

/** @param {Event} event @returns {Press} */
function pressOf({ target, timeStamp }) {
  const button = target instanceof Element ? target.closest("button") : null;
  return { button, meaning: `${button?.getAttribute("aria-disabled")} ${button?.textContent}`, time: timeStamp };
}

/** @param {Press} press */
function isSecondHalf({ button, time, point }) {
  if (!taken || time - taken.time > DOUBLE_CLICK_MS) return false;
  if (taken.button?.matches("[data-repeats]") && button === taken.button) return false;
  if (taken.button?.matches("[data-undoable]") && button !== taken.button) return false;
  if (!point || !taken.point) return !point && !taken.point;
  const distance = Math.hypot(point.clientX - taken.point.clientX, point.clientY - taken.point.clientY);
  return distance <= (point.pointerType === "mouse" ? MOUSE_REACH : FINGER_REACH);
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.isTrusted) return;
  const now = pressOf(event);
  // A click from the keyboard has no count.
  const press = (event.detail > 0 && pressed) || now;
  pressed = undefined;
  const hasChanged = press.button && now.button && (press.button !== now.button || press.meaning !== now.meaning);
  if (hasChanged || isSecondHalf(press)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (now.button?.matches(":not([aria-disabled])")) taken = { ...press, time: now.time };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key !== "Enter" && event.key !== " ") taken = undefined;
  else if (event.repeat && pressOf(event).button?.matches(":not([data-repeats])")) event.preventDefault();
}

export function watchGestures() {
  /** @param {PointerEvent} point */
  const onPress = (point) => {
    pressed = { ...pressOf(point), point };
  };
  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}

/** The press has become a drag, so its end is no click. */
export function spendPress() {
  if (pressed) pressed.meaning = "";
}

/** Milliseconds until a press can no longer be the second half of a double click. */
export const restOfGesture = () => (taken ? taken.time + DOUBLE_CLICK_MS - performance.now() : 0);
