// The cards, drawn as SVG on a grid of 100 by 140. A name that the drawings do not know is escaped.

import { h, range } from "../ui/dom.js";
import { COLOURS, coloured, SUITS, spoken, standard } from "./names.js";

const BOX = "0 0 100 140";
const [PAPER, INK, RED, GOLD, NAVY, SKIN] = ["#fdfaf2", "#1c1f26", "#c8202f", "#e3ac34", "#27508f", "#f6d7b4"];
const PURPLE = "#6b3aa0";
/** @type {Record<string, string>} */
const PAINT = { red: "#dc3330", yellow: "#f0b413", green: "#2c9a4b", blue: "#1f6fd0" };

/** Each is 20 across, around the origin. The colours have shapes too, for those who cannot tell them by hue. */
const SHAPES = /** @type {Record<string, string>} */ ({
  hearts: "M0 9.5C-3 5-10 1-10-4C-10-10-2-11 0-5C2-11 10-10 10-4C10 1 3 5 0 9.5Z",
  diamonds: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  spades: "M0-10C3-5 9-2 9 3C9 8 3 8.5 1 4.5Q1.3 8.5 3.5 10H-3.5Q-1.3 8.5-1 4.5C-3 8.5-9 8-9 3C-9-2-3-5 0-10Z",
  clubs: "M-2.8-1.6A4.7 4.7 0 1 1 2.8-1.6A4.7 4.7 0 1 1 1 4Q1.2 8.5 3.5 10H-3.5Q-1.2 8.5-1 4A4.7 4.7 0 1 1-2.8-1.6Z",
  red: "M0-9L10 8H-10Z",
  yellow: "M0-10L3-3.6L10-2.7L4.8 2.1L6.2 9L0 5.6L-6.2 9L-4.8 2.1L-10-2.7L-3-3.6Z",
  green: "M-8-8H8V8H-8Z",
  blue: "M0-10C3-5 7.5-1 7.5 3A7.5 7 0 0 1-7.5 3C-7.5-1-3-5 0-10Z",
});

/** @param {number} x @param {number} y @param {number} scale @param {string} art */
const at = (x, y, scale, art, turn = 0) =>
  `<g transform="translate(${x} ${y}) rotate(${turn}) scale(${scale})">${art}</g>`;
/** @param {string} outline @param {string} fill */
const path = (outline, fill) => `<path d="${outline}" fill="${fill}"/>`;
/** With a copy upside down. @param {string} art */
const twice = (art) => `${art}<g transform="rotate(180 50 70)">${art}</g>`;
/** @param {string} fill */
const face = (fill) => `<rect x="5" y="5" width="90" height="130" rx="6" fill="${fill}"/>`;
/** @param {string} letters @param {number} size @param {string} fill */
const text = (letters, size, fill) =>
  `<text y="${size * 0.35}" font-size="${size}" fill="${fill}" letter-spacing="${-size / 14}">${letters}</text>`;

// The pips of the upper half, which the lower mirrors, and those that stand alone. Column, then row.
const CORNERS = [
  [-1, 32],
  [1, 32],
];
const SIDES = [
  [-1, 70],
  [1, 70],
];
const FOUR = [...CORNERS, [-1, 57], [1, 57]];
/** @type {Record<string, number[][][]>} */
const PIPS = {
  2: [[[0, 32]], []],
  3: [[[0, 32]], [[0, 70]]],
  4: [CORNERS, []],
  5: [CORNERS, [[0, 70]]],
  6: [CORNERS, SIDES],
  7: [CORNERS, [...SIDES, [0, 51]]],
  8: [[...CORNERS, [0, 51]], SIDES],
  9: [FOUR, [[0, 70]]],
  10: [[...FOUR, [0, 44.5]], []],
};

const HEAD = `<ellipse cx="50" cy="42" rx="8" ry="9.5" fill="${SKIN}"/>
  <path d="M46 41h1.5m5 0h1.5" stroke-width="1.8"/><path d="M47.5 46.5q2.5 1.5 5 0" fill="none"/>`;
/** @type {Record<string, (robe: string) => string>} */
const COURTS = {
  J: (robe) =>
    path("M40 36h20l2 14H38z", "#9a5b26") +
    HEAD +
    path("M55 30q6-11 16-9q-3 9-13 12z", GOLD) +
    path("M38 37q-1-11 13-10q12 1 11 10z", robe),
  Q: (robe) => path("M41 33h18q4 10 7 25H34q3-15 7-25z", GOLD) + HEAD + path("M41 35l-2-9l7 4l4-8l4 8l7-4l-2 9z", robe),
  K: () =>
    path("M40 34h20l3 17H37z", "#e6e2d8") +
    HEAD +
    path("M42 44q8 3 16 0q0 11-8 16q-8-5-8-16z", "#e6e2d8") +
    path("M40 35l-3-14l7 6l6-8l6 8l7-6l-3 14z", GOLD),
};

