// What the person can do in rummy, and the words for it.

import { short, without } from "../../cards/names.js";
import { making, offer } from "../../table/pieces.js";
import { count, either, listed } from "../../table/words.js";
import { layingOn, taking } from "./board.js";
import { contractInWords, drafting, draftOf, onlyCard, pickedCards, pickedMeld, stillNeeded } from "./draft.js";
import { movesToLay } from "./melding.js";

const MOST_NAMED = 3;

/** @param {Scene} scene */
const mayBuildMelds = ({ can }) => Boolean(can("set") ?? can("run"));

/** @param {Scene} scene @param {Held} held @returns {Slot | null} */
export function slot(scene, { id, card }) {
  const { view, legal, can } = scene;
  const { picked, aside } = draftOf(scene);
  if (aside.some(({ ids }) => ids.includes(id))) return null;
  const isPicked = picked.includes(id);
  const isUsable = view.phase === "play" && (mayBuildMelds(scene) || legal.some(({ needs }) => needs?.includes(card)));
  const pick = drafting(scene, {
    picked: isPicked ? without(picked, [id]) : [...(mayBuildMelds(scene) ? picked : []), id],
  });
  const tag = can("exchange", { card }) ? "swap" : can("lay-off", { card }) && "fits";
  return { click: isUsable && pick, isPicked, isUndoable: true, tag };
}

/** @param {Scene} scene @param {Held} held @param {string} zone */
export function drop(scene, { card }, zone) {
  if (draftOf(scene).aside.length > 0) return undefined;
  if (zone === "pile") return making(scene, scene.can("discard", { card }));
  const index = scene.view.melds.findIndex(
    (/** @type {unknown} */ _, /** @type {number} */ at) => zone === `melds ${at}`,
  );
  return index >= 0 && layingOn(scene, index, card);
}

/** @param {Scene} scene @returns {Action} */
function meldAction(scene) {
  const [{ aside, picked }, { sets, runs, cardsLeft }] = [draftOf(scene), stillNeeded(scene)];
  if (sets + runs > 0) {
    const { ways } = mayBuildMelds(scene) ? pickedMeld(scene) : {};
    return {
      label: "Make a meld",
      click: ways && drafting(scene, { aside: [...aside, { ids: picked, ways }], picked: [] }),
      isPrimary: true,
    };
  }
  const lay = () => scene.play(...aside.flatMap(({ ways }) => movesToLay(scene, ways[0])));
  return { label: "Lay these down", click: !(scene.view.at_once && cardsLeft > 0) && lay, isPrimary: true };
}

/**
 * The first place is for what moves the turn on and costs nothing. No button that lays or buys cards comes up in the
 * place that was just pressed to draw or to decline.
 * @param {Scene} scene
 */
export function actions(scene) {
  const { view, can } = scene;
  const { aside, depth } = draftOf(scene);
  if (can("consent")) return [false, offer(scene, can("consent"), "", true), offer(scene, can("refuse"), "")];
  if (view.phase !== "play" || view.turn !== view.seat) {
    return [
      offer(scene, can("draw") ?? can("decline"), "Draw", true),
      offer(scene, taking(scene, depth), "Take"),
      { label: "Discard" },
    ];
  }
  const card = onlyCard(scene);
  /** @param {string} kind */
  const withCard = (kind) => (card ? can(kind, { card }) : undefined);
  const isDown = view.down[view.seat];
  const exchange =
    (withCard("exchange") || (isDown && view.rules.exchange !== "none")) &&
    offer(scene, withCard("exchange"), "Swap for a joker", true);
  const startOver = aside.length > 0 && { label: "Start again", click: drafting(scene, { aside: [], picked: [] }) };
  const layDown = pickedCards(scene).length !== 1 || view.owed ? can("lay-down") : undefined;
  return [
    exchange || (!isDown && meldAction(scene)),
    startOver || (isDown && offer(scene, withCard("lay-off"), "Lay off", true)),
    layDown ? offer(scene, layDown, "") : offer(scene, withCard("discard"), "Discard", !withCard("lay-off")),
  ];
}

/** Only a hint leads into the middle of laying a meld card by card. @param {Scene} scene @returns {Choices | undefined} */
export function choices({ view, legal, label }) {
  if (!["open", "meld", "place"].includes(view.phase)) return undefined;
  return { title: "Finish what you began", options: legal.map((move) => ({ label: label(move), moves: [move] })) };
}

/** In turn, one of the discards stands in for the draw. @param {View} view @param {number} cards */
const penaltyFor = (view, cards) => cards - Number(view.turn === view.seat);

/** @param {View} view @param {number} cards */
const topDiscards = (view, cards) =>
  cards > MOST_NAMED ? `the top ${cards} discards` : listed(view.pile.slice(0, cards).map(short));

