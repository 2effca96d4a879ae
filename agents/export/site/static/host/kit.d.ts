// The export writes kit.js: the kit's own scripts, with the facts of site/facts.py.

// biome-ignore lint/suspicious/noExplicitAny: its shape is the game's
type Json = any;

export const facts: {
  /** The game in `GET games`, and the answer to `GET games/{game}`. */
  entry: Json;
  details: Json;
  simultaneous: boolean;
  /** Each one's bit in the core's requests and answers. */
  slips: Record<string, number>;
  occasions: Record<string, number>;
  /** The bots that are the network, and the tables that it learned at. */
  trained: string[];
  training: Json;
  /** How often each rule-based bot is asked for a hint. */
  tries: Record<string, number>;
  /** For a bot that searches, the one that it improves on. */
  searchesOver: Record<string, string>;
  /** For a review: the numbers of the moves that it leaves out, and its limits. */
  byHandMoves: number[];
  mostChoices: number;
  mostFindings: number;
};

/** As in game.mjs. */
export function load(): Promise<Json>;
/** `table[ASK](Ask.kinds, text, first, second, real)` gives the bytes of the core's answer. */
export const ASK: unique symbol;
export const Ask: Record<string, number>;
/** As in bot.mjs. */
export function untrained(manifest: Json, view: Json, inForce: Json): string[];
