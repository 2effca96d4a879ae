// Turning the cards that a person picked into rummy's moves. Whether they make a meld is for the engine to say.

import { RANKS, standard } from "../cards.js";
import { range } from "../dom.js";

/** @typedef {{seat?: number, set?: string, run?: string, cards: string[]}} Meld as a view has them */

const PLACES = ["A", ...RANKS];

/** @param {View} view @param {string} card */
export const isWild = (view, card) => card === "joker" || (view.rules.wild_twos && standard(card)?.rank === "2");

/** The card that belongs so many places into a run. @param {string} run its first card @param {number} place */
export const cardAt = (run, place) => `${PLACES[PLACES.indexOf(run.slice(0, -1)) + place]}${run.slice(-1)}`;

/** Each way to lay these cards side by side, with the jokers highest first. @param {View} view @param {string[]} cards */
export function arrangements(view, cards) {
  const wilds = cards.filter((card) => isWild(view, card));
  const naturals = cards.filter((card) => !isWild(view, card));
  const ranks = new Set(naturals.map((card) => card.slice(0, -1)));
  if (ranks.size <= 1) return [/** @type {Meld} */ ({ set: [...ranks][0] ?? "A", cards: [...naturals, ...wilds] })];

  const suit = naturals[0].slice(-1);
  const runs = range(Math.max(PLACES.length + 1 - cards.length, 0)).flatMap((start) => {
    const [run, spare] = [`${PLACES[start]}${suit}`, [...wilds]];
    const row = cards.map((_, place) => naturals.find((card) => card === cardAt(run, place)) ?? spare.pop());
    return row.includes(undefined) ? [] : [/** @type {Meld} */ ({ run, cards: row })];
  });
  return runs.reverse();
}

/** @param {Meld} meld */
export const movesToLay = ({ set, run, cards }) => [
  set ? `set ${set}` : `run ${run}`,
  ...cards.map((card) => `add ${card}`),
  "close",
];

/**
 * The legal `onto` move that puts this card at an end of a meld, if the card is the one that belongs there.
 * @param {Scene} scene @param {number} index in the view's melds @param {"low" | "high"} end @param {string} card
 */
export function moveOnto({ view, legal }, index, end, card) {
  /** @type {Meld} */
  const { set, run, cards } = view.melds[index];
  const move = run ? `onto ${index} ${end}` : end === "high" && `onto ${index}`;
  const belongs = run ? card === cardAt(run, end === "low" ? -1 : cards.length) : standard(card)?.rank === set;
  return move && legal.includes(move) && (belongs || isWild(view, card)) ? move : undefined;
}
