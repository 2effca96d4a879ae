// Gris. A step is a whole turn, in which all pass a card.

import { RANKS } from "../cards/names.js";
import { chip, making, offer, pile, stock } from "../table/pieces.js";
import { h } from "../ui/dom.js";

const PACK = 52;

/** @param {Scene} scene @param {number} seat */
function letters({ view }, seat) {
  const [got, most] = [view.letters[seat], view.rules.letters];
  const label = `${got} of ${most} letters`;
  if (most > "GRIS".length)
    return h(
      "span.letters",
      { role: "img", "aria-label": label },
      h("span", { class: got > 0 && "got" }, `${got} of ${most}`),
    );
  const tiles = [..."GRIS".slice(0, most)].map((letter, index) => h("span", { class: index < got && "got" }, letter));
  return h("span.letters", { role: "img", "aria-label": label }, tiles);
}

/** @param {View} view */
function goal({ rules, players }) {
  if (rules.goal === "suit") return "Collect a hand of one suit";
  return rules.hand_size === 4 ? `Collect four of a kind, from ${RANKS.at(-players)} to A` : "Collect four of a kind";
}

/** @param {Scene} scene */
function centre({ view, deeds, name }) {
  const [left, right] = [1, view.players - 1].map((steps) => (view.seat + steps) % view.players);
  /** @param {number} from */
  const lastPassed = (from) => deeds.findLast(({ kind, seat }) => kind === "pass" && seat === from)?.cards ?? [];
  const piles = [
    pile("passed", lastPassed(view.seat), `← To ${name(left)}`),
    view.rules.goal === "suit" && stock(PACK - view.players * view.rules.hand_size),
    pile(
      "received",
      lastPassed(right).length > 0 ? lastPassed(right) : [view.last_card].filter(Boolean),
      `← From ${name(right)}`,
    ),
  ];
  return [h(".piles", {}, piles), h(".chips", {}, chip(goal(view)))];
}

/** @param {Scene} scene @param {Held} held @returns {Slot} */
function slot(scene, { card }) {
  const isNew = scene.latest.some(({ other, cards }) => other === scene.view.seat && cards?.includes(card));
  return { click: making(scene, scene.can("pass", { card })), tag: isNew ? "new" : undefined };
}

/** @type {Layout} */
export const gris = {
  blurb: "Pass cards round until a hand is complete, and watch for the sign.",
  emblem: ["4H", "9H", "QH"],
  family: "gris",
  loser: "pig",
  isSimultaneous: true,
  calls: { race: { shout: "Copy the sign!", why: "Someone has made the sign. The last to copy it gets a letter." } },
  sortsBySuit: ({ rules }) => rules.goal === "suit",
  centre,
  badges: letters,
  score: letters,
  slot,
  drop: (scene, held, zone) => zone === "passed" && slot(scene, held).click,
  actions: (scene) => [scene.can("sign") && offer(scene, scene.can("sign"), "", true)],
  ask: ({ can, name, view }) =>
    can("sign")
      ? "You were dealt a complete hand!"
      : `Choose a card to pass to ${name((view.seat + 1) % view.players)}.`,
  label: ({ kind }) => (kind === "sign" ? "Make the sign" : undefined),
  // That the others pass a card in every turn goes without saying.
  retell: (deeds) => deeds.map((deed) => (deed.kind === "pass" && !deed.cards ? { ...deed, says: "" } : deed)),
};
