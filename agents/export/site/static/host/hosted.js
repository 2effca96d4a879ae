// A table between two requests: its stored text, its version, and the replies about it. docs/site.md has the format.

import { facts, untrained } from "./kit.js";
import { CONFLICT, GONE, Refusal } from "./refusal.js";
import { blankReview, noteChoice } from "./review.js";
import { blankSession, Session } from "./session.js";
import { PERSON, withoutSearch } from "./table.js";

const [FORMAT, FORMAT_VERSION] = ["kortspill-site-table", 1];

export function checkBot(name) {
  const names = facts.entry.bots.map((bot) => bot.name);
  if (!names.includes(name)) throw new Refusal(`This site has no bot '${name}'. Choose from: ${names.join(", ")}.`);
  return name;
}

export class HostedTable {
  constructor(table, kept) {
    this.table = table;
    this.kept = kept;
    this.session = new Session(table, kept.session);
  }

  static deal(game, { players, rules, seed, opponents = facts.entry.default_bot, watch = null, manners = false }) {
    const isListed = Array.isArray(opponents);
    let table;
    try {
      table = game.deal({ players: isListed ? opponents.length + 1 : players, rules, seed: seed ?? undefined });
    } catch (error) {
      throw new Refusal(error.message);
    }
    const others = isListed ? opponents : Array(table.players - 1).fill(opponents);
    const seats = [watch === null ? null : checkBot(watch), ...others.map(checkBot)];
    const [session, review] = [blankSession(seats, manners), blankReview(game, table)];
    return new HostedTable(table, { version: 0, last: null, session, review });
  }

  static open(game, text) {
    if (text === undefined) throw new Refusal("This browser no longer has that game.", GONE);
    try {
      const { format, format_version: version, save, ...kept } = JSON.parse(text);
      if (format !== FORMAT) throw new Error("It is damaged.");
      if (version > FORMAT_VERSION) throw new Error("A newer release of this site stored it.");
      const table = game.restore(save);
      for (const bot of kept.session.seats.filter(Boolean)) checkBot(bot);
      return new HostedTable(table, kept);
    } catch (error) {
      throw new Refusal(`The game that you left cannot be opened. ${error.message}`, GONE);
    }
  }

  get text() {
    return JSON.stringify({ format: FORMAT, format_version: FORMAT_VERSION, save: this.table.save(), ...this.kept });
  }

  get warnings() {
    const bots = new Set(this.kept.session.seats.filter((bot) => facts.trained.includes(withoutSearch(bot))));
    const view = this.table.view(PERSON);
    const differences = bots.size ? untrained(facts.training, view, view.rules).join(" or ") : "";
    return differences
      ? [...bots].map((bot) => `The bot ${bot} was not trained for ${differences}, and may play worse.`)
      : [];
  }

  update(steps) {
    const { view, prompt, unnoticed, botsToMove } = this.session;
    const next = view.over ? "over" : prompt ? "reaction" : botsToMove ? "bots" : "move";
    return { version: this.kept.version, seats: this.kept.session.seats, steps, view, prompt, unnoticed, next };
  }

  play(moves, slips, most) {
    if (!(moves.length || this.session.botsToMove)) {
      throw new Refusal("The bots have no move to make. The table's 'next' says what it waits for.");
    }
    const [{ view }, at] = [this.session, this.kept.session.acts.length];
    const steps = this.session.play(moves, slips, most);
    if (moves.length) noteChoice(this.kept.review, view, at, moves[0]);
    return steps;
  }

  /** Act on a request for the current version, and answer a repeat of the last one as before. */
  once(asked, act) {
    const [kept, request] = [this.kept, JSON.stringify(asked)];
    if (kept.last?.request === request) return kept.last.reply;
    if (asked.version !== kept.version) {
      const reason = `The table is at version ${kept.version}, not ${asked.version}.`;
      throw new Refusal(`${reason} GET /v1/table shows how it stands.`, CONFLICT);
    }
    const steps = act();
    kept.version += 1;
    kept.last = { request, reply: this.update(steps) };
    return kept.last.reply;
  }
}
