// The names of cards: reading, sorting and putting them into words.

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const COLOURS = ["red", "yellow", "green", "blue"];
/** In the order of a sorted hand, black and red by turns. @type {Record<string, string>} */
export const SUITS = { C: "clubs", D: "diamonds", S: "spades", H: "hearts" };

const FACES = [..."0123456789", "skip", "reverse", "draw2"];
const WILDS = ["wild", "wild-draw4", "shuffle", "swap", "blank", "joker"];
/** @type {Record<string, string>} */
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
const WORDS = {
  J: "jack",
  Q: "queen",
  K: "king",
  A: "ace",
  skip: "Skip",
  reverse: "Reverse",
  draw2: "+2",
  wild: "Wild",
  "wild-draw4": "Wild +4",
  shuffle: "Shuffle Hands",
  swap: "Swap Hands",
  blank: "blank Wild",
};

/** A card of the standard pack as its rank and suit letter. @param {string} card */
export function standard(card) {
  const [rank, suit] = [card.slice(0, -1), card.slice(-1)];
  return RANKS.includes(rank) && suit in SUITS ? { rank, suit } : null;
}

/** A coloured Uno card as its colour and face. @param {string} card */
export function coloured(card) {
  const [colour, face] = card.split("-");
  return COLOURS.includes(colour) && face ? { colour, face } : null;
}

/** As in a sentence: 7♥, red Skip. Any other word is left as it is. @param {string} card */
export function short(card) {
  const [plain, uno] = [standard(card), coloured(card)];
  if (plain) return `${plain.rank}${SYMBOLS[plain.suit]}\ufe0e`;
  if (uno) return `${uno.colour} ${WORDS[uno.face] ?? uno.face}`;
  return WILDS.includes(card) ? (WORDS[card] ?? card) : card;
}

/** The colour that a card's name is written in, if any. @param {string} card */
export function tintOf(card) {
  const suit = standard(card)?.suit;
  return suit === "H" || suit === "D" ? "red" : coloured(card)?.colour;
}

/** For a screen reader. @param {string} card */
export function spoken(card) {
  const plain = standard(card);
  return plain ? `${WORDS[plain.rank] ?? plain.rank} of ${SUITS[plain.suit]}` : short(card);
}

/** A joker is a rank of its own. @param {string} card */
export const rankOf = (card) => standard(card)?.rank ?? card;

/** Where a card goes in a sorted hand. Uno's cards always go by colour. @param {string} card @param {Sorting} sorting */
export function placeOf(card, { bySuit, acesLow }) {
  const [plain, uno] = [standard(card), coloured(card)];
  if (uno) return COLOURS.indexOf(uno.colour) * FACES.length + FACES.indexOf(uno.face);
  if (!plain) return 100 + WILDS.indexOf(card);
  const rank = (RANKS.indexOf(plain.rank) + Number(acesLow)) % RANKS.length;
  const suit = Object.keys(SUITS).indexOf(plain.suit);
  return bySuit ? suit * RANKS.length + rank : rank * 4 + suit;
}

/** @param {string[]} cards */
export function byRank(cards) {
  const sorting = { bySuit: false, acesLow: false };
  return cards.toSorted((first, second) => placeOf(first, sorting) - placeOf(second, sorting));
}

/**
 * The cards that are left when one copy of each of `taken` is removed.
 * @template T
 * @param {T[]} cards @param {T[]} taken
 */
export function without(cards, taken) {
  const left = [...cards];
  for (const card of taken) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}
