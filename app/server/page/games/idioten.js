// Idioten. Its moves name a rank and a count, and the engine picks the suits.

import { cardArt, smallCard } from "../art.js";
import { sorted, standard, without } from "../cards.js";
import { button, h, range } from "../dom.js";
import { chip, directionChip, making, pile, playable, slotButton, stock } from "../pieces.js";
import { count, ordinal } from "../words.js";

const PLACES = 3;

/** The joker is a rank of its own. @param {string} card */
const rankOf = (card) => standard(card)?.rank ?? card;

/** @param {Scene} scene @param {string} card */
const movesOf = (scene, card) => scene.legal.filter((move) => move.split(" ")[1] === rankOf(card));

/** @param {Scene} scene */
function centre(scene) {
  const { view } = scene;
  const rest = without(view.pile, [view.top]);
  const under = scene.under.filter((card) => rest.includes(card));
  const shown = view.top ? [...under, view.top] : [];
  const named = { ...(view.rules.jokers > 0 && { joker: "transparent" }), ...view.rules.powers };
  const powers = Object.entries(named).map(([rank, power]) => `${rank}: ${power}`);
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
      view.to_beat && view.to_beat !== rankOf(view.top) && chip(`The ${view.to_beat} below counts`, "light"),
      view.matching > 0 && chip(`${view.matching + 1} in a row`, "light"),
      view.direction === -1 && directionChip(view),
      powers.length > 0 && chip(powers.join(" · ")),
    ),
  ];
}

/** One card for each place. When there are more cards than places, equal ranks lie on each other. @param {string[]} cards */
function uppermost(cards) {
  const ranks = cards.map(rankOf);
  return cards.length > PLACES ? cards.filter((card, index) => ranks.indexOf(rankOf(card)) === index) : cards;
}

/** The face-down cards, with the face-up ones on them. @param {Scene} scene @param {number} seat */
function front(scene, seat) {
  const { view } = scene;
  const own = seat === view.seat;
  const all = sorted(view.face_up[seat], false);
  const cards = uppermost(all);
  const faceUp = own && view.hand.length === 0 ? playable(scene, cards, false, movesOf) : null;
  const places = range(Math.max(cards.length, view.face_down[seat])).map((index) => {
    const blind = own && making(scene, "blind");
    const more = { class: "slot", "aria-label": "Face-down card", "data-key": `blind ${index}` };
    const below = index < view.face_down[seat] && (blind ? button(cardArt(null), blind, more) : cardArt(null));
    const stacked = all.length > PLACES ? all.filter((card) => rankOf(card) === rankOf(cards[index] ?? "")).length : 0;
    return h(
      "span",
      {},
      below,
      index < cards.length && (faceUp ? slotButton(faceUp[index], index) : (own ? cardArt : smallCard)(cards[index])),
      stacked > 1 && h("b.stacked", {}, `×${stacked}`),
    );
  });
  return h(".table-cards", { "data-zone": `front ${seat}` }, places);
}

/** @param {Scene} scene */
function ask({ view, legal }) {
  if (view.phase === "follow") return "You may add the card that you drew.";
  if (view.phase === "swap") {
    const free = view.hand.length - PLACES;
    return free > 0 ? `Choose ${count(free)} to lay face up.` : "You may stack a card on one of its rank.";
  }
  if (legal.includes("blind")) return "Turn a face-down card.";
  if (!legal.some((move) => move.startsWith("play"))) return "Your turn. You cannot beat the pile.";
  return view.hand.length ? "Your turn. Play a card." : "Your turn. Play a face-up card.";
}

/** @param {string} move */
function label(move) {
  const [verb, rank, times = "x1"] = move.split(" ");
  if (verb === "play") return `Play ${times.slice(1)} × ${rank}`;
  return { take: "Take the pile", chance: "Chance the stock", blind: "Turn a card", pass: "Pass" }[verb];
}

/** @type {Layout} */
export const idioten = {
  blurb: "Beat the pile or take it. The last one in is the idiot.",
  emblem: ["2H", "10S", "AD"],
  centre,
  front,
  ask,
  label,
  automatic: ({ legal }) => (legal.join() === "pass" ? "pass" : undefined),
  hand: (scene) => playable(scene, scene.view.hand, false, movesOf),
  badges: (view, seat) => view.gone_out[seat] > 0 && chip(`Out ${ordinal(view.gone_out[seat])}`, "light"),
};
