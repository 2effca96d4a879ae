// The parts that the games' layouts are built from.

import { cardArt, smallCard } from "../cards/art.js";
import { spoken } from "../cards/names.js";
import { button, h, range } from "../ui/dom.js";

const CARDS_SHOWN_OF_PILE = 3;

/** A click that makes this move, if there is one. @param {Scene} scene @param {Move | undefined} move @returns {Click} */
export const making = (scene, move) => move && (() => scene.play(move));

/**
 * The button for a move, dimmed and with its `idle` label while there is none.
 * @param {Scene} scene @param {Move | undefined} move @param {string} idle @returns {Action}
 */
export const offer = (scene, move, idle, isPrimary = false) => ({
  label: move ? scene.label(move) : idle,
  click: making(scene, move),
  move,
  isPrimary,
});

/** A card that makes one of these moves, after a question if there are several. @param {Scene} scene @param {Choices} choices */
export function playing(scene, choices) {
  const first = choices.options[0]?.moves[0];
  const isPicked = first !== undefined && scene.draft.choices?.options[0].moves[0].name === first.name;
  return { isPicked, click: first && (() => scene.choose(choices)) };
}

/** A card that can be clicked. @param {string | null} card @param {Slot} slot @param {Record<string, Json>} more */
export function cardButton(card, { click, isPicked, isUndoable, tag }, more = {}, art = cardArt) {
  const state = {
    "aria-label": card === null ? "Face-down card" : spoken(card),
    "aria-description": tag,
    "aria-pressed": isPicked || (isUndoable ? false : undefined),
    "data-undoable": isUndoable || undefined,
  };
  return button(art(card, { "data-tag": tag }), click, { ...state, ...more, class: ["slot", more.class].flat() });
}

/**
 * A pile with a caption. `cards` are the top few, lowest first, with null for one face down.
 * @param {string} zone @param {(string | null)[]} cards @param {string} caption @param {Click=} click
 */
export function pile(zone, cards, caption, click) {
  const layers = cards.map((card, index) => {
    const depth = cards.length - 1 - index;
    return cardArt(card, { "--depth": depth, "aria-hidden": depth > 0 || undefined });
  });
  const content = [h("span.layers", { "data-zone": zone }, layers), h("span.caption", {}, caption)];
  return button(content, click, { key: zone, class: ["pile", zone === "pile" && "untidy"] });
}

/** The last cards that went on the pile. @param {Scene} scene @returns {string[]} */
export function topCards({ view, deeds }) {
  const sinceEmptied = deeds.slice(deeds.findLastIndex(({ leaves }) => leaves === "pile") + 1);
  const cards = sinceEmptied.flatMap(({ enters, cards = [] }) => (enters === "pile" ? cards : []));
  if (!view.top) return [];
  return (cards.at(-1) === view.top ? cards : [...cards, view.top]).slice(-CARDS_SHOWN_OF_PILE);
}

/** So many cards face down, as a pile shows them. @param {number} size */
export const backs = (size) => range(Math.min(size, 1 + Math.ceil(size / 12), 3)).map(() => null);

/** @param {number} size @param {Click=} click */
export const stock = (size, click) => pile("stock", backs(size), `Stock · ${size}`, click);

/** Cards side by side, which overlap as far as they must. @param {Child[]} cards @param {Record<string, Json>} more */
export const spread = (cards, more = {}) =>
  h(
    "span.spread",
    { "--count": cards.length, ...more },
    cards.map((card) => h("span", {}, card)),
  );

/** @param {(string | null)[]} cards */
export const smallCards = (cards) => cards.map((card) => smallCard(card));

/** @param {Child} content @param {string=} tone */
export const chip = (content, tone) => h("span.chip", { class: tone }, content);

/** @param {View} view */
export const directionChip = (view) => chip(view.direction === 1 ? "↻ Clockwise" : "↺ Anticlockwise");

/** The points that the last deeds gave a seat, and its total. @param {Scene} scene @param {number} seat */
export function points({ view, latest }, seat) {
  const signs = latest.map(({ enters, leaves }) => Number(enters === "scores") - Number(leaves === "scores"));
  const gain = latest.reduce((sum, deed, at) => sum + (deed.seat === seat ? signs[at] * (deed.count ?? 0) : 0), 0);
  const total = view.scores[seat];
  return [gain !== 0 && gain !== total && h("small", {}, `${gain > 0 ? "+" : ""}${gain} → `), `${total} pts`];
}
