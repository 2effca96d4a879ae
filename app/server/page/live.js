// A hosted table, played or watched. The page asks for one step at a time and shows each at its own steady pace,
// so the time that a bot takes to think tells nothing.

import { Refusal, request } from "./api.js";
import { button } from "./dom.js";
import { hideHint, showHint } from "./hint.js";
import { firstChoice } from "./lobby.js";
import { preferences, tab } from "./memory.js";
import { notify } from "./notices.js";
import { interludePanel, resultPanel, showPanel, timeReaction } from "./panels.js";
import { changeOf, Screen } from "./screen.js";
import { pace, sleep, until } from "./waiting.js";
import { line, linesOf } from "./words.js";

const RETRY_MS = 2000;
const [CONFLICT, REFUSED_MOVE] = [409, 422];

/** Milliseconds that the person gets to react. */
const timeLimit = () => Math.max(3000, pace() * 3);

/** Why a move was refused, without the names of moves, which are for programs. @param {Refusal} error */
const reasonOf = ({ message }) =>
  message
    .replace(/^The move .*? is not legal\./, "")
    .replace(/Legal moves: .*/, "")
    .trim() || "That cannot be played.";

export class LiveTable {
  #shownAt = 0;
  #paused = false;
  #wake = () => {};

  /** @param {GameEntry} game @param {string} token @param {Update} update @param {AbortSignal} signal */
  constructor(game, token, update, signal) {
    this.game = game;
    this.token = token;
    this.update = update;
    this.signal = signal;
    this.watching = update.seats[update.view.seat] !== null;
    this.screen = new Screen(update.steps[0]?.view ?? update.view, update.seats);
    // The view that the last step left. The screen may be ahead of it, with a card whose move waits.
    this.settled = this.screen.view;
    this.screen.write(tab.get("log") ?? []);
    this.screen.tools = () =>
      this.screen.view.over ? null : this.watching ? this.#pauseButtons() : this.#hintButton();
  }

  /** Follow the game to its end. @param {Child} buttons for the result */
  async run(buttons) {
    for (;;) {
      for (const step of this.update.steps) await this.#show(step);
      const { next, prompt, view } = this.update;
      this.settled = this.screen.view = view;
      if (this.update.steps.length === 0) this.screen.draw();
      if (next === "over") break;
      if (prompt) await this.#send("table/reaction", { seconds: await this.#react(prompt) });
      else await this.#send("table/moves", { moves: next === "move" ? await this.#decide() : [] });
    }
    await sleep(this.signal, pace());
    showPanel(this.screen, resultPanel(this.screen, buttons));
  }

