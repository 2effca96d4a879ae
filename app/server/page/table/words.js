// Seats, counts, moves and events in words.

import { short, tintOf } from "../cards/names.js";
import { h } from "../ui/dom.js";

export const YOU = "You";
export const SEAT_NAMES = ["Otter", "Fox", "Elk", "Owl", "Lynx", "Hare", "Seal", "Wolf", "Bear", "Puffin"];
const HUES = [165, 22, 48, 275, 335, 95, 200, 225, 8, 185];

/** @param {number} seat */
export const hueOf = (seat) => ({ "--hue": HUES[seat] });

/** @param {number} number @param {string} noun */
export const count = (number, noun = "card") => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @typedef {(string | false | undefined)[]} Parts those that are not text are left out */

/** @param {Parts} parts */
const texts = (parts) => parts.filter((part) => typeof part === "string");

/** @param {Parts} parts */
export const listed = (parts) => new Intl.ListFormat("en-GB").format(texts(parts));

/** A sentence that offers these, as in "Draw, or pass." @param {Parts} parts */
export function either(...parts) {
  const options = texts(parts).map((part, at, all) => (at > 0 && at === all.length - 1 ? `or ${part}` : part));
  return `${capital(options.join(", "))}.`;
}

/** @param {number} number */
export const ordinal = (number) => `${number}${["th", "st", "nd", "rd"][number] ?? "th"}`;

/** What a button for this move says, unless the game has better words. @param {Move} move */
export const plainLabel = ({ kind, card, rank }) =>
  [capital(kind.replace("-", " ")), card ? short(card) : rank].filter(Boolean).join(" ");

/** @param {string} card */
const cardName = (card) => h("span.card-name", { class: tintOf(card) }, short(card));

/**
 * Fill in a deed's sentence. In it, "draw(s)" and "(has|have)" agree with the seat, and "point[s]" with the count.
 * @param {Deed} deed @param {(seat: number) => string} name @returns {Child}
 */
export function sentence(deed, name, says = deed.says) {
  /** @param {number | undefined} seat */
  const isYou = (seat) => seat !== undefined && name(seat) === YOU;
  const parts = says
    .replace(/\((\w+)(?:\|(\w+))?\)/g, (_, third, second = "") => (isYou(deed.seat) ? second : third))
    .replace(/\[(\w+)\]/g, (_, ending) => (deed.count === 1 ? "" : ending))
    .replace("{other}'s", (whose) => (isYou(deed.other) ? "your" : whose))
    .split(/\{(\w+)\}/);
  return parts.map((part, index) => {
    if (index % 2 === 0) return part;
    if (part === "cards")
      return deed.cards?.map((card, at) => [at > 0 && ", ", cardName(card)]) ?? count(deed.count ?? 0);
    if (part !== "seat" && part !== "other") return String(deed[part]);
    const seat = Number(deed[part]);
    return h("b.name", hueOf(seat), isYou(seat) && (index > 1 || parts[0]) ? "you" : name(seat));
  });
}
