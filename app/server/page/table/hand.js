// The person's hand.

import { h } from "../ui/dom.js";
import { arrowOf } from "../ui/keyboard.js";
import { moveCard } from "./arranging.js";
import { followPress } from "./dragging.js";
import { cardButton } from "./pieces.js";
import { holderOf } from "./story.js";

const MOST_NEW = 6;

/** @typedef {import("./screen.js").Screen} Screen */

/** The cards that have come into the hand since any last left it. @param {Scene} scene */
function newCards({ deeds, view }) {
  const since = deeds.slice(deeds.findLastIndex((deed) => holderOf(deed, deed.leaves) === view.seat) + 1);
  const gains = since.filter((deed) => holderOf(deed, deed.enters) === view.seat && deed.kind !== "deal");
  const cards = gains.flatMap((deed) => deed.cards ?? []);
  return cards.length <= MOST_NEW ? cards : [];
}

/** Shift and an arrow move a card. @param {Screen} screen @param {Held} held @param {KeyboardEvent} event */
function nudge(screen, held, event) {
  const place = screen.shownHand.findIndex(({ id }) => id === held.id) + arrowOf(event);
  if (!event.shiftKey || !arrowOf(event) || place < 0) return;
  moveCard(screen, held.id, screen.shownHand.filter(({ id }) => id !== held.id)[place]);
  screen.desk.isArranged = true;
  screen.draw();
}

/** @param {Screen} screen @param {Scene} scene @param {Record<string, Move>} marks */
export function handOf(screen, scene, marks) {
  const slots = screen.shownHand.map((held) => ({ held, isMarked: false, ...screen.layout.slot(scene, held) }));
  for (const card of newCards(scene)) {
    const slot = slots.findLast(({ held, tag }) => held.card === card && tag !== "new");
    if (slot) slot.tag ??= "new";
  }
  for (const [tag, { needs }] of Object.entries(marks)) {
    const slot = slots.find(({ held }) => needs?.includes(held.card));
    if (slot) Object.assign(slot, { tag, isMarked: true });
  }
  const cards = slots.map(({ held, isMarked, ...slot }, index) =>
    cardButton(held.card, slot, {
      key: held.id,
      class: [isMarked && "marked", held.id === screen.dragged?.id && "dragged"],
      tabIndex: 0,
      "--at": index,
      onpointerdown: (/** @type {PointerEvent} */ press) => {
        screen.touched = held.id;
        followPress(screen, held, press);
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        screen.touched = held.id;
        nudge(screen, held, event);
      },
    }),
  );
  const group = {
    role: "group",
    "aria-label": "Hand",
    "data-zone": `hand ${scene.view.seat}`,
    "--count": cards.length,
  };
  return h(".hand", group, screen.layout.holding?.(scene), cards);
}