  /** Sending a request again is safe, as the server plays it once. @param {string} path @param {Json} fields */
  async #send(path, fields) {
    const { token, signal } = this;
    const body = { version: this.update.version, steps: 1, ...fields };
    // A notice stays while the bots play, so that there is time to read it.
    for (let isStale = fields.moves?.length > 0; ; isStale = true) {
      try {
        this.update = await request(path, { body, token, signal });
        return isStale ? notify() : undefined;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.status === 0) {
          notify(`${error.message} Trying again…`);
          await sleep(signal, RETRY_MS);
        } else if (error.status === REFUSED_MOVE && fields.moves?.length) {
          this.update = { ...this.update, steps: [] };
          return notify(reasonOf(error));
        } else if (error.status === CONFLICT) {
          this.update = await request("table", { token, signal });
          return notify("This table was also played in another tab.");
        } else throw error;
      }
    }
  }

  /** @param {number} share of the pace that must have passed since the last step */
  async #pause(share) {
    await sleep(this.signal, this.#shownAt + pace() * share - performance.now());
    if (this.#paused) {
      await until(this.signal, (resolve) => {
        this.#wake = () => resolve(null);
      });
    }
  }

  /** @param {Step} step */
  async #show(step) {
    const { screen, settled } = this;
    const change = changeOf(step, settled);
    const lines = linesOf(step);
    const own = step.seat === settled.seat && !this.watching;
    if (!own && lines.length && step.view !== settled) await this.#pause(1);
    if (step.view.deals > settled.deals && !step.view.over) await this.#interlude(change, lines);
    else screen.show(change, lines);
    this.settled = step.view;
    if (lines.length || step.move === null) this.#shownAt = performance.now();
    tab.set("log", screen.log);
  }

  /** @param {Change} change @param {Line[]} lines */
  async #interlude(change, lines) {
    const { screen, signal } = this;
    const dealt = lines.findLastIndex(({ text }) => /^deals?$/.test(text));
    screen.said = lines.slice(0, dealt);
    screen.write(screen.said);
    screen.showPlayed(change);
    await sleep(signal, pace());
    const told = screen.said.map(({ seat, text }) => (seat === null ? text : `${screen.name(seat)} ${text}.`));
    // The panel has a table of the points.
    const note = told
      .filter((sentence) => !/ points?\.$/.test(sentence))
      .slice(-2)
      .join(" ");
    await until(signal, (resolve) => {
      showPanel(
        screen,
        interludePanel(screen, change.view, note, () => resolve(null)),
      );
      if (this.watching && !this.#paused) setTimeout(resolve, pace() * 4);
    });
    screen.panel = null;
    screen.show(change, lines.slice(dealt));
  }

  /** @param {Prompt} prompt */
  async #react({ kind, seat, move }) {
    const { screen, settled } = this;
    if (seat !== settled.seat && move?.startsWith("play")) await this.#pause(1);
    screen.showPlayed(changeOf({ seat, move, view: settled }, settled));
    // A sign comes out of the blue, and not on the person's own click.
    if (seat === null) await sleep(this.signal, pace() * (0.4 + Math.random()));
    const seconds = await timeReaction(screen, this.signal, kind, timeLimit());
    if (kind === "race") {
      screen.write([line(settled.seat, seconds === null ? "do not react" : `react in ${seconds.toFixed(2)} s`)]);
      // The rest of a hasty tap must not land on a card.
      await sleep(this.signal, pace() / 2);
    }
    return seconds;
  }

  /** @returns {Promise<string[]>} */
  async #decide() {
    const { screen, signal, settled: view } = this;
    if (screen.layout.calls?.offer && view.legal.includes("decline")) {
      const seconds = await timeReaction(screen, signal, "offer", timeLimit());
      return view.legal.filter((move) => (move === "decline") === (seconds === null));
    }
    const automatic = screen.layout.automatic?.({ ...screen.scene, legal: view.legal });
    if (automatic) {
      await this.#pause(view.phase === "more" ? 0 : 1);
      return [automatic];
    }
    return until(signal, (resolve) => {
      screen.onMove = (moves) => {
        screen.onMove = null;
        screen.felt.classList.remove("my-move");
        hideHint(screen);
        resolve(moves);
      };
      screen.draw();
    });
  }

  #hintButton() {
    const wanted = this.screen.onMove && this.screen.view.legal.length > 1 && !this.screen.draft.choices;
    return wanted && button("Hint", () => this.#hint(preferences.get(`adviser.${this.game.name}`)), { id: "hint" });
  }

  /** @param {string | null} wanted */
  async #hint(wanted) {
    const { screen, token, signal, game, update } = this;
    const bots = game.bots.map(({ name }) => name);
    const bot = wanted && bots.includes(wanted) ? wanted : firstChoice(game);
    if (wanted) preferences.set(`adviser.${game.name}`, bot);
    try {
      const advice = await request(`table/hint?${new URLSearchParams({ bot })}`, { token, signal });
      if (this.update === update && screen.onMove) showHint(screen, advice, bots, (other) => this.#hint(other));
    } catch (error) {
      if (error instanceof Refusal) notify(error.message);
    }
  }

  #pauseButtons() {
    const toggle = () => {
      this.#paused = !this.#paused;
      if (!this.#paused) this.#wake();
      this.screen.draw();
    };
    return [
      button(this.#paused ? "Resume" : "Pause", toggle, { "data-key": "pause" }),
      this.#paused && button("Next move", () => this.#wake()),
    ];
  }
}
