// Turning the cards that a person picked into rummy's moves. The engine has the last word on whether they are legal.

import { RANKS, rankOf, standard } from "../../cards/names.js";
import { range } from "../../ui/dom.js";

/** @typedef {{seat?: number, set?: string, run?: string, cards: string[]}} Meld as a view has them */

const PLACES = ["A", ...RANKS];

/** @param {View} view @param {string} card */
export const isWild = (view, card) => card === "joker" || (view.rules.wild_twos && rankOf(card) === "2");

/** The card that belongs so many places into a run. @param {string} run its first card @param {number} place */
export const cardAt = (run, place) => `${PLACES[PLACES.indexOf(rankOf(run)) + place]}${standard(run)?.suit}`;

/** Each way to lay these cards side by side, with the jokers highest first. @param {View} view @param {string[]} cards */
export function arrangements(view, cards) {
  const wilds = cards.filter((card) => isWild(view, card));
  const naturals = cards.filter((card) => !isWild(view, card));
  const ranks = new Set(naturals.map(rankOf));
  if (ranks.size === 0) return [];
  if (ranks.size === 1) return [/** @type {Meld} */ ({ set: [...ranks][0], cards: [...naturals, ...wilds] })];

  const runs = range(Math.max(PLACES.length + 1 - cards.length, 0)).flatMap((start) => {
    const [run, spare] = [`${PLACES[start]}${standard(naturals[0])?.suit}`, [...wilds]];
    const row = cards.map((_, place) => naturals.find((card) => card === cardAt(run, place)) ?? spare.pop());
    return row.includes(undefined) ? [] : [/** @type {Meld} */ ({ run, cards: row })];
  });
  return runs.reverse();
}

/** @param {Scene} scene @param {Meld} meld */
export const movesToLay = ({ move }, { set, run, cards }) => [
  set ? move("set", { rank: set }) : move("run", { card: run }),
  ...cards.map((card) => move("add", { card })),
  move("close"),
];

/** @param {View} view @param {Meld} meld */
function hasRoomForJoker(view, { cards }) {
  const wilds = cards.filter((card) => isWild(view, card)).length;
  return { one: wilds === 0, half: 2 * wilds < cards.length }[String(view.rules.joker_limit)] ?? true;
}

/**
 * The ways to put a card in one meld on the table.
 * @param {Scene} scene @param {number} index in the view's melds @param {string} card @returns {Choices["options"]}
 */
export function waysOnto({ view, can, move }, index, card) {
  /** @type {Meld} */
  const meld = view.melds[index];
  const { set, run = "", cards } = meld;
  /** @param {boolean} belongs */
  const fits = (belongs) => can("lay-off", { card }) && (isWild(view, card) ? hasRoomForJoker(view, meld) : belongs);
  const frees = cards.some((laid, place) => isWild(view, laid) && cardAt(run, place) === card);
  /** @type {[string, Move["end"], unknown][]} */
  const places = set
    ? [["In the set", undefined, fits(rankOf(card) === set)]]
    : [
        ["At the low end", "low", fits(card === cardAt(run, -1))],
        ["At the high end", "high", fits(card === cardAt(run, cards.length))],
        ["For the joker", undefined, frees && can("exchange", { card })],
      ];
  return places.flatMap(([label, end, isPossible]) => {
    const onto = isPossible ? can("onto", { meld: index, end }) : undefined;
    return onto ? [{ label, moves: [onto, move("add", { card })] }] : [];
  });
}
