// Gris. A step is a whole turn, in which all pass a card.

import { short, without } from "../cards.js";
import { h, range } from "../dom.js";
import { chip, pile, playable, seatTable, stock } from "../pieces.js";
import { line } from "../words.js";

/** @param {View} view */
const wordOf = (view) => "GRIS".padEnd(view.rules.letters, "S").slice(0, view.rules.letters);

/** @param {View} view @param {number} seat */
function letters(view, seat) {
  const tiles = [...wordOf(view)].map((letter, index) =>
    h("span", { class: index < view.letters[seat] && "got" }, letter),
  );
  return h("span.letters", { role: "img", "aria-label": `${view.letters[seat]} of ${tiles.length} letters` }, tiles);
}

/** @param {Scene} scene */
function centre({ view, name }) {
  const [left, right] = [1, view.players - 1].map((steps) => name((view.seat + steps) % view.players));
  const passed = view.chosen ?? Object.keys(view.passed).find((card) => view.passed[card] === 0);
  const inStock = 52 - view.hand_sizes.reduce((sum, size) => sum + size);
  return [
    h(
      ".piles",
      {},
      pile("passed", passed ? [passed] : [], `← To ${left}`),
      inStock > 0 && stock(inStock),
      pile("received", view.last_card && !view.chosen ? [view.last_card] : [], `← From ${right}`),
    ),
    h(".chips", {}, chip(view.rules.goal === "suit" ? "Collect a hand of one suit" : "Collect four of a kind")),
  ];
}

/** @param {Change} change */
function describe({ verb, words: [card], before, view, raced }) {
  const loser = range(view.players).find((seat) => view.letters[seat] > before.letters[seat]);
  const lines = verb ? [line(view.seat, verb === "sign" ? "made the sign" : `passed ${short(card)}`)] : [];
  // Only a complete hand is spared the race, where no bot makes false signs.
  const spared = raced === false && loser !== undefined && loser !== view.seat && !view.rules.slip && !view.capped;
  if (spared && verb === "pass") lines.push(line(view.seat, "completed your hand and made the sign"));
  if (loser !== undefined) return [...lines, line(loser, `got the letter ${wordOf(view)[view.letters[loser] - 1]}`)];
  if (view.deals !== before.deals || view.over) return [...lines, line(null, "Nobody got a letter.")];
  const returned = without(Object.keys(view.shown), Object.keys(before.shown));
  const got = without(view.hand, without(before.hand, [card])).map(short);
  return [
    line(view.seat, `passed ${short(card)} and got ${got}`),
    ...returned.map((one) => line(null, `${short(one)} came back and went under the stock.`)),
  ];
}

/** @type {Layout} */
export const gris = {
  blurb: "Pass cards round for one suit, and watch for the sign.",
  emblem: ["4H", "9H", "QH"],
  calls: { race: "Make the sign!" },
  centre,
  describe,
  badges: letters,
  hand: (scene) => playable(scene, scene.view.hand, scene.view.rules.goal === "suit"),
  ask: ({ legal }) => (legal.includes("sign") ? "Your hand is complete!" : "Choose a card to pass to the left."),
  label: (move) => (move === "sign" ? "Make the sign" : undefined),
  standings: (scene) => seatTable(scene, ["Letters"], (seat) => [letters(scene.view, seat)]),
};