/** @param {View} view */
const buyerOf = (view) => view.request.findIndex(Boolean);

/** @param {Move} move @param {Scene} scene */
export function label({ kind, card = "", rank, count: cards = 1, meld, end }, { view, name }) {
  if (kind === "buy") return `Buy ${cards > 1 ? cards : short(view.top)}, draw ${penaltyFor(view, cards)}`;
  if (kind === "consent") return `Let ${name(buyerOf(view))} buy`;
  if (kind === "refuse") return `Refuse, and ${penaltyFor(view, Math.max(...view.request)) > 0 ? "buy" : "take it"}`;
  if (kind === "onto") return `Add to ${view.melds[meld ?? 0].cards.map(short).join(" ")}${end ? `, ${end} end` : ""}`;
  return {
    take: `Take ${short(view.top ?? "")}`,
    decline: "No thanks",
    "lay-down": "Lay down for me",
    exchange: `Swap ${short(card)} for a joker`,
    set: `Begin a set of ${rank}s`,
    run: `Begin a run at ${short(card)}`,
    close: "Finish the meld",
  }[kind];
}

/** @param {Scene} scene */
function askOfConsent({ view, name }) {
  const cards = view.request[buyerOf(view)];
  const penalty = penaltyFor(view, cards);
  const price = [penalty > 0 && `with ${count(penalty, "penalty card")}`, view.turn === view.seat && "as your draw"];
  const refusal = [`If you refuse, you take ${cards > 1 ? "them" : "it"}`, ...price.filter(Boolean)].join(", ");
  return `${name(buyerOf(view))} asks to buy ${topDiscards(view, cards)}. ${refusal}.`;
}

/** @param {Scene} scene */
function askOfDiscards(scene) {
  const { view, can, name } = scene;
  const { depth } = draftOf(scene);
  const penalty = penaltyFor(view, depth);
  const offered = `${topDiscards(view, depth)}${penalty > 0 ? `, with ${count(penalty, "penalty card")}` : ""}`;
  const deeper = depth === 1 && can("buy", { count: 2 }) ? " Pick a deeper discard to buy more." : "";
  if (can("draw"))
    return `Your turn. ${either("draw", taking(scene, depth) && `${penalty > 0 ? "buy" : "take"} ${offered}`)}${deeper}`;
  const rivals = view.request.flatMap((/** @type {number} */ cards, /** @type {number} */ seat) =>
    cards ? [name(seat)] : [],
  );
  return `Buy ${offered}?${rivals.length > 0 ? ` You must be quicker than ${listed(rivals)}.` : deeper}`;
}

/** @param {Scene} scene */
function askOfMelds(scene) {
  const { view, can } = scene;
  const [{ aside, picked }, { sets, runs, cardsLeft }] = [draftOf(scene), stillNeeded(scene)];
  if (sets + runs === 0) {
    if (view.at_once && cardsLeft > 0)
      return `This round needs the whole hand, and you have ${count(cardsLeft)} over. Press a meld to change it.`;
    return "Nothing is laid yet. Lay these down, or press a meld to change it.";
  }
  if (picked.length > 1) return pickedMeld(scene).fault ?? "Press Make a meld, or pick more cards for it.";
  const needed = contractInWords(sets, runs, view.run_length);
  if (aside.length > 0) return `You still need ${needed}. Pick the cards of one.`;
  if (view.owed) return "You must now go down, with the freed joker in a meld.";
  const ways = either(mayBuildMelds(scene) && "pick a meld's cards", can("exchange") && "swap for a joker", "discard");
  return `You can go ${view.at_once ? "out" : "down"} with ${needed}. ${ways}`;
}

/** @param {Scene} scene */
export function ask(scene) {
  const { view, can } = scene;
  if (can("consent")) return askOfConsent(scene);
  if (can("draw") || can("decline")) return askOfDiscards(scene);
  if (view.phase !== "play") return "Finish what you began.";
  if (can("lay-down")) return askOfMelds(scene);
  const isDown = view.down[view.seat];
  if (view.owed) return isDown ? "You must now lay a joker on a meld." : "Swap for one more joker, and then go down.";
  const ways = either(can("lay-off") && "lay off", can("exchange") && "swap for a joker", "discard");
  const pick = `Pick a card to ${ways.toLowerCase().replace(", or", " or")}`;
  if (can("exchange") && view.rules.exchange === "lay-again") {
    return `${pick} ${isDown ? "A freed joker must be laid again at once." : "If you swap, you must go down at once."}`;
  }
  if (isDown) return pick;
  if (view.at_once)
    return `${pick} You go out only when your whole hand makes ${contractInWords(view.sets, view.runs, view.run_length)}.`;
  return view.short > 0 && !can("exchange") ? `${pick} You are ${count(view.short)} short of the contract.` : pick;
}
