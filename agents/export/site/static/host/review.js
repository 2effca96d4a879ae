// After a deal: the moves where master would have gained most over the person's. The game is played again up to each.

import { facts } from "./kit.js";
import { Refusal } from "./refusal.js";
import { ACTS, MOVES, PERSON } from "./table.js";

/** What a review keeps, as JSON. Each choice is its deal, how many acts came before it, and its move. */
export const blankReview = (game, table) => ({ start: table.save(), gameVersion: game.about.version, choices: [] });

/** Bots leave the moves by hand to people, and judge none. */
export function noteChoice({ choices }, view, at, move) {
  if (view.legal.length > 1 && !facts.byHandMoves.includes(MOVES.get(move).number))
    choices.push([view.deals, at, move]);
}

export function review(game, { kept, session: { view: now } }) {
  if (!facts.entry.reviews) throw new Refusal(`${facts.entry.title} has no reviews.`);
  if (!(now.over || now.deals)) throw new Refusal("No deal has been finished yet, so there is nothing to review.");
  const { start, gameVersion, choices } = kept.review;
  const finished = now.over ? choices.at(-1)?.[0] : now.deals - 1;
  // Under other rules, the same moves would lead elsewhere.
  const own = gameVersion === game.about.version ? choices.filter(([deal]) => deal === finished) : [];
  const [table, findings] = [game.restore(start), []];
  // Any move tells the unit, also where the person had no choice.
  const { unit } = table.appraise(table.view(table.actor).legal[0]);
  let done = 0;
  for (const [, at, move] of own.slice(-facts.mostChoices)) {
    for (const [act, ...given] of kept.session.acts.slice(done, at)) ACTS[act](table, ...given);
    done = at;
    // A save leaves out the person's time in the last race, which master would take for their time in the next.
    const { better, gain } = game.restore(table.save()).appraise(move);
    if (gain > 0) findings.push({ view: table.view(PERSON), move, better, gain });
  }
  findings.sort((first, second) => second.gain - first.gain);
  return { unit, moves: findings.slice(0, facts.mostFindings) };
}
