// Dragging a card, with a mouse or a finger: along the hand to move it, or onto a pile or meld to play it.

import { cardArt } from "../cards/art.js";
import { find, findAll, h, render } from "../ui/dom.js";
import { spendPress } from "../ui/gestures.js";
import { moveCard } from "./arranging.js";

// A press that strays less than this, in pixels, is a click.
const LEAST_DRAG = 12;

/** @param {import("./screen.js").Screen} screen @param {Held} held @param {PointerEvent} press */
export function followPress(screen, held, press) {
  if (press.button !== 0 || !press.isPrimary) return;
  const places = findAll(".hand .card").map((card) => card.getBoundingClientRect());
  const home = screen.shownHand.findIndex(({ id }) => id === held.id);
  const [carried, ended] = [document.createElement("div"), new AbortController()];
  let place = home;

  /** Where the card's corner would be. @param {PointerEvent} point */
  const cornerAt = ({ clientX, clientY }) => ({
    x: places[home].x + clientX - press.clientX,
    y: places[home].y + clientY - press.clientY,
  });

  /** @param {number} wanted */
  function layAt(wanted) {
    if (wanted === place) return;
    place = wanted;
    moveCard(screen, held.id, screen.shownHand.filter(({ id }) => id !== held.id)[place]);
    screen.draw();
  }

  /** @param {PointerEvent} point */
  function move(point) {
    if (point.pointerId !== press.pointerId) return;
    if (!carried.isConnected) {
      if (Math.hypot(point.clientX - press.clientX, point.clientY - press.clientY) < LEAST_DRAG) return;
      spendPress();
      find("#air").append(carried);
      screen.dragged = held;
      screen.draw();
    }
    const { x, y } = cornerAt(point);
    render(
      carried,
      h(".flying", { "--x": `${x}px`, "--y": `${y}px`, "--card": `${places[home].width}px` }, cardArt(held.card)),
    );
    const distances = places.map((box) => Math.hypot(box.x - x, box.y - y));
    const isOverHand = point.clientY > find(".board").getBoundingClientRect().bottom;
    layAt(isOverHand ? distances.indexOf(Math.min(...distances)) : home);
  }

  /** @param {PointerEvent} point */
  function end(point) {
    if (point.pointerId !== press.pointerId) return;
    ended.abort();
    if (!carried.isConnected) return;
    carried.remove();
    screen.dragged = undefined;
    screen.desk.isArranged ||= place !== home;
    screen.draw();
    const zone = document
      .elementFromPoint(point.clientX, point.clientY)
      ?.closest("[data-zone]")
      ?.getAttribute("data-zone");
    const drop = point.type === "pointerup" && zone && screen.layout.drop?.(screen.scene, held, zone);
    if (drop) drop();
  }

  addEventListener("pointermove", move, { signal: ended.signal });
  addEventListener("pointerup", end, { signal: ended.signal });
  addEventListener("pointercancel", end, { signal: ended.signal });
}
