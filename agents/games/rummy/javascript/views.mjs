// The fields of a rummy view that are worked out from its others, as envs/games/rummy/hidden.py works them out.

import {
  CARDS,
  cardAt,
  cardBeyond,
  cardsOfRank,
  contractSize,
  handOf,
  JOKER,
  RANKS,
  range,
  rankOf,
  sum,
  wildCards,
} from "./cards.mjs";
import { layDown } from "./lay_down.mjs";
import { cardsShort } from "./solver.mjs";
import { blankSurvey, survey } from "./survey.mjs";

const MOST_HELD = 40;
const CONTRACT = /^([SR]{1,4})([3-9]|1[0-3])?(!)?$/;
const BEFORE_THE_DRAW = ["draw", "buy", "consent"];
const LAYING_BY_HAND = ["open", "meld"];

function cardsIn(names, field) {
  if (!Array.isArray(names) || names.length > MOST_HELD) {
    throw new Error(`The view's '${field}' must be a list of up to ${MOST_HELD} cards.`);
  }
  return names.map((name) => {
    if (!CARDS.includes(name)) throw new Error(`The view's '${field}' cannot hold ${JSON.stringify(name)}.`);
    return CARDS.indexOf(name);
  });
}

function contractOf(round, rules) {
  const parts = Number.isInteger(round) && CONTRACT.exec(rules.contracts[round - 1]);
  if (!parts) throw new Error(`The house rule 'contracts' has no contract for the view's 'round_number', ${round}.`);
  const sets = [...parts[1]].filter((letter) => letter === "S").length;
  return {
    sets,
    runs: parts[1].length - sets,
    runLength: Number(parts[2] ?? rules.run_length),
    atOnce: Boolean(parts[3]),
    halfNatural: rules.joker_limit === "half",
    wildTwos: rules.wild_twos,
  };
}

/** Where the shape is left out, two natural cards of one rank make a set. Otherwise the first places a run. */
function meldOf(meld, wilds) {
  const cards = cardsIn(meld?.cards, "melds");
  const naturals = cards.filter((card) => !wilds.includes(card));
  const isSet = meld.set !== undefined || (meld.run === undefined && rankOf(naturals[0]) === rankOf(naturals[1]));
  const first = meld.run === undefined ? naturals[0] : cardsIn([meld.run], "melds")[0];
  const rank = meld.set === undefined ? rankOf(first) : RANKS.indexOf(meld.set);
  const start = isSet ? rank : rankOf(rank + 1) - (meld.run === undefined ? cards.indexOf(first) : 0);
  if (!(start >= 0)) throw new Error(`In the view's 'melds', ${JSON.stringify(meld)} is no meld.`);
  const suit = Math.floor(first / RANKS.length);
  return { isSet, suit, start, length: cards.length, cards, wilds: cards.length - naturals.length };
}

/** The cards that could be laid off, and those that free a joker. */
function openings(melds, contract, canExchange) {
  const wilds = wildCards(contract);
  const [fits, frees] = [[], []];
  let jokerFits = false;
  for (const meld of melds) {
    const next = meld.isSet ? cardsOfRank(meld.start) : ["low", "high"].flatMap((end) => cardBeyond(meld, end) ?? []);
    fits.push(...next);
    jokerFits ||= next.length > 0 && !(contract.halfNatural && 2 * meld.wilds >= meld.length);
    for (const [index, card] of meld.cards.entries()) {
      if (canExchange && !meld.isSet && wilds.includes(card)) frees.push(cardAt(meld.suit, meld.start + index));
    }
  }
  return {
    fits: CARDS.filter((_, card) => (wilds.includes(card) ? jokerFits : fits.includes(card))),
    frees: CARDS.filter((_, card) => !wilds.includes(card) && frees.includes(card)),
  };
}

/** For each number of discards: the jokers and the different wanted cards among them. */
function gainsOf(pile, wanted, wilds) {
  const isGain = pile.map((card, depth) => wilds.includes(card) || (wanted[card] && pile.indexOf(card) === depth));
  return Object.fromEntries(pile.map((_, depth) => [depth + 1, isGain.slice(0, depth + 1).filter(Boolean).length]));
}

/** `defaults` are the game's house rules. */
export function createGame(defaults) {
  function read(view) {
    const rules = { ...defaults, ...view.rules, points: { ...defaults.points, ...view.rules?.points } };
    const points = [...RANKS, "joker"].map((rank) => rules.points[rank]);
    return { rules, points, contract: contractOf(view.round_number, rules), cards: cardsIn(view.hand, "hand") };
  }

  function complete(view) {
    const { rules, points, contract, cards } = read(view);
    const { seat, turn = seat, phase, melds: onTable = [] } = view;
    if (!Array.isArray(onTable)) throw new Error("The view's 'melds' must be a list.");
    const [hand, wilds, pile] = [handOf(cards, contract), wildCards(contract), cardsIn(view.pile, "pile")];
    const table = onTable.map((meld) => meldOf(meld, wilds));
    const hasMelds = range(view.players).map((owner) => onTable.some((meld) => meld.seat === owner));
    const isPlanning = !hasMelds[seat];
    const best = isPlanning ? survey(hand, contract) : { ...blankSurvey(0), spare: hand.naturals };
    const wanted = CARDS.filter((_, card) => best.wanted[card] && !wilds.includes(card));
    const hasDrawn = seat === turn && !BEFORE_THE_DRAW.includes(phase);
    return {
      ...view,
      rules,
      sets: contract.sets,
      runs: contract.runs,
      run_length: contract.runLength,
      at_once: contract.atOnce,
      down: hasMelds.map((has, owner) => has && !(owner === turn && LAYING_BY_HAND.includes(phase))),
      top: view.pile[0] ?? null,
      melded: onTable.flatMap((meld) => meld.cards),
      ...openings(phase === "meld" ? table.slice(0, -1) : table, contract, rules.exchange !== "none"),
      hand_points: sum(cards.map((card) => points[card === JOKER ? RANKS.length : rankOf(card)])),
      wilds: hand.jokers,
      to_buy: isPlanning ? Math.max(0, contractSize(contract) - cards.length - (hasDrawn ? 0 : 1)) : 0,
      short: isPlanning ? cardsShort(hand, contract, best.gaps) : 0,
      gaps: best.gaps,
      used: CARDS.filter((_, card) => best.used[card]),
      needed: CARDS.filter((_, card) => hand.naturals[card] && !best.spare[card]),
      wanted,
      wanted_count: wanted.length,
      gains: gainsOf(pile.slice(0, rules.max_buy), best.wanted, wilds),
    };
  }

  function melds(view) {
    const { points, contract, cards } = read(view);
    return layDown(cards, contract, view.owed ?? 0, points).map((meld) => ({ seat: view.seat, ...meld }));
  }

  return { complete, melds };
}
