// Liverpool, Remi and Kort og lang.

import { cardArt } from "../art.js";
import { short, sorted, without } from "../cards.js";
import { button, h, range } from "../dom.js";
import { preferences } from "../memory.js";
import { notify, openDialog } from "../notices.js";
import { chip, making, pile, seatTable, spread, stock } from "../pieces.js";
import { hueOf } from "../seats.js";
import { count, listed, plainLabel } from "../words.js";
import { arrangements, cardAt, isWild, moveOnto, movesToLay } from "./melding.js";

/** @typedef {import("./melding.js").Meld} Meld */

/**
 * @typedef {object} Draft
 * @property {number[]} picked places in the hand as it is shown
 * @property {Meld[][]} built the ways to lay each meld that is put aside, the chosen one first
 * @property {number} depth how many discards to take
 */

/** @param {Scene} scene @returns {Draft} */
const draftOf = ({ draft }) => Object.assign(draft, { picked: [], built: [], depth: 1, ...draft });

/** @param {View} view */
const bySuit = (view) => preferences.get("rummy-by-suit") ?? view.runs > 0;

/** @param {Scene} scene */
function cardsInHand(scene) {
  const aside = draftOf(scene).built.flatMap(([meld]) => meld.cards);
  return sorted(without(scene.view.hand, aside), bySuit(scene.view));
}

/** @param {Scene} scene */
const pickedCards = (scene) => draftOf(scene).picked.map((index) => cardsInHand(scene)[index]);

/** A click that changes the draft. @param {Scene} scene @param {Partial<Draft>} change */
const drafting = (scene, change) => () => {
  Object.assign(scene.draft, change);
  scene.redraw();
};

/** @param {View} view */
function contract({ sets, runs, run_length, at_once }) {
  const parts = [sets && count(sets, "set"), runs && `${count(runs, "run")} of ${run_length}`];
  return `${listed(parts.filter(Boolean))}${at_once ? ", with the whole hand" : ""}`;
}

/** The move that gets so many discards. @param {View} view @param {number} depth */
const moveFor = (view, depth) => (depth > 1 ? `buy ${depth}` : view.phase === "draw" ? "take" : "buy");

/** @param {Scene} scene */
function discards(scene) {
  const { view, legal } = scene;
  const size = view.pile.length + view.discards.length;
  if (view.rules.max_buy === 1 || size < 2) {
    return pile("pile", view.pile.toReversed(), `Discards · ${size}`, making(scene, moveFor(view, 1)));
  }
  const canBuy = legal.some((move) => move.startsWith("buy"));
  const slots = view.pile
    .slice(0, view.rules.max_buy === "any" ? undefined : view.rules.max_buy)
    .map((/** @type {string} */ card, /** @type {number} */ index) => {
      const depth = index + 1;
      const click = legal.includes(moveFor(view, depth)) ? drafting(scene, { depth }) : undefined;
      const picked = canBuy && depth <= draftOf(scene).depth;
      return button(cardArt(card), click, { class: "slot", "aria-pressed": picked, "data-key": `depth ${depth}` });
    });
  const row = h("span.spread", { "data-zone": "pile", "--count": slots.length }, slots.reverse());
  return h(".pile.discards", {}, row, h("span.caption", {}, `Discards · ${size}`));
}

/** A meld's cards. A joker in a run says what it stands for. @param {View} view @param {string} zone @param {Meld} meld */
function meldCards(view, zone, { run, cards }) {
  const row = spread(zone, cards);
  cards.forEach((card, place) => {
    if (run && isWild(view, card)) row.children[place].append(h("small", {}, cardAt(run, place).slice(0, -1)));
  });
  return row;
}

