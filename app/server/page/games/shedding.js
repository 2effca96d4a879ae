// Uno, Glass and Vri åtter.

import { mark } from "../art.js";
import { short } from "../cards.js";
import { h } from "../dom.js";
import { chip, directionChip, making, pile, seatTable, stock } from "../pieces.js";
import { capital, count } from "../words.js";

/** @param {Scene} scene */
function centre(scene) {
  const { view } = scene;
  const inForce = view.colour ?? view.suit;
  const top = pile("pile", [...scene.under, view.top], "Pile");
  return [
    h(".piles", {}, stock(view.stock_size, making(scene, "draw")), top),
    h(
      ".chips",
      {},
      inForce && chip([mark(inForce), capital(inForce)], "light"),
      view.players > 2 && "direction" in view && directionChip(view),
      view.pending > 0 && chip(`+${view.pending} to draw`, "alarm"),
      view.silent && chip("Shh! Silence", "hush"),
    ),
  ];
}

/** @param {Scene} scene */
function ask({ view, legal }) {
  const canPlay = legal.some((move) => move.startsWith("play"));
  if (view.phase === "colour") return "Name the colour.";
  if (view.phase === "swap") return "Swap hands with whom?";
  if (view.phase === "more") return canPlay ? "Add another of the same, or end your turn." : "";
  if (view.phase === "penalty") {
    if (legal.includes("challenge")) return `A +4 on ${view.colour_before}. Was it a bluff?`;
    return canPlay ? `Add to the stack, or take ${view.pending}.` : `You must take ${count(view.pending)}.`;
  }
  if (view.drawn) {
    const choice = legal.includes("pass") ? "Play it, or keep it." : "You must play it.";
    return `You drew ${short(view.drawn)}. ${canPlay ? choice : "You cannot play it."}`;
  }
  if (!canPlay && view.hand.length === 1 && view.rules.finish_on_special === false && !/-\d$/.test(view.hand[0]))
    return "Your turn. You can only go out on a number.";
  return canPlay ? "Your turn. Play a card." : "Your turn. Nothing fits.";
}

/** @param {string} move @param {Scene} scene */
function label(move, { view, name }) {
  const [verb, word, named] = move.split(" ");
  if (verb === "swap")
    return `Swap with ${name((view.seat + view.direction * Number(word) + view.players) % view.players)}`;
  if (verb === "colour") return capital(word);
  if (named) return `${short(word)}, ${named}`;
  return { accept: `Take ${view.pending}`, pass: view.phase === "more" ? "End turn" : "Pass" }[verb];
}

/** @param {View} view */
const isMatch = ({ rules }) => rules.target > 0 || rules.eliminate_at > 0;

/** @param {View} view @param {number} seat */
function badges(view, seat) {
  return [
    Boolean(view.eliminated?.[seat]) && chip("Out"),
    isMatch(view) && chip(count(view.scores[seat], "point")),
    view.hand_sizes[seat] === 1 && chip(view.game === "vri-atter" ? "One left" : "Uno!", "alarm"),
  ];
}

/** @param {Scene} scene */
function standings(scene) {
  const { view } = scene;
  const [title, numbers] = isMatch(view) ? ["Points", view.scores] : ["Cards left", view.hand_sizes];
  return seatTable(scene, [title], (seat) => [numbers[seat]]);
}

/** @param {Scene} scene */
const automatic = ({ legal }) => (legal.join() === "pass" ? "pass" : undefined);

const shared = { bySuit: true, centre, ask, label, badges, standings, automatic };

/** @type {Layout} */
export const uno = {
  ...shared,
  blurb: "Match the colour or the number, and be first out.",
  emblem: ["red-7", "blue-reverse", "wild-draw4"],
  calls: { call: "Uno!", offer: "Inkast!" },
};

/** @type {Layout} */
export const glass = {
  ...shared,
  blurb: "Uno with slaps, silence and hands that move on.",
  emblem: ["green-0", "yellow-7", "blue-9"],
  calls: { call: "Uno!", offer: "Inkast!", race: "Slap!" },
};

/** @type {Layout} */
export const vriAtter = {
  ...shared,
  blurb: "Follow suit or rank. An eight turns the suit.",
  emblem: ["8C", "8D", "8S"],
  calls: { call: "Ett kort igjen!" },
};
