// A table that is played or watched. The page asks for one step at a time and shows each at its own steady pace,
// so the time that a bot takes to think tells nothing.

import { reportRefusal } from "../api.js";
import { loadGame } from "../catalogue.js";
import { resultStage } from "../table/result.js";
import { Screen } from "../table/screen.js";
import { beatsOf, deedsOf, follow, isNewDeal, isTold } from "../table/story.js";
import { button } from "../ui/dom.js";
import { restOfGesture } from "../ui/gestures.js";
import { pace } from "../ui/header.js";
import { notify } from "../ui/notices.js";
import { redirect } from "../ui/route.js";
import { Bell, sleep } from "../ui/waiting.js";
import { hintStage } from "./hint.js";
import { act, look } from "./link.js";
import { startClock, timeLimit, timeReaction } from "./reactions.js";
import { Remote } from "./remote.js";
import { openReview } from "./review.js";
import { deal, savedSession, saveSession } from "./session.js";

/** @typedef {import("../table/story.js").LoggedStep} LoggedStep */
/** @typedef {{path: string, fields: Json}} Request */

/** @type {Record<string, string>} */
const SLIPS = { last_card: "made no call", jump_in: "made no call", word: "spoke" };

/** @param {Move[]} moves @returns {Request} */
const moving = (moves) => ({ path: "table/moves", fields: { moves: moves.map(({ name }) => name) } });

/** @param {AbortSignal} signal */
export async function sitDown(signal) {
  const session = savedSession();
  if (!session) return redirect("games");
  const { update, steps } = await look(session.token, signal);
  const game = await loadGame(update.view.game, signal);
  notify(session.warning);
  session.warning = undefined;
  await new LiveTable(game, session, update, signal).run(steps);
}

class LiveTable {
  /** What the person does, while the table waits for it. Null only makes it look again. @type {Bell<Request | null>} */
  #input = new Bell();
  /** What is on the screen for now, beside the usual. @type {(scene: Scene) => Stage} */
  #moment = () => ({});
  #shownAt = -Infinity;
  /** Whether the next step's card is on the pile already. */
  #isAhead = false;
  #hadChanceToCatch = false;

  /** @param {Game} game @param {Session} session @param {Update} update @param {AbortSignal} signal */
  constructor(game, session, update, signal) {
    this.game = game;
    this.session = session;
    this.update = update;
    this.signal = signal;
    const screen = new Screen(game, session.view ?? update.view, update.seats, signal, session.desk);
    this.screen = screen;
    this.remote = update.seats[update.view.seat] === null ? undefined : new Remote(screen);
    screen.onDraw = () => saveSession(session);
    screen.onChange = () => this.#input.ring(null);
    screen.stage = (scene) => {
      /** @type {Stage} */
      const usual = this.remote
        ? { actions: this.remote.actions }
        : game.moves.size > 1
          ? hintStage(screen, scene, session.token)
          : {};
      const moment = this.#moment(scene);
      return { ...usual, ...moment, popup: [moment.popup, usual.popup] };
    };
  }

  /** Follow the game to its end. @param {LoggedStep[]} steps all so far */
  async run(steps) {
    const { session, signal } = this;
    await this.#catchUp(steps);
    while (this.update.next !== "over") {
      const { path, fields } = await this.#nextRequest();
      const { update, refusal } = await act(path, { version: this.update.version, ...fields }, session.token, signal);
      if (update) await this.#showUpdate(update);
      else if (refusal) notify(refusal);
      else {
        const found = await look(session.token, signal);
        [this.update, this.#isAhead] = [found.update, false];
        notify("This game has also been played in another tab.");
        await this.#catchUp(found.steps);
      }
    }
    await sleep(signal, this.#rest(1));
    const again = () => reportRefusal(deal({ ...session.setup, seed: undefined }, signal));
    this.#showResult({ label: "New game", click: again, isPrimary: true });
  }

  /** @param {(scene: Scene) => Stage} moment */
  #put = (moment = () => ({})) => {
    this.#moment = moment;
    this.screen.draw();
  };

  /** Milliseconds until this share of the pace has passed since the last beat. @param {number} share */
  #rest = (share) => this.#shownAt + pace() * share - performance.now();

  /** @param {number} share */
  #pause = (share) => this.remote?.wait(this.#rest(share)) ?? sleep(this.signal, this.#rest(share));

  /** Put back what had been shown before a reload, and show what came after it. @param {LoggedStep[]} steps */
  async #catchUp(steps) {
    const { game, screen, session } = this;
    const dealsMissed = deedsOf(game, steps.slice(session.shown), []).filter(isNewDeal).length;
    if (dealsMissed > 1) Object.assign(session, { shown: steps.length, view: this.update.view });
    const [seen, missed] = [steps.slice(0, session.shown), steps.slice(session.shown)];
    const lastTold = Math.max(
      seen.findLastIndex((step) => deedsOf(game, [step], []).some(isTold)),
      0,
    );
    const earlier = deedsOf(game, seen.slice(0, lastTold), []);
    const latest = deedsOf(game, seen.slice(lastTold), earlier);
    Object.assign(screen, { log: [...earlier, ...latest], latest });
    // A watched table is a step ahead of the screen, and that step still waits for Next move.
    const isHeld = session.desk.switches.isPaused && dealsMissed === 0;
    if (isHeld) screen.draw();
    if (missed.length > 0) await this.#showSteps(missed, this.update.view, !isHeld);
    this.#settle();
  }

