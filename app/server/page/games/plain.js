// A game that has no layout of its own: the view's fields by name, and a button for each legal move.

import { ruleName } from "../lobby/options.js";
import { chip, offer, playing } from "../table/pieces.js";
import { capital } from "../table/words.js";
import { h } from "../ui/dom.js";

/** It is empty if there is nothing to say. @param {Json} value @returns {string} */
function words(value) {
  if (value === null || typeof value === "boolean") return value ? "yes" : "";
  if (Array.isArray(value)) return value.map(words).join(" ");
  if (typeof value !== "object") return String(value);
  const entries = Object.entries(value).map(([name, one]) => `${name}: ${words(one)}`);
  return entries.join(", ");
}

/** @param {string} name @param {string} text */
const fact = (name, text) => text !== "" && chip(h("span", {}, `${ruleName(name)}: `, h("b", {}, text)));

/** @param {Scene} scene @param {Held} held */
function slot(scene, { card }) {
  const moves = scene.legal.filter((move) => move.card === card);
  return playing(scene, {
    title: "Which move?",
    options: moves.map((move) => ({ label: scene.label(move), moves: [move] })),
  });
}

/** @param {Pick<Listing, "fields">} game @returns {Layout} */
export function plain({ fields }) {
  /** @param {Scene} scene @param {number=} seat */
  const facts = ({ view, name: seatName }, seat) => {
    const chips = fields
      .filter(({ by_seat }) => by_seat === (seat !== undefined))
      .map(({ name, kind }) => {
        const value = seat === undefined ? view[name] : view[name][seat];
        return fact(name, (kind === "seat" && seatName(value)) || words(value));
      });
    return h(".chips", {}, chips);
  };
  return {
    blurb: "",
    emblem: [null, null, null],
    family: "plain",
    centre: (scene) => facts(scene),
    front: facts,
    slot,
    actions: (scene) => scene.legal.map((move) => offer(scene, move, "")),
    ask: () => "Your move.",
    label: ({ name }) => capital(name),
  };
}
