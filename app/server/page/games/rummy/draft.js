// What the person has picked in a turn of rummy, and the melds that they have put aside but not yet laid.

import { count, listed } from "../../table/words.js";
import { arrangements } from "./melding.js";

/** @typedef {import("./melding.js").Meld} Meld */

/**
 * @typedef {object} Draft
 * @property {string[]} picked ids in the hand
 * @property {{ids: string[], ways: Meld[]}[]} aside with the ways to lay each, the chosen one first
 * @property {number} depth how many discards to take
 */

/** @param {Scene} scene @returns {Draft} */
export const draftOf = ({ draft }) => ({ picked: [], aside: [], depth: 1, ...draft });

/** A click that changes the draft. @param {Scene} scene @param {Partial<Draft>} change */
export const drafting = (scene, change) => () => {
  Object.assign(scene.draft, change, { choices: undefined });
  scene.redraw();
};

/** @param {Scene} scene */
export const pickedCards = (scene) =>
  scene.hand.filter(({ id }) => draftOf(scene).picked.includes(id)).map(({ card }) => card);

/** The picked card, if it is the only one and no meld is being made. @param {Scene} scene */
export function onlyCard(scene) {
  const [card, other] = pickedCards(scene);
  return other || draftOf(scene).aside.length > 0 ? undefined : card;
}

/** @param {number} sets @param {number} runs @param {number} length */
export const contractInWords = (sets, runs, length) =>
  listed([sets > 0 && count(sets, "set"), runs > 0 && `${count(runs, "run")} of ${length}`]);

/** What the contract needs beyond the melds that are put aside. @param {Scene} scene */
export function stillNeeded(scene) {
  const { view } = scene;
  const { aside } = draftOf(scene);
  const sets = aside.filter(({ ways }) => ways[0].set).length;
  const cardsLeft = view.hand.length - aside.flatMap(({ ids }) => ids).length;
  return { sets: view.sets - sets, runs: view.runs - (aside.length - sets), cardsLeft };
}

/** The picked cards as the contract's next meld, or why they are none. @param {Scene} scene */
export function pickedMeld(scene) {
  const { view } = scene;
  const [cards, { sets, runs }] = [pickedCards(scene), stillNeeded(scene)];
  const ways = arrangements(view, cards);
  if (cards.length < 3) return { fault: "A meld has three cards or more." };
  if (ways.length === 0) return { fault: "These cards are neither a set nor a run." };
  const shape = ways[0].set ? "set" : "run";
  if ((ways[0].set ? sets : runs) === 0)
    return { fault: `These make a ${shape}, but you need ${contractInWords(sets, runs, view.run_length)}.` };
  if (ways[0].run && cards.length < view.run_length) return { fault: `A run needs ${count(view.run_length)} or more.` };
  return { ways };
}
