// Contract rummy's cards. A card's number is 13 times its suit plus its rank, and the joker comes last.
// A run has 14 places, from the low ace to the high one.

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const CARDS = [...[..."CDHS"].flatMap((suit) => RANKS.map((rank) => rank + suit)), "joker"];
export const JOKER = 52;
const TWO = 0;
export const PLACES = 14;
export const LONGEST_RUN = 13;
export const SET_LENGTH = 3;
export const EACH_SUIT = [0, 1, 2, 3];

export function range(length, first = 0) {
  return Array.from({ length }, (_, index) => first + index);
}

export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

export function rankOf(card) {
  return card % RANKS.length;
}

export function cardAt(suit, place) {
  return RANKS.length * suit + rankOf(place + RANKS.length - 1);
}

export function cardsOfRank(rank) {
  return EACH_SUIT.map((suit) => RANKS.length * suit + rank);
}

/** The card just past an end of a run, or undefined where it cannot grow. */
export function cardBeyond({ suit, start, length }, end) {
  const place = end === "low" ? start - 1 : start + length;
  return place >= 0 && place < PLACES && length < LONGEST_RUN ? cardAt(suit, place) : undefined;
}

/** The wild cards, in the order in which the solver spends them. */
export function wildCards({ wildTwos }) {
  return wildTwos ? [JOKER, ...cardsOfRank(TWO)] : [JOKER];
}

/** How many of each natural card there are, and how many wild ones. */
export function handOf(cards, contract) {
  const [naturals, wilds] = [Array(JOKER).fill(0), wildCards(contract)];
  for (const card of cards) if (!wilds.includes(card)) naturals[card] += 1;
  return { naturals, jokers: cards.length - sum(naturals) };
}

export function contractSize({ sets, runs, runLength }) {
  return sets * SET_LENGTH + runs * runLength;
}

export function setRanks({ wildTwos }) {
  return range(RANKS.length).filter((rank) => !(wildTwos && rank === TWO));
}

export function naturalsNeeded({ halfNatural, runLength }, isSet, length) {
  return halfNatural ? Math.ceil(length / 2) : Math.min(3, (isSet ? SET_LENGTH : runLength) - 1);
}
