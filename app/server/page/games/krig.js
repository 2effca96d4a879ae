// Krig. A step is a whole battle, with its wars.

import { short } from "../cards.js";
import { button, h, range } from "../dom.js";
import { preferences } from "../memory.js";
import { backs, chip, making, pile, seatTable, spread } from "../pieces.js";
import { count, line, listed } from "../words.js";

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

/** @param {Change} change */
function describe({ before, view }) {
  const seats = range(view.players);
  const winner = seats.find((seat) => view.hand_sizes[seat] > before.hand_sizes[seat]);
  const out = seats.filter((seat) => view.out_in[seat] > before.out_in[seat]).map((seat) => line(seat, "ran out"));
  if (winner === undefined) return [line(null, "Nobody could finish the war."), ...out];
  const beaten = seats.filter((seat) => seat !== winner && view.turned[seat]).map((seat) => short(view.turned[seat]));
  const prize = `won ${view.wars ? "a war for " : ""}${count(view.hand_sizes[winner] - before.hand_sizes[winner])}`;
  const over = beaten.length ? ` over ${listed(beaten)}` : "";
  return [line(winner, `${prize} with ${short(view.turned[winner])}${over}`), ...out];
}

/** @type {Layout} */
export const krig = {
  blurb: "The highest card takes all. A tie means war.",
  emblem: ["KS", "AC", "KH"],
  centre,
  front,
  actions,
  describe,
  ask: () => "Turn your top card.",
  badges: (view, seat) => view.rules.teams && chip(seat % 2 ? "Team B" : "Team A"),
  automatic: () => (preferences.get("flipping") ? "flip" : undefined),
  standings: (scene) => seatTable(scene, ["Cards"], (seat) => [scene.view.hand_sizes[seat]]),
};
