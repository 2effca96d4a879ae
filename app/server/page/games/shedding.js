// Uno, Glass and Vri åtter.

import { mark } from "../cards/art.js";
import { coloured, rankOf, SUITS, short, standard } from "../cards/names.js";
import { chip, directionChip, making, offer, pile, playing, points, stock, topCards } from "../table/pieces.js";
import { holderOf } from "../table/story.js";
import { capital, count, either, ordinal } from "../table/words.js";
import { h } from "../ui/dom.js";

// The words of the call that goes with a play out of turn, in the events of both Uno and Glass.
const JUMP_IN_CALL = "Inkast";
// What a failed challenge costs beyond the Draw Four.
const FAILED_CHALLENGE = 2;

/** @param {string} card */
const isNumber = (card) => /^\d$/.test(coloured(card)?.face ?? "");

/** @param {View} view */
const isMatch = ({ rules }) => rules.target > 0 || rules.eliminate_at > 0;

/** So many seats on from the viewer, in the direction of play. @param {View} view @param {number} steps */
const seatAfter = ({ seat, direction, players }, steps) => (seat + direction * steps + players) % players;

/** @param {Scene} scene */
function centre(scene) {
  const { view, can } = scene;
  const inForce = view.colour ?? view.suit;
  const chips = [
    inForce && chip([mark(inForce), capital(inForce)], "light"),
    view.players > 2 && directionChip(view),
    view.pending > 0 && chip(`+${view.pending} to draw`, "alarm"),
    view.silent && chip("Shh! Silence", "hush"),
  ];
  const piles = [stock(view.stock_size, making(scene, can("draw"))), pile("pile", topCards(scene), "Pile")];
  return [h(".piles", {}, piles), h(".chips", {}, chips)];
}

/** @param {Move} move */
function naming(move) {
  const named = move.colour ?? move.suit ?? "";
  return { label: capital(named), mark: named, moves: [move] };
}

/** @param {Scene} scene @param {Held} held */
function slot(scene, { card }) {
  const moves = scene.legal.filter((move) => move.card === card);
  return playing(scene, {
    title: `${capital(short(card))}: name the ${standard(card) ? "suit" : "colour"}`,
    options: moves.map(naming),
  });
}

/** @param {Scene} scene @returns {Choices | undefined} */
function choices({ view, legal, can, name }) {
  if (can("colour")) return { title: "Name the colour", options: legal.map(naming) };
  const options = legal.map((move) => {
    const seat = seatAfter(view, move.steps ?? 0);
    return { label: `${name(seat)} · ${view.hand_sizes[seat]}`, moves: [move] };
  });
  return can("swap") && { title: "Swap hands with whom?", options };
}

/** @param {Scene} scene */
function actions(scene) {
  const { can, view } = scene;
  const isForced = !can("play");
  return [
    offer(scene, can("draw") ?? can("accept"), "Draw", isForced),
    offer(scene, can("pass"), "Pass", isForced),
    ...(view.rules.challenge ? [offer(scene, can("challenge"), "Challenge")] : []),
  ];
}

/** @param {Move} move @param {Scene} scene */
function label({ kind, card, colour, suit, steps }, { view, name }) {
  if (kind === "swap") return `Swap with ${name(seatAfter(view, steps ?? 0))}`;
  if (kind === "colour") return `Name ${colour}`;
  const isWild = card && !coloured(card) && (colour || rankOf(card) === "8");
  if (isWild) return `Play ${short(card)} for ${colour ?? suit}`;
  return {
    accept: `Take ${count(view.pending)}`,
    pass: view.phase === "more" ? "End turn" : "Pass",
    decline: "Let it go",
  }[kind];
}

/** @param {Scene} scene */
function askOfPenalty({ view, can, name }) {
  const take = `take ${count(view.pending)}`;
  const options = either(can("play") && "add to the stack", take, can("challenge") && "challenge it as a bluff");
  if (!can("challenge")) return can("play") ? options : `You must ${take}.`;
  const risk = `If you are wrong, you take ${view.pending + FAILED_CHALLENGE}.`;
  return `${name(seatAfter(view, -1))} played +4 on ${view.colour_before}. ${options} ${risk}`;
}

/** @param {Scene} scene */
function askOfDrawn({ view, can }) {
  if (view.stuck) return "You drew for a last card that you could not play, so your turn ends.";
  if (!view.drawn) return "There was nothing left to draw.";
  const drew = `You drew ${short(view.drawn)}`;
  if (can("play")) return `${drew}. ${can("pass") ? "Play it, or pass." : "You must play it."}`;
  return `${drew}, which you cannot play.${can("draw") ? " Draw once more." : ""}`;
}

/**
 * @param {(view: View, card: string) => boolean} barsFinish whether the rules keep a player from going out on this card
 * @param {(view: View) => string} drawing what a draw is now
 * @returns {Layout["ask"]}
 */
