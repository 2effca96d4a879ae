// The games that the back end offers.

import { insist } from "./api.js";
import { LAYOUTS } from "./games/index.js";
import { plain } from "./games/plain.js";

/** @type {Listing[] | undefined} */
let listings;
/** @type {Map<string, Game>} */
const games = new Map();

/** @param {AbortSignal} signal @returns {Promise<Listing[]>} */
export async function listGames(signal) {
  /** @param {Listing} entry */
  const withLayout = (entry) => ({ ...entry, layout: LAYOUTS.get(entry.name) ?? plain(entry) });
  listings ??= (await insist("games", { signal })).map(withLayout);
  return listings ?? [];
}

/** A game with its guide, typed moves and kinds of event. @param {string} name @param {AbortSignal} signal */
export async function loadGame(name, signal) {
  if (!games.has(name)) {
    const listing = (await listGames(signal)).find((one) => one.name === name);
    const { guide, moves, events } = await insist(`games/${encodeURIComponent(name)}`, { signal });
    const byName = new Map(moves.map((/** @type {Move} */ move) => [move.name, move]));
    games.set(name, /** @type {Game} */ ({ ...listing, guide, events, moves: byName }));
  }
  return /** @type {Game} */ (games.get(name));
}
