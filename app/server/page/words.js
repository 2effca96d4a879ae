// Seats, counts and moves in words.

import { short } from "./cards.js";

export const SEAT_NAMES = ["Otter", "Fox", "Elk", "Owl", "Lynx", "Hare", "Seal", "Wolf", "Bear", "Puffin"];

/** @param {number} number @param {string} noun */
export const count = (number, noun = "card") => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string[]} parts */
export const listed = (parts) => new Intl.ListFormat("en-GB").format(parts);

/** @param {number} number */
export const ordinal = (number) => `${number}${["th", "st", "nd", "rd"][number] ?? "th"}`;

/** What a button for this move says, unless the game has better words. @param {string} move */
export function plainLabel(move) {
  const [verb, ...rest] = move.split(" ");
  return [capital(verb.replace("-", " ")), ...rest.map(short)].join(" ");
}

/** @param {number | null} seat @param {string} text @returns {Line} */
export const line = (seat, text) => ({ seat, text });

/** The server's sentences, with our names for seats and cards. @param {Step} step @returns {Line[]} */
export function linesOf({ told, events, view }) {
  return told.map((sentence) => {
    const text = events
      .reduce((sofar, { cards = [] }) => sofar.replace(cards.join(" "), cards.join(", ")), sentence)
      .replace(/\bSeat (\d)/g, (_, seat) => SEAT_NAMES[seat])
      .replace(/\w*[\d-][\w-]*|\b[JQKA][CDHS]\b/g, short);
    const [, subject, deed] = /^(\w+) (.*)\.$/.exec(text) ?? [];
    const seat = subject === "You" ? view.seat : SEAT_NAMES.indexOf(subject);
    return seat < 0 ? line(null, text) : line(seat, deed);
  });
}