  /** @param {Update} update */
  async #showUpdate(update) {
    const { steps } = update;
    this.update = update;
    // The moves that lay a contract by hand are shown as one.
    for (let start = 0, end = 1; end <= steps.length; end++) {
      const { seat, move, view } = steps[end - 1];
      if (end < steps.length && this.screen.typed(move ?? "").chains) continue;
      await this.#showSteps(steps.slice(start, end), view, seat === view.seat && !this.remote);
      start = end;
    }
    this.#settle();
  }

  /** A view also changes without a step, as when an offer is declined. */
  #settle() {
    this.session.view = this.update.view;
    if (!this.#isAhead) this.screen.view = this.update.view;
    this.screen.draw();
  }

  /** @param {LoggedStep[]} steps @param {View} view after them @param {boolean} isAtOnce */
  async #showSteps(steps, view, isAtOnce) {
    const { game, screen, session } = this;
    const deeds = deedsOf(game, steps, screen.log);
    let waits = !isAtOnce && !this.#isAhead;
    for (const beat of beatsOf(game.layout, deeds, session.view ?? view, view)) {
      if (waits && beat.deeds.some(isTold)) await this.#pause(1);
      screen.show(beat, beat.deeds.slice(Number(this.#isAhead)));
      if (beat.deeds.some(isTold)) this.#shownAt = performance.now();
      [waits, this.#isAhead] = [!beat.endsDeal, false];
      if (beat.endsDeal) await this.#interlude();
    }
    Object.assign(session, { shown: session.shown + steps.length, view });
    saveSession(session);
  }

  async #interlude() {
    const next = new Bell();
    if (!this.remote) await this.#pause(0.8);
    this.#showResult({ label: "Next deal", click: () => next.ring(true), isPrimary: true });
    await (this.remote?.wait(pace() * 4) ?? next.wait(this.signal));
    notify();
    this.#moment = () => ({});
  }

  /** @param {Action} onward */
  #showResult(onward) {
    const { game, remote, screen } = this;
    const review = !remote &&
      game.reviews && { label: "Review my moves", click: () => reportRefusal(openReview(this.session, this.signal)) };
    this.#put((scene) => ({
      ...resultStage(game.layout, scene),
      actions: remote && !scene.view.over ? remote.actions : [review, false, onward],
    }));
    if (!remote) screen.focus(".actions .primary");
  }

  /** @returns {Promise<Request>} */
  async #nextRequest() {
    const { next, prompt, view, unnoticed } = this.update;
    this.#hadChanceToCatch &&= unnoticed.length > 0;
    if (prompt) return { path: "table/reaction", fields: { seconds: await this.#react(prompt) } };
    if (next === "bots") return (await this.#chanceToCatch()) ?? moving([]);
    const legal = view.legal.map(this.screen.typed);
    if (!this.game.layout.calls?.offer || !legal.some(({ declines }) => declines)) return this.#decide();
    const isTaken = (await this.#time("offer")) !== null;
    return moving(legal.filter(({ declines }) => !declines === isTaken));
  }

  /** @returns {Promise<Request>} */
  async #decide() {
    const { screen, game, signal } = this;
    screen.onMove = (moves) => this.#input.ring(moving(moves));
    this.#moment = this.#catchStage;
    let request;
    while (!request) {
      const automatic = game.layout.automatic?.(screen.scene);
      const wait = automatic ? this.#rest(automatic.pause) : Infinity;
      if (wait > 0) screen.draw();
      request = await this.#input.wait(signal, wait);
      if (request) {
        // A notice stays until the person has acted, so that there is time to read it.
        notify();
        this.#hadChanceToCatch = true;
      } else if (automatic && request === undefined) request = moving([automatic.move]);
    }
    screen.onMove = undefined;
    this.#put();
    return request;
  }

  /** @param {Scene} scene @returns {Stage} */
  #catchStage = ({ name }) => ({
    popup: this.update.unnoticed.slice(0, 1).map(({ seat, slip }) => {
      const click = () => this.#input.ring({ path: "table/catch", fields: { seat } });
      return button(`${name(seat)} ${SLIPS[slip] ?? "slipped"}. Catch!`, click, { class: "catch", "data-key": "c" });
    }),
  });

  /** A bot that has slipped waits once before it moves again. */
  async #chanceToCatch() {
    if (this.update.unnoticed.length === 0 || this.#hadChanceToCatch) return undefined;
    this.#hadChanceToCatch = true;
    this.#put(this.#catchStage);
    const request = await this.#input.wait(this.signal, timeLimit());
    this.#put();
    return request;
  }

  /** @param {Prompt} prompt */
  async #react({ kind, seat, move }) {
    const { screen, session, game } = this;
    const { view, version } = this.update;
    const isResumed = session.clock?.version === version;
    const { kind: verb, card, colour, suit } = screen.typed(move ?? "");
    // The move waits for the reaction, but its card is what the person reacts to.
    if (seat !== null && verb === "play" && card && !this.#isAhead) {
      if (seat !== view.seat && !isResumed) await this.#pause(1);
      const deed = {
        kind: verb,
        seat,
        cards: [card],
        count: 1,
        colour,
        suit,
        says: "",
        leaves: "hand",
        enters: "pile",
      };
      screen.show({ deeds: [], view: follow(game.layout, view, [deed], view) }, [deed]);
      this.#isAhead = true;
    }
    // A sign comes out of the blue, and no race starts under a finger that is still busy with the move.
    const surprise = seat === null ? pace() * (0.4 + Math.random()) : 0;
    if (kind === "race" && !isResumed) await sleep(this.signal, Math.max(surprise, restOfGesture()));
    return this.#time(kind);
  }

  /** @param {"race" | "call" | "offer"} kind */
  async #time(kind) {
    const { session, screen, update } = this;
    if (session.clock?.version !== update.version) session.clock = await startClock(update.version, this.signal);
    const seconds = await timeReaction(screen, this.#put, kind, session.clock);
    this.#put();
    return seconds;
  }
}
