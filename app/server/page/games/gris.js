// Gris. A step is a whole turn, in which all pass a card.

import { h } from "../dom.js";
import { chip, pile, playable, seatTable, stock } from "../pieces.js";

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
  const inStock = view.rules.goal === "suit" ? 52 - view.players * view.rules.hand_size : 0;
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

/** @type {Layout} */
export const gris = {
  blurb: "Pass cards round for one suit, and watch for the sign.",
  emblem: ["4H", "9H", "QH"],
  calls: { race: "Make the sign!" },
  centre,
  badges: letters,
  hand: (scene) => playable(scene, scene.view.hand, scene.view.rules.goal === "suit"),
  ask: ({ legal }) => (legal.includes("sign") ? "Your hand is complete!" : "Choose a card to pass to the left."),
  label: (move) => (move === "sign" ? "Make the sign" : undefined),
  standings: (scene) => seatTable(scene, ["Letters"], (seat) => [letters(scene.view, seat)]),
};
