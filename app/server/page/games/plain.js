// A game that has no layout of its own: the view's fields by name, and a button for each legal move.

import { button, h } from "../dom.js";
import { ruleName } from "../options.js";
import { chip } from "../pieces.js";
import { capital } from "../words.js";

/** It is empty if there is nothing to say. @param {Json} value @returns {string} */
function words(value) {
  if (value === null || typeof value === "boolean") return value ? "yes" : "";
  if (Array.isArray(value)) return value.map(words).join(" ");
  if (typeof value !== "object") return String(value);
  const entries = Object.entries(value).map(([name, one]) => `${name}: ${words(one)}`);
  return entries.join(", ");
}

/** @param {string} name @param {string} text */
const fact = (name, text) => text !== "" && chip([`${ruleName(name)}: `, h("b", {}, text)]);

/** @param {GameEntry} game @returns {Layout} */
export function plain({ fields }) {
  /** @param {Scene} scene */
  const centre = ({ view, name: seatName }) => {
    const facts = fields
      .filter(({ by_seat }) => !by_seat)
      .map(({ name, kind }) => fact(name, (kind === "seat" && seatName(view[name])) || words(view[name])));
    return h(".chips", {}, facts);
  };
  return {
    blurb: "",
    emblem: [null, null, null],
    centre,
    badges: (view, seat) => fields.map(({ name, by_seat }) => by_seat && fact(name, words(view[name][seat]))),
    actions: ({ legal, play }) => legal.map((move) => button(capital(move), () => play(move), { class: "primary" })),
    ask: () => "Your move.",
    label: capital,
  };
}
