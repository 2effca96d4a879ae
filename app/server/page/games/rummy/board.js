// What lies on a rummy table: the piles, the contract and each seat's melds.

import { smallCard } from "../../cards/art.js";
import { rankOf, short, spoken } from "../../cards/names.js";
import { cardButton, making, pile, spread, stock } from "../../table/pieces.js";
import { button, h, range } from "../../ui/dom.js";
import { contractInWords, drafting, draftOf, onlyCard } from "./draft.js";
import { cardAt, isWild, waysOnto } from "./melding.js";

/** @typedef {import("./melding.js").Meld} Meld */

/** The move that gets so many discards. @param {Scene} scene @param {number} count */
export const taking = ({ can }, count) => (count === 1 && can("take")) || can("buy", { count });

/** @param {Scene} scene */
function discards(scene) {
  const { view, can } = scene;
  const caption = `Discards · ${view.pile.length + view.discards.length}`;
  if (view.rules.max_buy === 1) return pile("pile", view.pile.toReversed(), caption, making(scene, taking(scene, 1)));
  /** @type {string[]} */
  const inReach = view.pile.slice(0, view.rules.max_buy === "any" ? undefined : view.rules.max_buy);
  const wanted = taking(scene, 1) ? draftOf(scene).depth : can("consent") ? Math.max(...view.request) : 0;
  const cards = inReach.map((card, index) => {
    const click = taking(scene, index + 1) && drafting(scene, { depth: index + 1 });
    return cardButton(
      card,
      { click, isPicked: index < wanted, isUndoable: true },
      { "data-depth": index + 1 },
      smallCard,
    );
  });
  return h(".pile.discards", {}, spread(cards.reverse(), { "data-zone": "pile" }), h("span.caption", {}, caption));
}

/** @param {View} view */
function contract({ round_number, sets, runs, run_length, at_once }) {
  const words = contractInWords(sets, runs, run_length) + (at_once ? ", with the whole hand" : "");
  return h("p.contract", {}, h("small", {}, `Round ${round_number}: `), h("b", {}, words));
}

/** @param {Scene} scene */
export function centre(scene) {
  const { view, can } = scene;
  return [contract(view), h(".piles", {}, stock(view.stock_size, making(scene, can("draw"))), discards(scene))];
}

/**
 * A meld's cards. A joker in a run says what it stands for.
 * @param {View} view @param {Meld} meld @param {number[]} marked places
 */
function meldCards(view, { run, cards }, marked = []) {
  const faces = cards.map((card, place) => {
    const isJoker = isWild(view, card);
    const standsFor = isJoker && run && h("small.stands-for", {}, rankOf(cardAt(run, place)));
    return [smallCard(card, { class: [isJoker && "wild", marked.includes(place) && "just-laid"] }), standsFor];
  });
  return spread(faces);
}

/** A click that puts the card in this meld, if it can go there. @param {Scene} scene @param {number} index @param {string=} card */
export function layingOn(scene, index, card) {
  const options = card ? waysOnto(scene, index, card) : [];
  return options.length > 0 && (() => scene.choose({ title: `Where does ${short(card ?? "")} go?`, options }));
}

/** @param {Scene} scene @param {number} index */
function tableMeld(scene, index) {
  /** @type {Meld} */
  const meld = scene.view.melds[index];
  const laid = scene.latest.filter((deed) => deed.meld === index && ["lay-off", "exchange"].includes(deed.kind));
  const marked = laid.map(({ cause, cards = [] }) => (cause === "low-end" ? 0 : meld.cards.lastIndexOf(cards[0])));
  const label = `${meld.set ? "Set" : "Run"}: ${meld.cards.map(spoken).join(", ")}`;
  const more = { key: index, class: "meld", "data-zone": `melds ${index}`, "aria-label": label };
  return button(meldCards(scene.view, meld, marked), layingOn(scene, index, onlyCard(scene)), more);
}

/** A click takes the meld's cards back, picked, so that more can be added. @param {Scene} scene */
function asideMelds(scene) {
  const { aside } = draftOf(scene);
  return aside.map(({ ids, ways: [meld, ...others] }, index) => {
    const undo = drafting(scene, { aside: aside.toSpliced(index, 1), picked: ids });
    const shift = drafting(scene, { aside: aside.with(index, { ids, ways: [...others, meld] }) });
    return [
      button(meldCards(scene.view, meld), undo, { class: "meld aside", "aria-label": "Take this meld back" }),
      others.length > 0 &&
        button("⇄", shift, { class: "shift", "aria-label": "Move the joker", title: "Move the joker" }),
    ];
  });
}

/** @param {Scene} scene @param {number} seat */
export function front(scene, seat) {
  const { view } = scene;
  const laid = range(view.melds.length).filter((index) => view.melds[index].seat === seat);
  const melds = [...laid.map((index) => tableMeld(scene, index)), ...(seat === view.seat ? asideMelds(scene) : [])];
  const empty = seat === view.seat && melds.length === 0 && [h("small.not-down", {}, "Not down yet"), contract(view)];
  return h(".melds", {}, melds, empty);
}
