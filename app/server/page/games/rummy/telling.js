// Rummy's events on the screen. They number the melds, which a player knows only by their owners.

import { rankOf } from "../../cards/names.js";
import { arrangements, cardAt, isWild } from "./melding.js";

/** @typedef {import("./melding.js").Meld} Meld */

/** @type {Record<string, (shape: string) => string>} */
const SENTENCES = {
  meld: (shape) => `{seat} lay(s) a ${shape}: {cards}.`,
  "open-meld": (shape) => `{seat} begin(s) a ${shape}.`,
  add: (shape) => `{seat} add(s) {cards} to the ${shape}.`,
  "lay-off": (shape) => `{seat} lay(s) off {cards} on {other}'s ${shape}.`,
  exchange: (shape) => `{seat} swap(s) {cards} for a joker in {other}'s ${shape}.`,
};

/** A meld that was laid card by card is told as one that was laid at once. @param {Deed[]} deeds */
function joinMelds(deeds) {
  /** @type {Deed[]} */
  const joined = [];
  for (const deed of deeds) {
    const last = joined.at(-1);
    if (deed.kind !== "add" || !last || !["open-meld", "meld"].includes(last.kind) || last.meld !== deed.meld)
      joined.push(deed);
    else {
      const cards = [...(last.cards ?? []), ...(deed.cards ?? [])];
      joined[joined.length - 1] = { ...deed, kind: "meld", cause: last.cause, cards, count: cards.length };
    }
  }
  return joined;
}

/** @param {Deed[]} deeds @param {Deed[]} earlier */
export function retell(deeds, earlier) {
  const joined = joinMelds(deeds);
  return joined.map((deed, index) => {
    if (!Object.hasOwn(SENTENCES, deed.kind)) return deed;
    /** @param {Deed} one */
    const begins = (one) => one.meld === deed.meld && ["open-meld", "meld"].includes(one.kind);
    const begun = joined.slice(0, index + 1).findLast(begins) ?? earlier.findLast(begins);
    return begun ? { ...deed, other: begun.seat, says: SENTENCES[deed.kind](String(begun.cause)) } : deed;
  });
}

/** @param {View} view @param {Deed} deed @returns {Meld} */
function meldAfter(view, { kind, seat, cause, meld: index, cards = [] }) {
  if (kind === "meld" && cause === "set")
    return { seat, cards, set: rankOf(cards.find((card) => !isWild(view, card)) ?? "") };
  if (kind === "meld")
    return { seat, cards, run: arrangements(view, cards).find((way) => isSameRow(view, way.cards, cards))?.run };
  /** @type {Meld} */
  const meld = view.melds[index] ?? { seat, cards: [] };
  if (cause !== "low-end") return { ...meld, cards: [...meld.cards, ...cards] };
  return { ...meld, run: cardAt(meld.run ?? "", -1), cards: [...cards, ...meld.cards] };
}

/** @param {View} view @param {string[]} first @param {string[]} second */
const isSameRow = (view, first, second) => first.every((card, place) => isWild(view, card) || card === second[place]);

/** @param {View} view @param {Deed} deed @param {View} final */
export function follow(view, deed, final) {
  const { kind, cards = [] } = deed;
  if (deed.enters === "pile") return { pile: [...cards, ...view.pile] };
  if (kind === "score") return { sheet: final.sheet };
  if (!["meld", "add", "lay-off"].includes(kind)) return undefined;
  return { melds: view.melds.toSpliced(deed.meld, 1, meldAfter(view, deed)) };
}
