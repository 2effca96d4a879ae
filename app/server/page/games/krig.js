// Krig. A step is a whole battle, with its wars.

import { button, h, range } from "../dom.js";
import { preferences } from "../memory.js";
import { backs, chip, making, pile, seatTable, spread } from "../pieces.js";
import { count } from "../words.js";

const MOST_FACE_DOWN = 8;

/** @param {Scene} scene */
function centre({ view, name }) {
  // A war lies on the card that was turned before it.
  const below = range(Math.min(view.wars * (view.rules.face_down + 1), MOST_FACE_DOWN)).map(() => null);
  const cards = range(view.players).map((steps) => {
    const seat = (view.seat + steps) % view.players;
    const card = view.turned[seat];
    const turned = pile(`turned ${seat}`, card ? [card] : [], name(seat));
    return h(".battle", { "data-from": seat }, card && below.length > 0 && spread(`war ${seat}`, below), turned);
  });
  const war = view.wars > 0 && chip(view.wars > 1 ? `${view.wars} wars!` : "War!", "alarm");
  return [h(".chips", {}, war), h(".piles", {}, cards)];
}

/** @param {Scene} scene @param {number} seat */
function front(scene, seat) {
  const size = scene.view.hand_sizes[seat];
  return seat === scene.view.seat && pile("own", backs(size), count(size), making(scene, "flip"));
}

/** @param {Scene} scene */
function actions(scene) {
  const flipping = Boolean(preferences.get("flipping"));
  const toggle = () => {
    preferences.set("flipping", !flipping);
    (flipping ? scene.redraw : (making(scene, "flip") ?? scene.redraw))();
  };
  return [
    button("Flip", making(scene, "flip"), { class: "primary" }),
    button("Keep flipping", toggle, { "aria-pressed": flipping }),
  ];
}

/** @type {Layout} */
export const krig = {
  blurb: "The highest card takes all. A tie means war.",
  emblem: ["KS", "AC", "KH"],
  centre,
  front,
  actions,
  ask: () => "Turn your top card.",
  badges: (view, seat) => view.rules.teams && chip(seat % 2 ? "Team B" : "Team A"),
  automatic: () => (preferences.get("flipping") ? "flip" : undefined),
  standings: (scene) => seatTable(scene, ["Cards"], (seat) => [scene.view.hand_sizes[seat]]),
};
