// A kit's table, with the requests of the core that a person's seat needs.

import { ASK, Ask, facts } from "./kit.js";

export const PERSON = 0;

const decoder = new TextDecoder();
const NO_REACTION = -1;

/** The typed moves by name, each with its number. @type {Map<string, any>} */
export const MOVES = new Map(facts.details.moves.map((move, number) => [move.name, { ...move, number }]));

/** The bot itself, or the one that it searches over. */
export const withoutSearch = (bot) => facts.searchesOver[bot] ?? bot;

const ask = (table, request, seat, given = 0, seconds = 0) =>
  JSON.parse(decoder.decode(table[ASK](request, "", seat, given, seconds)));
const namesIn = (bits, all) => Object.keys(all).filter((name) => all[name] & bits);

/** Each event's number among the game's kinds. */
export const kindsOf = (table, since) => ask(table, Ask.kinds, PERSON, since);

/** What the actor's move asks of the person: a race, a call, both or neither. */
export const occasionsOf = (table, move) =>
  namesIn(ask(table, Ask.trials, PERSON, MOVES.get(move).number), facts.occasions);

export const unnoticedAt = (table) =>
  Array.from({ length: table.players }, (_, seat) =>
    namesIn(ask(table, Ask.unnoticed, seat), facts.slips).map((slip) => ({ seat, slip })),
  ).flat();

/** All that changes a game. Their arguments are JSON, so that they can be stored and done again. */
export const ACTS = {
  play: (table, move) => table.play(move),
  catch: (table, seat) => table[ASK](Ask.catch, "", seat),
  /** `seconds` is "never", or null where there was no race. */
  report(table, slips, seconds) {
    const bits = slips.reduce((sum, slip) => sum | facts.slips[slip], 0);
    table[ASK](Ask.report, "", PERSON, bits, seconds === "never" ? Infinity : (seconds ?? NO_REACTION));
  },
};
