// Idioten. Its moves name a rank and a count, and the engine picks the suits.

import { cardArt, smallCard } from "../cards/art.js";
import { byRank, RANKS, rankOf, without } from "../cards/names.js";
import { cardButton, chip, directionChip, making, offer, pile, playing, stock, topCards } from "../table/pieces.js";
import { count, either, listed, ordinal } from "../table/words.js";
import { h, range } from "../ui/dom.js";

const PLACES = 3;
const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight"];

/** @param {Scene} scene @param {{card: string}} held */
function slot(scene, { card }) {
  const moves = scene.legal.filter(({ rank }) => rank === rankOf(card));
  const options = moves.map((move) => ({ label: scene.label(move), moves: [move] }));
  return playing(scene, { title: "How many?", options });
}

/** @param {View} view */
function powersOf({ rules }) {
  const powers = { joker: "transparent", ...rules.powers };
  const ranks = [...RANKS, ...(rules.jokers > 0 ? ["joker"] : [])].filter((rank) => rank in powers);
  return ranks.map((rank) => h("span", {}, h("b", {}, rank), ` ${powers[rank]}`));
}

/** @param {View} view */
function demand({ to_beat: rank, rules }) {
  if (!rank || rules.powers[rank] === "reset") return "Anything goes";
  return `${rank} or ${rules.powers[rank] === "lower" ? "lower" : "higher"}`;
}

/** @param {Scene} scene */
function centre(scene) {
  const { view, can } = scene;
  const piles = [
    stock(view.stock_size, making(scene, can("chance"))),
    pile("pile", topCards(scene), `Pile · ${view.pile.length}`, making(scene, can("take"))),
  ];
  const chips = [
    view.phase !== "swap" && chip(demand(view), "light"),
    view.matching > 0 && chip(`${view.matching + 1} in a row`, "light"),
    view.direction === -1 && directionChip(view),
  ];
  const barred = view.rules.no_finish.length > 0 && h("span", {}, `No finish on ${listed(view.rules.no_finish)}`);
  return [h(".piles", {}, piles), h(".chips", {}, chips), h("p.powers", {}, powersOf(view), barred)];
}

/** The cards of each place. When there are more cards than places, equal ranks lie on each other. @param {string[]} cards */
function stacks(cards) {
  if (cards.length <= PLACES) return cards.map((card) => [card]);
  return [...new Set(cards.map(rankOf))].map((rank) => cards.filter((card) => rankOf(card) === rank));
}

/** The face-down cards, with the face-up ones on them. @param {Scene} scene @param {number} seat */
function front(scene, seat) {
  const { view, can } = scene;
  const [isOwn, faceUp] = [seat === view.seat, stacks(byRank(view.face_up[seat]))];
  const places = range(PLACES).map((index) => {
    const [card, ...under] = faceUp[index] ?? [];
    const below = isOwn ? cardButton(null, { click: making(scene, can("blind")) }, { key: "down" }) : cardArt(null);
    const above =
      card &&
      (isOwn ? cardButton(card, view.hand.length ? {} : slot(scene, { card }), { key: card }) : smallCard(card));
    const stacked = under.length > 0 && h("b.stacked", {}, `×${under.length + 1}`);
    return h("span.place", {}, index < view.face_down[seat] && below, above, stacked);
  });
  return h(".table-cards", { "data-zone": `face_up ${seat}` }, h("", { "data-zone": `face_down ${seat}` }, places));
}

/** @param {Scene} scene */
function actions(scene) {
  const { view, can } = scene;
  const isStuck = !can("play") && !can("blind");
  const mayChance = view.rules.chance && view.stock_size > 0;
  return [
    offer(scene, can("take"), "Take the pile", isStuck),
    offer(scene, can("chance") ?? can("blind"), mayChance ? "Chance the stock" : "Turn a card", Boolean(can("blind"))),
    ...(view.rules.play_drawn || view.rules.stack_face_up ? [offer(scene, can("pass"), "Done")] : []),
  ];
}

/** @param {Scene} scene */
function ask({ view, can }) {
  if (view.phase === "follow")
    return can("play") ? `You drew another ${can("play")?.rank}. Add it, or press Done.` : "You drew nothing to add.";
  if (view.phase === "swap") {
    if (!can("pass"))
      return `Choose cards to lay face up for the end of the game: ${count(view.hand.length - PLACES, "place")} left.`;
    return can("face-up") ? "Stack a card on a face-up one of its rank, or press Done." : "You have nothing to stack.";
  }
  const options = either(
    can("play") && (view.hand.length ? "play a card" : "play a face-up card"),
    can("blind") && "turn a face-down card",
    can("take") && "take the pile",
    can("chance") && "chance the stock",
  );
  return `${can("play") || can("blind") ? "Your turn." : "You have no card to play."} ${options}`;
}

/** @param {Move} move */
function label({ kind, rank, count: cards = 1 }) {
  if (kind === "play") return `Play ${NUMBERS[cards - 1]} ${rank}${cards > 1 ? "s" : ""}`;
  const labels = { take: "Take the pile", chance: "Chance the stock", blind: "Turn a card", pass: "Done" };
  return { ...labels, "face-up": `Lay ${rank} face up` }[kind];
}

/** @type {Layout} */
export const idioten = {
  blurb: "Beat the pile or take it. The last one in is the idiot.",
  emblem: ["2H", "10S", "AD"],
  family: "idioten",
  loser: "idiot",
  centre,
  front,
  badges: ({ view }, seat) => view.gone_out[seat] > 0 && chip(`Out ${ordinal(view.gone_out[seat])}`, "light"),
  slot,
  drop: (scene, held, zone) =>
    (scene.can("face-up") ? zone.startsWith("face_") : zone === "pile") && slot(scene, held).click,
  actions,
  ask,
  label,
  automatic: ({ legal: [move, other] }) => (move.kind === "pass" && !other ? { move, pause: 0 } : undefined),
  // A card that burns the pile, or that has to be taken with it, is seen on it first.
  pausesAfter: ({ enters }, rest) => enters === "pile" && rest.some(({ leaves }) => leaves === "pile"),
  follow: (view, { enters, leaves, seat, cards = [] }) => ({
    ...(enters === "pile" && { pile: [...view.pile, ...cards] }),
    ...(leaves === "face_up" && { face_up: view.face_up.with(seat, without(view.face_up[seat ?? 0], cards)) }),
  }),
};
