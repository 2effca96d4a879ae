// One game as it unfolds for the person's seat. This only orders the core's requests as envs/hosting/session.py orders
// the rules' calls, and a test holds the two to the same answers. After an error it is dropped, so it undoes nothing.

import { facts } from "./kit.js";
import { Refusal } from "./refusal.js";
import { ACTS, kindsOf, MOVES, occasionsOf, PERSON, unnoticedAt, withoutSearch } from "./table.js";

/** What a session keeps beside its table, as JSON. `seats` has each one's bot, and null for the person. */
export const blankSession = (seats, manners) => ({
  seats,
  manners: manners && seats[PERSON] === null,
  /** The move that waits for the person to react. */
  held: null,
  /** The person's choice, in a turn where all choose at once. */
  ownMove: null,
  /** The start and then each step, as its seat, its move and the number of events so far. */
  marks: [[null, null, 0]],
  /** All that was done to the table since the deal. */
  acts: [],
});

export class Session {
  #table;
  #kept;
  #seen;
  #steps = [];

  constructor(table, kept) {
    this.#table = table;
    this.#kept = kept;
  }

  get view() {
    const { seats, held } = this.#kept;
    return seats[PERSON] === null && !held ? this.#plainView : { ...this.#plainView, legal: [] };
  }

  get prompt() {
    const { held } = this.#kept;
    if (!held) return null;
    const [seat, move] = facts.simultaneous ? [null, null] : [this.#table.actor, held.move];
    return { kind: held.occasions[0], seat, move };
  }

  get unnoticed() {
    return this.#kept.held ? [] : unnoticedAt(this.#table);
  }

  get botsToMove() {
    return !(this.#table.over || this.#kept.held || this.#kept.seats[this.#table.actor] === null);
  }

  log() {
    const { marks } = this.#kept;
    const [events, kinds] = [this.#table.events(PERSON), kindsOf(this.#table, 0)];
    return marks.slice(1).map(([seat, move, stop], index) => {
      const [, , start] = marks[index];
      return { seat, move, events: events.slice(start, stop), kinds: kinds.slice(start, stop) };
    });
  }

  begin(most) {
    if (this.#kept.seats[PERSON] === null) this.#do("report", [], null);
    this.#tell(null, null);
    return this.#letBotsPlay(most);
  }

  play(moves, slips, most) {
    if (!moves.slice(0, -1).every((name) => MOVES.get(name)?.chains)) {
      throw new Refusal("Only a melding move can be followed by another. Send the rest one by one.");
    }
    const { deals } = this.view;
    for (const move of moves) {
      const { held } = this.#kept;
      if (this.view.deals !== deals || this.#table.over) {
        throw new Refusal("There is no move left to make: the deal is over.");
      }
      if (held) throw new Refusal(`The table waits for your reaction to a ${held.occasions[0]}.`);
      if (this.botsToMove) throw new Refusal("It is not your move.");
      if (!this.view.legal.includes(move)) throw illegal(move, this.view.legal);
      this.#do("report", slips, null);
      this.#propose(move, slips);
    }
    return this.#letBotsPlay(most);
  }

  react(seconds, most) {
    const { held } = this.#kept;
    if (!held) throw new Refusal("There is no race or call to react to.");
    if (held.occasions.shift() === "race") held.seconds = seconds ?? "never";
    else if (seconds === null) held.slips = [...held.slips, "last_card"];
    if (held.occasions.length === 0) {
      this.#kept.held = null;
      this.#do("report", held.slips, held.seconds);
      this.#make(held.move);
    }
    return this.#letBotsPlay(most);
  }

  catch(seat, most) {
    if (!this.unnoticed.some((slip) => slip.seat === seat)) {
      throw new Refusal("That seat has no slip that can be caught now.");
    }
    this.#do("catch", seat);
    this.#tell(PERSON, null);
    return this.#letBotsPlay(most);
  }

  get #plainView() {
    this.#seen ??= this.#table.view(PERSON);
    return this.#seen;
  }

  #do(act, ...given) {
    ACTS[act](this.#table, ...given);
    this.#kept.acts.push([act, ...given]);
    this.#seen = undefined;
  }

  #letBotsPlay(most) {
    const table = this.#table;
    while (this.botsToMove && this.#steps.length < most) this.#propose(table.botMove(this.#kept.seats[table.actor]));
    return this.#steps.splice(0);
  }

  /** Make the move, unless the person must react first. */
  #propose(move, slips = []) {
    const occasions = this.#kept.manners ? occasionsOf(this.#table, move) : [];
    if (occasions.length) this.#kept.held = { move, occasions, slips, seconds: null };
    else this.#make(move);
  }

  #make(move) {
    const [kept, mover, before] = [this.#kept, this.#table.actor, this.#plainView];
    this.#do("play", move);
    if (!facts.simultaneous) return this.#tell(mover, move);
    if (mover === PERSON) kept.ownMove = move;
    const { over, deals, turns } = this.#plainView;
    if (over || deals !== before.deals || turns !== before.turns) {
      this.#tell(kept.ownMove ? PERSON : null, kept.ownMove);
      kept.ownMove = null;
    }
  }

  #tell(seat, move) {
    const taken = this.#settleOffers();
    const [, , since] = this.#kept.marks.at(-1);
    const events = this.#table.events(PERSON, since);
    this.#kept.marks.push([seat, move, since + events.length]);
    this.#steps.push({ seat, move, view: this.view, events, kinds: kindsOf(this.#table, since) });
    if (taken) this.#propose(taken);
  }

  /** Let bots decline their offers, and return the move of the first that does not. */
  #settleOffers() {
    const table = this.#table;
    while (this.botsToMove && table.actor !== this.#plainView.turn) {
      // A pause to think would give the offer away.
      const move = table.botMove(withoutSearch(this.#kept.seats[table.actor]));
      if (!MOVES.get(move).declines) return move;
      this.#do("play", move);
    }
    return null;
  }
}

function illegal(move, legal) {
  const shown = (name) => (MOVES.has(name) ? `'${name}' (${MOVES.get(name).number})` : `'${name}'`);
  return new Refusal(`The move ${shown(move)} is not legal. Legal moves: ${legal.map(shown).join(", ")}.`);
}
