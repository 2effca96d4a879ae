// The parts that the games' layouts are built from.

import { cardArt, smallCard } from "./art.js";
import { sorted, spoken } from "./cards.js";
import { button, h, range } from "./dom.js";

/** The legal moves that name this card. @param {Scene} scene @param {string} card */
const movesWith = (scene, card) =>
  scene.legal.filter((move) => move.split(" ")[1] === card && !move.startsWith("swap"));

/** A click that makes this move, if it is legal. @param {Scene} scene @param {string} move */
export const making = (scene, move) => (scene.legal.includes(move) ? () => scene.play(move) : undefined);

/** @param {Scene} scene @param {string[]} cards @param {boolean} bySuit @returns {Slot[]} */
export function playable(scene, cards, bySuit, movesOf = movesWith) {
  return sorted(cards, bySuit).map((card) => {
    const moves = movesOf(scene, card);
    const picked = moves.length > 0 && scene.draft.choices?.[0] === moves[0];
    return { card, picked, click: moves.length ? () => scene.choose(moves) : undefined };
  });
}

/** A card that can be clicked. @param {Slot} slot @param {number} index */
export function slotButton({ card, click, picked, tag }, index) {
  const more = {
    "aria-label": spoken(card),
    "aria-description": tag,
    "aria-pressed": picked,
    "data-key": `${card} ${index}`,
  };
  return button(cardArt(card, { "data-tag": tag }), click, { class: "slot", ...more });
}

/**
 * A pile with a caption. `cards` are the top few, lowest first, with null for one face down.
 * @param {string} zone @param {(string | null)[]} cards @param {string} caption @param {(() => void)=} click
 */
export function pile(zone, cards, caption, click) {
  const layers = cards.map((card, index) => cardArt(card, { "--depth": cards.length - 1 - index }));
  for (const layer of layers.slice(0, -1)) layer.ariaHidden = "true";
  const content = [h("span.layers", {}, layers), h("span.caption", {}, caption)];
  const more = { class: ["pile", zone.split(" ")[0]], "data-zone": zone, "data-key": zone };
  return click ? button(content, click, more) : h("", more, content);
}

/** So many cards face down, as a pile shows them. @param {number} size */
export const backs = (size) => range(Math.min(size, 1 + Math.ceil(size / 12), 4)).map(() => null);

/** @param {number} size @param {(() => void)=} click */
export const stock = (size, click) => pile("stock", backs(size), `Stock · ${size}`, click);

/** Small cards side by side. @param {string} zone @param {(string | null)[]} cards */
export function spread(zone, cards) {
  const layers = cards.map((card) => h("span", {}, smallCard(card)));
  return h("span.spread", { "data-zone": zone, "--count": cards.length }, layers);
}

/** @param {Child} content @param {string=} tone */
export const chip = (content, tone) => h("span.chip", { class: tone }, content);

/** @param {View} view */
export const directionChip = (view) => chip(view.direction === 1 ? "↻ Clockwise" : "↺ Anticlockwise");

/**
 * A row for each seat, the best first.
 * @param {Scene} scene @param {string[]} header @param {(seat: number) => Child[]} cells
 */
export function seatTable(scene, header, cells) {
  const rows = byPlace(scene.view).map((seat) => {
    const data = cells(seat).map((cell) => h("td", {}, cell));
    return h("tr", { class: seat === scene.view.seat && "own" }, h("th", { scope: "row" }, scene.name(seat)), data);
  });
  const titles = header.map((title) => h("th", { scope: "col" }, title));
  return h("table", {}, h("thead", {}, h("tr", {}, h("td"), titles)), h("tbody", {}, rows));
}

/** @param {View} view */
export const byPlace = (view) => range(view.players).sort((first, second) => view.places[first] - view.places[second]);
