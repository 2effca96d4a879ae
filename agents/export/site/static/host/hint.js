// What a bot would do in the person's seat. The table is a copy that is not stored again, so a hint changes no game.

import { ASK, Ask, facts } from "./kit.js";
import { Refusal } from "./refusal.js";
import { MOVES } from "./table.js";

/** For a move's name, how likely it is in the network's policy. This overwrites the table. */
function policy(table, view) {
  const odds = new Float64Array(table[ASK](Ask.weigh, JSON.stringify([view])).slice().buffer);
  return (move) => odds[MOVES.get(move).number];
}

export function hint({ table, session: { view } }, bot) {
  if (view.legal.length === 0) {
    throw new Refusal(`The view has no legal move: ${view.over ? "the game is over" : "it is not this seat's move"}.`);
  }
  const tries = Array.from({ length: facts.tries[bot] ?? 1 }, () => table.botMove(bot));
  const timesMade = (move) => tries.filter((one) => one === move).length;
  const oddsOf = facts.trained.includes(bot) ? policy(table, view) : timesMade;
  const odds = view.legal.map((move) => [move, oddsOf(move)]).sort((first, second) => second[1] - first[1]);
  const total = odds.reduce((sum, [, one]) => sum + one, 0);
  const probabilities = Object.fromEntries(odds.map(([move, one]) => [move, one / total]));
  return { game: view.game, bot, move: tries[0], probabilities };
}
