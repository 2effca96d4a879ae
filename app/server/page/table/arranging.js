// The order of the cards in the person's hand: sorted, or as they have laid them.

import { placeOf, standard, without } from "../cards/names.js";
import { button, h } from "../ui/dom.js";
import { device } from "../ui/memory.js";

/** @typedef {import("./screen.js").Screen} Screen */

/** @param {Screen} screen @returns {Sorting} */
const sortingOf = ({ game, layout, view }) => ({
  bySuit: layout.sortsBySuit?.(view) ?? false,
  acesLow: false,
  ...device.get(`sorting.${game.name}`),
});

/**
 * Bring the hand up to the view. In the person's own order the cards keep their places, and new ones go last.
 * @param {Screen} screen @param {string=} touched the id of the card to drop first, if one of two alike has gone
 */
export function updateHand(screen, touched) {
  const { desk, view } = screen;
  const gone = without(
    desk.hand.map(({ card }) => card),
    view.hand,
  );
  for (const card of gone) {
    const alike = desk.hand.filter((held) => held.card === card);
    desk.hand = without(desk.hand, [alike.find(({ id }) => id === touched) ?? alike[alike.length - 1]]);
  }
  const kept = desk.hand.map(({ card }) => card);
  for (const card of without(view.hand, kept)) {
    let copy = 0;
    while (desk.hand.some(({ id }) => id === `${card} ${copy}`)) copy++;
    desk.hand.push({ id: `${card} ${copy}`, card });
  }
  const sorting = sortingOf(screen);
  if (!desk.isArranged) desk.hand.sort((first, second) => placeOf(first.card, sorting) - placeOf(second.card, sorting));
}

/** @param {Screen} screen @param {string} id @param {Held | undefined} next the card to lay it before, or none for last */
export function moveCard(screen, id, next) {
  const { desk } = screen;
  const [held, others] = [desk.hand.filter((one) => one.id === id), desk.hand.filter((one) => one.id !== id)];
  const at = others.findIndex((one) => one.id === next?.id);
  desk.hand = others.toSpliced(at < 0 ? others.length : at, 0, ...held);
}

/** @param {Screen} screen @param {boolean} isOpen */
function showSorting(screen, isOpen) {
  screen.desk.isSorting = isOpen;
  screen.draw();
}

/** @param {Screen} screen */
export function sortButton(screen) {
  const isOpen = Boolean(screen.desk.isSorting);
  return button("Sort", () => showSorting(screen, !isOpen), { "data-key": "s", "aria-expanded": isOpen });
}

/** @param {Screen} screen */
export function sortPopup(screen) {
  const { desk, game, view } = screen;
  const sorting = sortingOf(screen);
  /** @param {string} label @param {Partial<Sorting>} change */
  const option = (label, change) => {
    const sort = () => {
      device.set(`sorting.${game.name}`, { ...device.get(`sorting.${game.name}`), ...change });
      desk.isArranged = false;
      updateHand(screen);
      screen.draw();
    };
    const isOn = !desk.isArranged && JSON.stringify({ ...sorting, ...change }) === JSON.stringify(sorting);
    return button(label, sort, { "aria-pressed": isOn, "data-undoable": true });
  };
  const options = view.hand.some(standard)
    ? [
        option("By suit", { bySuit: true }),
        option("By rank", { bySuit: false }),
        option("Aces high", { acesLow: false }),
        option("Aces low", { acesLow: true }),
      ]
    : option("Put in order", {});
  const close = button("×", () => showSorting(screen, false), {
    class: "close",
    "aria-label": "Close",
    "data-key": "escape",
  });
  const title = h("header", {}, h("span", {}, "Sort your hand, or drag its cards"), close);
  return h("section.popup.sorting", { "aria-label": "Sorting" }, title, h(".options", {}, options));
}
