// The players round the table.

import { sorted } from "./cards.js";
import { h, range } from "./dom.js";
import { spread } from "./pieces.js";
import { capital, count, SEAT_NAMES } from "./words.js";

const MOST_IN_A_FAN = 12;
const MOST_FACE_UP = 6;
const HUES = [165, 22, 42, 275, 335, 95, 200, 225, 8, 185];

/** @param {number} seat */
export const hueOf = (seat) => ({ "--hue": HUES[seat] });

/** @param {Scene} scene @param {Layout} layout @param {number} seat @param {string | null} bot */
export function nameplate({ view, name }, layout, seat, bot) {
  const size = view.hand_sizes[seat];
  return h(
    ".nameplate",
    { "data-seat": seat, ...hueOf(seat) },
    h("span.avatar", { "aria-hidden": true }, bot === null ? "★" : SEAT_NAMES[seat][0]),
    h("span.who", {}, h("b", {}, name(seat)), bot !== null && h("small", { title: bot }, bot)),
    h("span.size", { role: "img", "aria-label": count(size) }, size),
    h("span.badges", {}, layout.badges?.(view, seat)),
  );
}

/** A hand from behind. Cards that the viewer has seen go into it are face up. @param {View} view @param {number} seat */
function fan(view, seat) {
  const known = sorted(view.known_cards?.[seat] ?? [], false).slice(-MOST_FACE_UP);
  const unknown = range(Math.min(view.hand_sizes[seat], MOST_IN_A_FAN) - known.length).map(() => null);
  return h(".fan", {}, spread(`fan ${seat}`, [...unknown, ...known]));
}

/**
 * The other seats, clockwise from the viewer's left, in three groups: left, across and right.
 * @param {Scene} scene @param {Layout} layout @param {(string | null)[]} bots @param {Line[]} said @param {number} active
 */
export function opponents(scene, layout, bots, said, active) {
  const { view } = scene;
  const seats = range(view.players - 1).map((index) => {
    const seat = (view.seat + 1 + index) % view.players;
    const words = said.findLast((line) => line.seat === seat)?.text;
    return h(
      "section.seat",
      { class: seat === active && "active", "aria-label": scene.name(seat) },
      fan(view, seat),
      nameplate(scene, layout, seat, bots[seat]),
      layout.front?.(scene, seat),
      words && h("span.bubble", { "aria-hidden": true }, capital(words)),
    );
  });
  const side = seats.length < 3 ? 0 : seats.length < 7 ? 1 : 2;
  const groups = { left: [0, side], across: [side, seats.length - side], right: [seats.length - side] };
  return Object.entries(groups).map(([place, span]) => h(`.side.${place}`, {}, seats.slice(...span)));
}
