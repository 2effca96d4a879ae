// Liverpool, Remi and Kort og lang.

import { chip, points } from "../../table/pieces.js";
import { h, range } from "../../ui/dom.js";
import { centre, front } from "./board.js";
import { follow, retell } from "./telling.js";
import { actions, ask, choices, drop, label, slot } from "./turn.js";

/** A row for each round, and a column for each seat. @param {Scene} scene */
function sheet({ view, name }) {
  const seats = range(view.players);
  /** @param {Child} title @param {(seat: number) => Child} cell */
  const row = (title, cell, tag = "td") =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      seats.map((seat) => h(tag, { class: seat === view.seat && "own" }, cell(seat))),
    );
  const { contracts } = view.rules;
  const numbers = range(contracts.length).map((index) => index + 1);
  const played = numbers.filter((number) => view.rules.rounds.length === 0 || view.rules.rounds.includes(number));
  const rounds = played.map((number, line) =>
    row([`${number} `, h("small", {}, contracts[number - 1])], (seat) => view.sheet[seat][line]),
  );
  const total = row("Total", (seat) => view.scores[seat]);
  const table = h("table", {}, h("thead", {}, row("Round", name, "th")), h("tbody", {}, rounds), h("tfoot", {}, total));
  return [table, h("p", {}, h("small", {}, "S is a set and R a run. The lowest total wins."))];
}

/** @param {Scene} scene @param {number} seat */
function badges({ view }, seat) {
  const hasLimit = view.rules.buy_limit > 0 && view.rules.buy_limit < 10;
  const buys = hasLimit && view.buys[seat] > 0 && `${view.buys[seat]}/${view.rules.buy_limit} buys`;
  const facts = [view.scores.some(Boolean) && `${view.scores[seat]} pts`, buys].filter(Boolean);
  return facts.length > 0 && chip(facts.join(" · "));
}

/** @type {Omit<Layout, "blurb" | "emblem">} */
const shared = {
  family: "rummy",
  rules: { mask: "full" },
  calls: { race: { shout: "Buy!", why: "The first to shout gets the cards." } },
  sortsBySuit: ({ runs }) => runs > 0,
  centre,
  front,
  badges,
  slot,
  drop,
  actions,
  choices,
  ask,
  label,
  dealName: ({ round_number }) => `Round ${round_number}`,
  score: points,
  sheet,
  retell,
  follow,
};

/** @type {Layout} */
export const liverpool = { ...shared, blurb: "Rounds of sets and runs, with buying.", emblem: ["JC", "JD", "JS"] };

/** @type {Layout} */
export const remi = {
  ...shared,
  blurb: "Many jokers, and a last round laid in one go.",
  emblem: ["5D", "6D", "joker"],
};

/** @type {Layout} */
export const kortOgLang = {
  ...shared,
  blurb: "Buy deep into the discards, if the others let you.",
  emblem: ["10S", "JS", "QS"],
};
