// The players round the table.

import { byRank } from "../cards/names.js";
import { button, h, range } from "../ui/dom.js";
import { openPanel } from "../ui/route.js";
import { smallCards, spread } from "./pieces.js";
import { isNewDeal } from "./story.js";
import { count, hueOf, SEAT_NAMES, sentence } from "./words.js";

const MOST_BACKS = 12;
const SUBJECT = "{seat} ";

/** @typedef {import("./screen.js").Screen} Screen */

/** @param {number} seat */
export const avatar = (seat, letter = SEAT_NAMES[seat][0]) =>
  h("span.avatar", { "aria-hidden": true, ...hueOf(seat) }, letter);

/** @param {View} view @param {number} seat */
const knownCards = (view, seat) => byRank(view.known_cards?.[seat] ?? []);

/** @param {Screen} screen @param {Scene} scene @param {number} seat */
export function nameplate({ bots, layout, active }, scene, seat) {
  const [bot, size] = [bots[seat], scene.view.hand_sizes[seat]];
  const content = [
    bot === null ? avatar(seat, "★") : avatar(seat),
    h("b", {}, scene.name(seat)),
    h("span.size", { role: "img", "aria-label": count(size) }, size),
    h("span.about", {}, h("small", {}, bot), layout.badges?.(scene, seat)),
  ];
  const more = { class: ["nameplate", seat === active && "active"], "data-seat": seat, ...hueOf(seat) };
  return button(content, bot !== null && (() => openPanel(`seat-${seat}`)), more);
}

/**
 * A hand from behind. The cards that the viewer has seen go into it are face up, as many as there is room for.
 * @param {View} view @param {number} seat @param {number} room
 */
function fan(view, seat, room) {
  const known = knownCards(view, seat);
  const shown = known.length > room ? known.slice(-Math.max(room - 2, 1)) : known;
  const unknown = Math.min(view.hand_sizes[seat] - known.length, MOST_BACKS, (room - known.length) * 3);
  const more = known.length > shown.length && h("small", {}, `+${known.length - shown.length}`);
  const cards = smallCards([...range(Math.max(unknown, 0)).map(() => null), ...shown]);
  return h(".fan", { "data-zone": `hand ${seat}` }, more, spread(cards));
}

/** What a seat has just done. @param {Scene} scene @param {number} seat */
function bubble({ latest, name }, seat) {
  const deed = !latest.some(isNewDeal) && latest.find((one) => one.seat === seat && one.says.startsWith(SUBJECT));
  return deed && h("span.bubble", { "aria-hidden": true }, sentence(deed, name, deed.says.slice(SUBJECT.length, -1)));
}

/**
 * The other seats, clockwise from the viewer's left, in three groups: left, across and right.
 * @param {Screen} screen @param {Scene} scene
 */
export function opponents(screen, scene) {
  const { view } = scene;
  const seats = range(view.players - 1).map((index) => {
    const seat = (view.seat + 1 + index) % view.players;
    const parts = [
      fan(view, seat, screen.fanRoom[index] ?? Infinity),
      nameplate(screen, scene, seat),
      screen.layout.front?.(scene, seat),
    ];
    return h("section.seat", { "aria-label": scene.name(seat), ...hueOf(seat) }, parts, bubble(scene, seat));
  });
  const side = seats.length < 3 ? 0 : seats.length < 8 ? 1 : 2;
  const groups = { left: [0, side], across: [side, seats.length - side], right: [seats.length - side] };
  const sides = Object.entries(groups).map(([place, span]) => h(`.side.${place}`, {}, seats.slice(...span)));
  return h(".seats", {}, sides);
}

/** Who sits here, and all that is known of their hand. @param {Screen} screen @param {number} seat @returns {Panel} */
export function seatPanel({ game, bots, view, name }, seat) {
  const about = game.bots.find((bot) => bot.name === bots[seat])?.description;
  const known = knownCards(view, seat);
  const seen = known.length > 0 ? ", and these have been seen:" : ".";
  const body = [
    h("p", {}, h("b", {}, bots[seat]), about && `: ${about}`),
    h("p", {}, `${name(seat)} holds ${count(view.hand_sizes[seat])}${seen}`),
    h(".known", {}, smallCards(known)),
  ];
  return { title: name(seat), body };
}
