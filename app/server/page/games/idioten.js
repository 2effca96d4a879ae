// Idioten. Its moves name a rank and a count, and the engine picks the suits.

import { cardArt, smallCard } from "../art.js";
import { sorted, standard, without } from "../cards.js";
import { button, h, range } from "../dom.js";
import { chip, directionChip, making, pile, playable, slotButton, stock } from "../pieces.js";
import { count, ordinal } from "../words.js";

/** @param {Scene} scene @param {string} card */
const movesOf = (scene, card) => scene.legal.filter((move) => move.split(" ")[1] === standard(card)?.rank);

/** @param {Scene} scene */
function centre(scene) {
  const { view } = scene;
  const rest = without(view.pile, [view.top]);
  const under = scene.under.filter((card) => rest.includes(card));
  const shown = view.top ? [...under, view.top] : [];
  const powers = Object.entries(view.rules.powers).map(([rank, power]) => `${rank}: ${power}`);
  return [
    h(
      ".piles",
      {},
      stock(view.stock_size, making(scene, "chance")),
      pile("pile", shown, `Pile · ${view.pile.length}`, making(scene, "take")),
    ),
    h(
      ".chips",
      {},
      view.to_beat && view.to_beat !== standard(view.top)?.rank && chip(`The ${view.to_beat} below counts`, "light"),
      view.matching > 0 && chip(`${view.matching + 1} in a row`, "light"),
      view.direction === -1 && directionChip(view),
      powers.length > 0 && chip(powers.join(" · ")),
    ),
  ];
}

/** The face-down cards, with the face-up ones on them. @param {Scene} scene @param {number} seat */
function front(scene, seat) {
  const { view } = scene;
  const own = seat === view.seat;
  const faceUp = own && view.hand.length === 0 ? playable(scene, view.face_up[seat], false, movesOf) : null;
  const cards = sorted(view.face_up[seat], false);
  const places = range(Math.max(cards.length, view.face_down[seat])).map((index) => {
    const blind = own && making(scene, "blind");
    const more = { class: "slot", "aria-label": "Face-down card", "data-key": `blind ${index}` };
    const below = index < view.face_down[seat] && (blind ? button(cardArt(null), blind, more) : cardArt(null));
    return h(
      "span",
      {},
      below,
      index < cards.length && (faceUp ? slotButton(faceUp[index], index) : (own ? cardArt : smallCard)(cards[index])),
    );
  });
  return h(".table-cards", { "data-zone": `front ${seat}` }, places);
}

/** @param {Scene} scene */
function ask({ view, legal }) {
  if (view.phase === "swap") return `Choose ${count(3 - view.face_up[view.seat].length)} to lay face up.`;
  if (legal.includes("blind")) return "Turn a face-down card.";
  if (!legal.some((move) => move.startsWith("play"))) return "Your turn. You cannot beat the pile.";
  return view.hand.length ? "Your turn. Play a card." : "Your turn. Play a face-up card.";
}

/** @param {string} move */
function label(move) {
  const [verb, rank, times = "x1"] = move.split(" ");
  if (verb === "play") return `Play ${times.slice(1)} × ${rank}`;
  return { take: "Take the pile", chance: "Chance the stock", blind: "Turn a card" }[verb];
}

/** @type {Layout} */
export const idioten = {
  blurb: "Beat the pile or take it. The last one in is the idiot.",
  emblem: ["2H", "10S", "AD"],
  centre,
  front,
  ask,
  label,
  hand: (scene) => playable(scene, scene.view.hand, false, movesOf),
  badges: (view, seat) => view.gone_out[seat] > 0 && chip(`Out ${ordinal(view.gone_out[seat])}`, "light"),
};