/** @param {Scene} scene @param {number} index */
function tableMeld(scene, index) {
  const [card, ...more] = pickedCards(scene);
  /** @param {"low" | "high"} end */
  const target = (end) => {
    const move = card && more.length === 0 && moveOnto(scene, index, end, card);
    const label = `Lay ${short(card ?? "")} at the ${end} end of meld ${index + 1}`;
    return move && button("+", () => scene.play(move, `add ${card}`), { class: "target", "aria-label": label });
  };
  return h(".meld", {}, target("low"), meldCards(scene.view, `meld ${index}`, scene.view.melds[index]), target("high"));
}

/** @param {Scene} scene */
function centre(scene) {
  const { view, name } = scene;
  const owners = range(view.players).map((seat) => {
    const own = range(view.melds.length).filter((index) => view.melds[index].seat === seat);
    const melds = own.map((index) => tableMeld(scene, index));
    return own.length > 0 && h(".owner", { "data-from": seat, ...hueOf(seat) }, h("b", {}, name(seat)), melds);
  });
  const sheet = button("Score sheet", () => openDialog("Score sheet", h(".scroller", {}, standings(scene))), {
    class: "chip",
  });
  const resort = () => {
    preferences.set("rummy-by-suit", !bySuit(view));
    drafting(scene, { picked: [] })();
  };
  const sort = button(`Sort by ${bySuit(view) ? "rank" : "suit"}`, resort, { class: "chip", "data-key": "sort" });
  const piles = h(".piles", {}, stock(view.stock_size, making(scene, "draw")), discards(scene));
  const round = h("p.contract", {}, h("small", {}, `Round ${view.round_number}`), h("b", {}, contract(view)));
  return [h(".beside", {}, piles, h(".chips", {}, round, sheet, sort)), h(".melds", {}, owners)];
}

/** The melds that the person has put aside, and not yet laid. @param {Scene} scene @param {number} seat */
function front(scene, seat) {
  const { built } = draftOf(scene);
  if (seat !== scene.view.seat || built.length === 0) return null;
  const melds = built.map(([meld, ...others], index) => {
    const undo = drafting(scene, { built: built.toSpliced(index, 1), picked: [] });
    const shift =
      others.length > 0 && button("Move joker", drafting(scene, { built: built.with(index, [...others, meld]) }));
    return h(".meld", {}, meldCards(scene.view, `aside ${index}`, meld), button("Undo", undo), shift);
  });
  return h(".aside", {}, melds);
}

/** @param {Scene} scene @returns {Slot[]} */
function hand(scene) {
  const { view, legal } = scene;
  const { picked } = draftOf(scene);
  return cardsInHand(scene).map((card, index) => {
    const others = legal.includes("lay-down") ? picked : [];
    const pick = drafting(scene, { picked: picked.includes(index) ? without(picked, [index]) : [...others, index] });
    const fits = legal.includes(`lay-off ${card}`) || legal.includes(`exchange ${card}`);
    const canPick = view.phase === "play" && legal.length > 0;
    return { card, picked: picked.includes(index), click: canPick ? pick : undefined, tag: fits ? "fits" : undefined };
  });
}

/** @param {Scene} scene @param {string} move */
const offer = (scene, move, tone = "") =>
  scene.legal.includes(move) && button(label(move, scene), making(scene, move), { class: tone });

/** @param {Scene} scene */
function meldButtons(scene) {
  const { view } = scene;
  const [{ built }, cards] = [draftOf(scene), pickedCards(scene)];
  if (built.length === view.sets + view.runs) {
    return button("Lay these down", () => scene.play(...built.flatMap(([meld]) => movesToLay(meld))), {
      class: "primary",
    });
  }
  const putAside = () => {
    const ways = arrangements(view, cards);
    if (ways.length === 0) return notify("Those cards are neither of one rank nor a row of one suit.");
    notify();
    drafting(scene, { built: [...built, ways], picked: [] })();
  };
  return [cards.length > 2 && button("Make a meld", putAside, { class: "primary" }), offer(scene, "lay-down")];
}