/** @param {string} suit */
const inkOf = (suit) => ("HD".includes(suit) ? RED : INK);

/** @param {string} rank @param {string} suit */
function standardCard(rank, suit) {
  const ink = inkOf(suit);
  const pip = path(SHAPES[SUITS[suit]], ink);
  const corner = twice(at(14, 17, 1, text(rank, rank === "10" ? 22 : 25, ink)) + at(14, 37, 0.68, pip));
  if (rank === "A") return corner + at(50, 70, 2.5, pip);
  if (rank in PIPS) {
    const [mirrored, single] = PIPS[rank].map((pips) =>
      pips.map(([x, y]) => at(50 + x * 14, 70 + (y - 70) * 1.16, 0.95, pip)).join(""),
    );
    return corner + twice(mirrored) + single;
  }
  const [robe, trim] = ink === RED ? [RED, NAVY] : [NAVY, RED];
  const body =
    path("M27 70q0-16 16-18h14q16 2 16 18z", robe) +
    path("M41 52l4 18h10l4-18z", GOLD) +
    path("M46 52l4 14l4-14z", trim);
  return `${corner}<g stroke="${INK}" stroke-width=".7" stroke-linejoin="round" stroke-linecap="round">
    <rect x="26" y="16" width="48" height="108" rx="3" fill="#f5ecd3"/>${twice(body + COURTS[rank](robe))}</g>`;
}

function joker() {
  const bells = [26, 50, 78].map((x) => `<circle cx="${x + 2}" cy="${x === 50 ? 33 : 58}" r="4" fill="${GOLD}"/>`);
  const letters = [..."JOKER"].map((letter, row) => at(13, 14 + row * 14, 1, text(letter, 16, PURPLE)));
  return `${twice(letters.join(""))}<g stroke="${INK}" stroke-width=".8" stroke-linejoin="round">
    ${path("M33 106l9-16h20l9 16l-12-5l-7 10l-7-10z", PURPLE)}<ellipse cx="52" cy="79" rx="14" ry="15" fill="${SKIN}"/>
    ${path("M38 72q1-14-10-14q12-14 25 14z", RED) + path("M66 72q1-14 14-14q-16-14-28 14z", NAVY)}
    ${path("M43 70q1-22 9-37q8 15 9 37z", PURPLE) + path("M37 68h30v5H37z", GOLD) + bells.join("")}
    <path d="M45 79h3m8 0h3M45 85q7 7 14 0" fill="none" stroke-width="1.6" stroke-linecap="round"/></g>`;
}

/** A face's sign, 40 across. @param {string} name @param {string} fill */
function sign(name, fill) {
  const arrow = path("M-12-2v-4q0-6 6-6H7v-6l12 10L7 2v-4z", fill);
  if (name === "reverse" || name === "swap") return at(0, -1, 1.1, arrow, -45) + at(0, 1, 1.1, arrow, 135);
  if (name === "skip") {
    return `<g fill="none" stroke="${fill}" stroke-width="6"><circle r="16"/><path d="M-11 11L11-11"/></g>`;
  }
  if (name === "shuffle") {
    const bend = `<path d="M-18 10C0 10-4-10 10-10" fill="none" stroke="${fill}" stroke-width="5"/>`;
    const half = bend + path("M9-19l11 9l-11 9z", fill);
    return `${half}<g transform="scale(1 -1)">${half}</g>`;
  }
  const letters = { draw2: "+2", "wild-draw4": "+4", wild: "W", blank: "W" }[name] ?? name;
  const underline = "69".includes(name) ? path("M-10 22h20v4h-20z", fill) : "";
  return text(letters, letters.length > 1 ? 40 : 52, fill) + underline;
}

const OVAL = at(50, 70, 1, `<ellipse rx="31" ry="50" fill="${PAPER}"/>`, 24);

/** @param {string} colour @param {string} name */
function colouredCard(colour, name) {
  const ink = colour === "yellow" ? INK : PAPER;
  const corner =
    at(name === "draw2" ? 19 : 17, 19, 0.47, sign(name, ink)) + at(17, 41, 0.62, path(SHAPES[colour], ink));
  const shadow = at(51.5, 71.5, 1, sign(name, INK));
  return face(PAINT[colour]) + OVAL + shadow + at(50, 70, 1, sign(name, PAINT[colour])) + twice(corner);
}

function wheel() {
  const quarters = [
    "-28 0A28 47 0 0 1 0-47",
    "0-47A28 47 0 0 1 28 0",
    "28 0A28 47 0 0 1 0 47",
    "0 47A28 47 0 0 1-28 0",
  ];
  return at(50, 70, 1, quarters.map((arc, index) => path(`M0 0L${arc}Z`, PAINT[COLOURS[index]])).join(""), 24);
}

