// From the back end's steps to what the screen shows. All of it comes from events: no two views are ever compared.

import { without } from "../cards/names.js";

/** @typedef {Omit<Step, "view">} LoggedStep */

/** @param {Deed} deed */
export const isTold = (deed) => deed.says !== "";

/** @param {Deed} deed */
export const isNewDeal = (deed) => deed.kind === "new-deal";

/** The seat whose hand this end of a deed is, if it is a hand. @param {Deed} deed @param {Deed["leaves"]} place */
export const holderOf = (deed, place) =>
  place === "hand" ? deed.seat : place === "other hand" ? deed.other : undefined;

/** @param {Game} game @param {LoggedStep} step @returns {Deed[]} */
function read({ events: { kinds, causes, declared } }, step) {
  const deeds = step.events.map((event, index) => {
    const { says = "", source = null, target = null } = kinds[step.kinds[index] ?? -1] ?? {};
    const worded = says.replace("{cause}", causes[event.cause ?? ""] ?? "").replace(/ +(?=[ .,]|$)/g, "");
    return { ...event, says: worded, leaves: source, enters: target };
  });
  if (declared || step.seat === null) return deeds;
  // Without events, all that can be told is the move.
  return [{ kind: "move", seat: step.seat, move: step.move, says: '{seat} choose(s) "{move}".' }, ...deeds];
}

/** @param {Game} game @param {LoggedStep[]} steps @param {Deed[]} earlier */
export function deedsOf(game, steps, earlier) {
  const deeds = steps.flatMap((step) => read(game, step));
  return game.layout.retell?.(deeds, earlier) ?? deeds;
}

/**
 * A move that ends a deal brings the view of the next one. So the beats before the last get a view that follows their
 * deeds, and the table can be seen as the deal left it.
 * @param {Layout} layout @param {Deed[]} deeds @param {View} before @param {View} after @returns {Beat[]}
 */
export function beatsOf(layout, deeds, before, after) {
  const beats = [];
  let [start, view] = [0, before];
  for (let end = 1; end < deeds.length; end++) {
    const endsDeal = isNewDeal(deeds[end]);
    if (!endsDeal && !layout.pausesAfter?.(deeds[end - 1], deeds.slice(end))) continue;
    const part = deeds.slice(start, end);
    [start, view] = [end, follow(layout, view, part, after)];
    beats.push({ deeds: part, view, endsDeal });
  }
  return [...beats, { deeds: deeds.slice(start), view: after }];
}

/** @param {Layout} layout @param {View} before @param {Deed[]} deeds @param {View} final @returns {View} */
export function follow(layout, before, deeds, final) {
  const view = { ...structuredClone(before), legal: [] };
  for (const deed of deeds) {
    if (deed.leaves) count(view, deed, deed.leaves, -1);
    if (deed.enters) count(view, deed, deed.enters, 1);
    Object.assign(view, layout.follow?.(view, deed, final));
  }
  return view;
}

/** @param {View} view is changed @param {Deed} deed @param {string} place @param {1 | -1} sign */
function count(view, deed, place, sign) {
  const [holder, cards, change] = [holderOf(deed, place), deed.cards ?? [], sign * (deed.count ?? 0)];
  const field = place === "stock" ? "stock_size" : place;
  if (holder !== undefined) {
    view.hand_sizes[holder] += change;
    if (holder === view.seat) view.hand = sign > 0 ? [...view.hand, ...cards] : without(view.hand, cards);
    if (view.known_cards && sign < 0) view.known_cards[holder] = without(view.known_cards[holder], cards);
  } else if (place === "pile" && sign > 0) view.top = cards.at(-1) ?? view.top;
  else if (typeof view[field] === "number") view[field] += change;
  else if (deed.seat !== undefined && typeof view[field]?.[deed.seat] === "number") view[field][deed.seat] += change;
}