/** @param {Scene} scene */
function actions(scene) {
  const { view, legal } = scene;
  const { built, depth } = draftOf(scene);
  if (view.phase === "draw") return [offer(scene, "draw", "primary"), offer(scene, moveFor(view, depth), "primary")];
  if (view.phase === "buy") return [offer(scene, "decline", "primary"), offer(scene, moveFor(view, depth))];
  if (view.phase !== "play") return legal.map((move) => offer(scene, move, "primary"));
  const [card, ...more] = pickedCards(scene);
  const verbs = card && more.length === 0 && built.length === 0 ? ["lay-off", "exchange", "discard"] : [];
  const likeliest = verbs.find((verb) => legal.includes(`${verb} ${card}`));
  return [
    verbs.map((verb) => offer(scene, `${verb} ${card}`, verb === likeliest ? "primary" : "")),
    legal.includes("lay-down") && meldButtons(scene),
  ];
}

/** @param {string} move @param {Scene} scene */
function label(move, { view }) {
  const [verb, word = "1"] = move.split(" ");
  const extra = Number(word) - Number(view.phase === "draw");
  if (verb === "buy") return `Buy ${word === "1" ? short(view.top) : word} and draw ${extra}`;
  /** @type {Record<string, string>} */
  const labels = {
    take: `Take ${short(view.top ?? "")}`,
    decline: "No thanks",
    refuse: "Refuse, and buy instead",
    "lay-down": "Lay down for me",
    exchange: `Swap ${short(word)} for a joker`,
  };
  return labels[verb] ?? plainLabel(move);
}

/** @param {Scene} scene */
function ask(scene) {
  const { view, legal, name } = scene;
  const deeper = legal.includes("buy 2") ? " Pick a deeper one for more." : "";
  if (view.phase === "draw") return `Draw, or take the discard.${deeper}`;
  if (view.phase === "buy") {
    const rivals = range(view.players).filter((seat) => view.request[seat]);
    const race = rivals.length > 0 ? ` You must be quicker than ${listed(rivals.map((seat) => name(seat)))}.` : "";
    return `Buy the discard?${race}${deeper}`;
  }
  if (view.phase === "consent") {
    const buyer = view.request.findIndex(Boolean);
    return `${name(buyer)} wants to buy ${listed(view.pile.slice(0, view.request[buyer]).map(short))}.`;
  }
  const built = draftOf(scene).built.length;
  if (built) return built < view.sets + view.runs ? "Pick the cards of the next meld." : "Ready to go down.";
  if (legal.includes("lay-down")) return "You can go down. Pick the cards of a meld.";
  if (view.owed) return "Lay the freed joker again.";
  if (legal.some((move) => move.startsWith("lay-off"))) return "Pick a card to lay off or discard.";
  return `Pick a card to discard.${view.short && !view.down[view.seat] ? ` You are ${count(view.short)} short.` : ""}`;
}

/** @param {Scene} scene */
function standings(scene) {
  const { view } = scene;
  const rounds = range(view.sheet[0].length).map((index) => String(view.rules.rounds[index] ?? index + 1));
  const cells = (/** @type {number} */ seat) => [...view.sheet[seat], h("b", {}, view.scores[seat])];
  return seatTable(scene, [...rounds, "Total"], cells);
}

/** @param {View} view @param {number} seat */
const badges = (view, seat) => view.deals > 0 && chip(count(view.scores[seat], "point"));

const calls = { race: "Buy!" };
const shared = { rules: { mask: "full" }, calls, centre, front, hand, actions, label, ask, standings, badges };

/** @type {Layout} */
export const liverpool = {
  ...shared,
  blurb: "Seven rounds of sets and runs, with buying.",
  emblem: ["JC", "JD", "JS"],
};

/** @type {Layout} */
export const remi = {
  ...shared,
  blurb: "Nine jokers, and a last round laid in one go.",
  emblem: ["5D", "6D", "joker"],
};

/** @type {Layout} */
export const kortOgLang = {
  ...shared,
  blurb: "Buy deep into the discards, if the others let you.",
  emblem: ["10S", "JS", "QS"],
};