/** @param {string} name */
function wildCard(name) {
  const plain = name === "wild" || name === "blank";
  const middle = plain ? "" : at(50, 70, 0.85, `<circle r="27" fill="${INK}"/>${sign(name, PAPER)}`);
  return face(INK) + OVAL + (name === "blank" ? "" : wheel()) + middle + twice(at(19, 19, 0.44, sign(name, PAPER)));
}

/** The eight-petalled rose of Selbu's knitting. */
function back() {
  const petals = path("M1-2V-17L11-27V-12ZM-1-2V-17L-11-27V-12Z", PAPER);
  const rose = range(4)
    .map((quarter) => at(0, 0, 1, petals, quarter * 90))
    .join("");
  const stitches = [26, 38, 50, 62, 74].map((x) => at(x, 24, 0.42, path("M0-10L10 0L0 10L-10 0Z", PAPER))).join("");
  const frame = `<rect x="11" y="11" width="78" height="118" rx="3" fill="none" stroke="${PAPER}" stroke-width="1.5"/>`;
  return face("#a92c38") + frame + twice(stitches) + at(50, 70, 1.1, rose);
}

/** @param {string} card */
function unoCard(card) {
  const uno = coloured(card);
  return uno && /^(\d|skip|reverse|draw2)$/.test(uno.face) ? uno : null;
}

/** @param {string} card */
const isUnoWild = (card) => ["wild", "wild-draw4", "shuffle", "swap", "blank"].includes(card);

/** @param {string | null} card */
function drawing(card) {
  if (card === null) return back();
  const [plain, uno] = [standard(card), unoCard(card)];
  if (plain) return standardCard(plain.rank, plain.suit);
  if (card === "joker") return joker();
  if (uno) return colouredCard(uno.colour, uno.face);
  if (isUnoWild(card)) return wildCard(card);
  // At the left edge, which stays in sight in a hand.
  const escaped = card.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const name = text(escaped, Math.min(210 / card.length, 30), INK);
  return twice(card.length > 2 ? at(20, 70, 1, name, -90) : at(22, 22, 1, name));
}

/** All that matters is in the left half, which stays in sight in a row. @param {string | null} card */
function smallDrawing(card) {
  if (card === null) return back();
  const [plain, uno] = [standard(card), unoCard(card)];
  if (plain) {
    const ink = inkOf(plain.suit);
    const pip = path(SHAPES[SUITS[plain.suit]], ink);
    const rank = at(26, 29, 1, text(plain.rank, plain.rank === "10" ? 43 : 52, ink));
    return rank + at(26, 72, 1.8, pip) + at(76, 112, 1.9, pip);
  }
  if (uno) {
    const ink = uno.colour === "yellow" ? INK : PAPER;
    return (
      face(PAINT[uno.colour]) + at(29, 32, 0.95, sign(uno.face, ink)) + at(29, 76, 1.4, path(SHAPES[uno.colour], ink))
    );
  }
  if (isUnoWild(card)) return face(INK) + at(29, 32, 0.85, sign(card, PAPER)) + at(10, 48, 0.7, wheel());
  if (card !== "joker") return drawing(card);
  return face(PURPLE) + at(28, 31, 2, path(SHAPES.yellow, GOLD)) + at(28, 72, 1.4, path(SHAPES.yellow, PAPER));
}

/** @type {Map<string, string>} */
const pictures = new Map();

/** @param {string} key @param {string} box @param {() => string} draw */
function picture(key, box, draw) {
  if (!pictures.has(key)) pictures.set(key, `<svg viewBox="${box}" aria-hidden="true">${draw()}</svg>`);
  return pictures.get(key);
}

/** @param {string | null} card */
const named = (card) => (card === null ? {} : { role: "img", "aria-label": spoken(card), "data-card": card });

/** A card, or for null its back. @param {string | null} card @param {Record<string, Json>} more */
export const cardArt = (card, more = {}) =>
  h("span.card", { ...named(card), ...more, innerHTML: picture(`card ${card}`, BOX, () => drawing(card)) });

/** A card to be read at a small size. @param {string | null} card @param {Record<string, Json>} more */
export const smallCard = (card, more = {}) =>
  h("span.card", { ...named(card), ...more, innerHTML: picture(`small ${card}`, BOX, () => smallDrawing(card)) });

/** The mark of a suit or colour. @param {string} name */
export function mark(name) {
  if (!Object.hasOwn(SHAPES, name)) return null;
  const fill = PAINT[name] ?? (name === "hearts" || name === "diamonds" ? RED : INK);
  return h("span.mark", { innerHTML: picture(name, "-11 -11 22 22", () => path(SHAPES[name], fill)) });
}