const asking = (barsFinish, drawing) => (scene) => {
  const { view, can } = scene;
  if (can("colour")) return "The pile starts with a wild. Name the colour.";
  if (can("swap")) return "Choose whom to swap hands with.";
  if (can("accept")) return askOfPenalty(scene);
  if (view.phase === "drawn") return askOfDrawn(scene);
  if (view.phase === "more")
    return can("play")
      ? `Add another ${coloured(view.top)?.face ?? rankOf(view.top)}, or end your turn.`
      : "End your turn.";
  const options = either(can("play") && "play a card", can("draw") && drawing(view), can("pass") && "pass");
  if (can("play")) return `Your turn. ${options}`;
  const isBarred = view.hand.length === 1 && barsFinish(view, view.hand[0]);
  return `${isBarred ? `You may not go out on ${short(view.hand[0])}.` : "You have no card to play."} ${options}`;
};

/** A call stands until the hand changes. @param {Scene} scene @param {number} seat */
function callOf({ deeds, view }, seat) {
  /** @param {Deed} deed */
  const isCall = (deed) => deed.kind === "call" && deed.seat === seat && deed.words !== JUMP_IN_CALL;
  const last = deeds.findLast(
    (deed) => isCall(deed) || [deed.leaves, deed.enters].some((end) => holderOf(deed, end) === seat),
  );
  return last && isCall(last) && view.hand_sizes[seat] === 1 && chip(`${last.words}!`, "alarm");
}

/** @param {Scene} scene @param {number} seat */
function badges(scene, seat) {
  const { view } = scene;
  if (view.eliminated?.[seat]) return chip("Eliminated");
  if (view.gone_out?.[seat] && view.rules.play_on) return chip(`Out ${ordinal(view.gone_out[seat])}`, "light");
  return callOf(scene, seat) || (isMatch(view) && chip(`${view.scores[seat]} pts`));
}

/** @param {View} view @param {Deed} deed */
function follow(view, { kind, seat, enters, cards = [], colour, suit, cause }) {
  if (kind === "eliminated") return { eliminated: view.eliminated.with(seat, 1) };
  if (kind === "draw" && cause !== "choice") return { pending: 0 };
  const top = enters === "pile" ? cards.at(-1) : undefined;
  if (!top) return undefined;
  return "suit" in view
    ? { suit: suit ?? SUITS[standard(top)?.suit ?? ""] }
    : { colour: colour ?? coloured(top)?.colour };
}

/** @type {Omit<Layout, "blurb" | "emblem" | "ask">} */
const shared = {
  family: "shedding",
  sortsBySuit: () => true,
  centre,
  badges,
  slot,
  drop: (scene, held, zone) => zone === "pile" && slot(scene, held).click,
  choices,
  actions,
  label,
  follow,
  score: (scene, seat) => (isMatch(scene.view) ? points(scene, seat) : count(scene.view.hand_sizes[seat])),
  // A card that was drawn in vain is shown for a while.
  automatic: ({ legal: [move, other], view }) =>
    move.kind === "pass" && !other ? { move, pause: view.phase === "more" ? 0 : 1.3 } : undefined,
};

const UNO_CALL = { shout: "Uno!", why: "You are down to one card. Call it!" };
const TWIN = "You hold the twin of the top card, and may play it out of turn.";

/** @type {Layout} */
export const uno = {
  ...shared,
  blurb: "Match the colour or the number, and be first out.",
  emblem: ["red-7", "blue-reverse", "wild-draw4"],
  calls: { call: UNO_CALL, offer: { shout: "Jump in!", why: TWIN } },
  ask: asking(
    ({ rules }, card) => !rules.finish_on_special && !isNumber(card),
    () => "draw",
  ),
  retell: (deeds) =>
    deeds.map((deed) => (deed.words === JUMP_IN_CALL ? { ...deed, says: "{seat} call(s) the jump-in." } : deed)),
};

/** @type {Layout} */
export const glass = {
  ...shared,
  blurb: "Uno with slaps, silence and hands that move on.",
  emblem: ["green-0", "yellow-7", "blue-9"],
  calls: {
    call: UNO_CALL,
    offer: { shout: "Inkast!", why: TWIN },
    race: { shout: "Slap!", why: "A 9! The last to slap draws cards." },
  },
  ask: asking(
    (_, card) => !isNumber(card),
    ({ hand }) => (hand.length === 1 ? "draw two, which ends your turn" : "draw"),
  ),
};

/** @type {Layout} */
export const vriAtter = {
  ...shared,
  blurb: "Follow suit or rank. An eight turns the suit.",
  emblem: ["8C", "8D", "8S"],
  calls: { call: { ...UNO_CALL, shout: "Ett kort igjen!" } },
  ask: asking(
    ({ rules }, card) => !rules.finish_on_eight && rankOf(card) === "8",
    ({ draws, rules }) => (draws > 0 ? `draw again (${draws} of ${rules.max_draws} drawn)` : "draw"),
  ),
};
