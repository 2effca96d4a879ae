// Krig. A step is a whole battle, and each of its wars is shown by itself.

import { backs, chip, making, offer, pile, smallCards, spread } from "../table/pieces.js";
import { count } from "../table/words.js";
import { h, range } from "../ui/dom.js";

/** The deeds of the battle that is on the table. @param {Scene} scene */
function battleOf({ deeds, latest }) {
  const before = deeds.slice(0, deeds.lastIndexOf(latest[0]) + 1);
  return deeds.slice(before.findLastIndex(({ kind }) => kind === "win") + 1);
}

/** @param {Scene} scene */
function centre(scene) {
  const { view, name } = scene;
  const battle = battleOf(scene).filter(({ kind }) => kind !== "deal");
  const wars = battle.filter(({ kind }) => kind === "war");
  const winner = battle.find(({ kind }) => kind === "win");
  const sides = range(view.players).map((steps) => {
    const seat = (view.seat + steps) % view.players;
    const own = battle.filter((deed) => deed.seat === seat && deed.enters === "middle");
    const laid = own.flatMap((deed) => deed.cards ?? range(deed.count ?? 0).map(() => null));
    // An older record has no events.
    const top = laid.length > 0 ? laid.slice(-1) : [view.turned[seat]].filter(Boolean);
    const isTied = !winner && wars.at(-1)?.cards?.includes(top[0]);
    const more = { class: [seat === winner?.seat && "won", isTied && "tied"] };
    return h(".battle", more, spread(smallCards(laid.slice(0, -1))), pile(`middle ${seat}`, top, name(seat)));
  });
  const chips = [
    wars.length > 0 && chip(wars.length > 1 ? `${wars.length} wars!` : "War!", "alarm"),
    winner &&
      chip(
        `${count(winner.count ?? 0)} to ${winner.seat === view.seat && name(view.seat) === "You" ? "you" : name(winner.seat ?? 0)}`,
        "light",
      ),
  ];
  return [h(".piles", {}, sides), h(".chips", {}, chips)];
}

/** @param {Scene} scene */
function holding(scene) {
  const size = scene.view.hand_sizes[scene.view.seat];
  return pile("own", backs(size), count(size), making(scene, scene.can("flip")));
}

/** @param {Scene} scene @returns {(Action | false)[]} */
function actions(scene) {
  const { switches } = scene;
  const toggle = () => {
    switches.keepsFlipping = !switches.keepsFlipping;
    scene.redraw();
  };
  const flip = offer(scene, switches.keepsFlipping ? undefined : scene.can("flip"), "Flip", true);
  // New game comes up in the third place, and not under a finger that keeps flipping.
  return [flip, { label: "Keep flipping", click: toggle, isOn: Boolean(switches.keepsFlipping) }, false];
}

/** @type {Layout} */
export const krig = {
  blurb: "The highest card takes all. A tie means war.",
  emblem: ["KS", "AC", "KH"],
  family: "krig",
  isSimultaneous: true,
  centre,
  badges: ({ view }, seat) => view.rules.teams && chip(seat % 2 ? "Team B" : "Team A"),
  holding,
  slot: () => ({}),
  actions,
  ask: ({ switches }) => (switches.keepsFlipping ? "" : "Turn your top card."),
  automatic: ({ switches, legal: [move] }) => (switches.keepsFlipping ? { move, pause: 1 } : undefined),
  score: ({ view }, seat) => count(view.hand_sizes[seat]),
  pausesAfter: ({ kind }) => kind === "war",
};
