// The table on the screen. It shows views and reports clicks, and knows nothing of the server.

import { mark } from "./art.js";
import { without } from "./cards.js";
import { button, fill, find, h, keepingFocus } from "./dom.js";
import { LAYOUTS } from "./games/index.js";
import { animate, survey } from "./motion.js";
import { playable, slotButton } from "./pieces.js";
import { hueOf, nameplate, opponents } from "./seats.js";
import { plainLabel, SEAT_NAMES } from "./words.js";

export const LOG_LINES = 60;
const CARDS_UNDER = 2;
const MOST_FRESH = 6;

/** @param {Move} step @param {View} before @returns {Change} */
export function changeOf(step, before) {
  const [verb, ...words] = (step.move ?? "").split(" ");
  return { ...step, before, verb, words };
}

export class Screen {
  /** @type {Line[]} */ log = [];
  /** What the last step did, for the seats' bubbles. @type {Line[]} */ said = [];
  /** @type {string[]} */ under = [];
  /** @type {Record<string, Json>} */ draft = {};
  /** Set while it is the person's move. @type {((moves: string[]) => void) | null} */ onMove = null;
  /** Buttons beside the game's own. @type {() => Child} */ tools = () => null;
  /** Lies over the middle of the table. @type {Child} */ panel = null;
  /** A card to point out. @type {string | undefined} */ hinted;
  /** The cards that came into the hand since its owner last played. @type {string[]} */ #fresh = [];
  #frame = 0;

  /** @param {View} view @param {(string | null)[]} bots null for the person */
  constructor(view, bots) {
    this.view = view;
    this.bots = bots;
    this.layout = LAYOUTS[view.game];
    this.felt = h(".felt", { class: view.game, "data-players": view.players });
    // These stay in place, so that a screen reader tells what changes in them.
    this.status = h("p.status", { role: "status" });
    this.logList = h("ol", { role: "log", "aria-label": "What happened", tabIndex: 0 });
    this.parts = { top: h(".top"), own: h(".own-place"), actions: h(".actions"), hand: h(".hand-place") };
    this.controls = h(".controls");
    const { top, own, actions, hand } = this.parts;
    this.dock = h(".dock", { tabIndex: -1 }, h(".bar", {}, own, this.status, actions), hand, this.controls);
    new ResizeObserver(() => this.write([])).observe(this.logList);
    fill(this.felt, top, this.dock);
    fill(find("main"), h(".room", {}, this.felt, h("aside.log", {}, h("h2", {}, "What happened"), this.logList)));
  }

  /** @param {number} seat */
  name = (seat) => (this.bots[seat] === null ? "You" : SEAT_NAMES[seat]);

  /** @returns {Scene} */
  get scene() {
    const { view, under, draft, name } = this;
    /** @param {...string} moves */
    const play = (...moves) => this.onMove?.(moves);
    /** @param {string[]} moves */
    const choose = (moves) => {
      if (moves.length === 1) return play(moves[0]);
      draft.choices = draft.choices?.[0] === moves[0] ? undefined : moves;
      this.draw();
      if (draft.choices) this.parts.actions.querySelector("button")?.focus();
    };
    return { view, legal: this.onMove ? view.legal : [], under, draft, name, play, choose, redraw: () => this.draw() };
  }

  /** @param {string} move */
  label(move) {
    return this.layout.label?.(move, this.scene) ?? plainLabel(move);
  }

  /** Go to the view after a step, with the cards moving. @param {Change} change @param {Line[]} lines */
  show(change, lines) {
    const { top, deals, hand } = this.view;
    const sameDeal = change.view.deals === deals && change.view.top;
    if (!sameDeal) this.under = [];
    else if (top && top !== change.view.top) this.under = [...this.under, top].slice(-CARDS_UNDER);
    if (lines.length) this.said = lines;
    this.write(lines);
    const gained = change.view.deals === deals ? without(change.view.hand, hand) : [];
    if (gained.length || change.view.hand.length !== hand.length)
      this.#fresh = gained.length <= MOST_FRESH ? gained : [];
    const earlier = survey(this.felt);
    this.view = change.view;
    this.draft = {};
    this.draw();
    // By the next frame the table may have been drawn again, with the person's moves marked.
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => animate(this.felt, earlier, change));
  }

  /** Show a card as played while its move waits, or when a new deal has swept it away. @param {Change} change */
  showPlayed({ seat, verb, words: [card] }) {
    const { view } = this;
    if (seat === null || (verb !== "play" && verb !== "discard")) return;
    const hand = seat === view.seat ? without(view.hand, [card]) : view.hand;
    const hand_sizes = view.hand_sizes.with(seat, view.hand_sizes[seat] - 1);
    const pile = view.pile && [card, ...view.pile];
    this.show(changeOf({ seat, move: verb, view: { ...view, top: card, hand, hand_sizes, pile } }, view), []);
  }

  /** @param {Line[]} lines */
  write(lines) {
    this.log = [...this.log, ...lines].slice(-LOG_LINES);
    for (const { seat, text } of lines.slice(-LOG_LINES)) {
      const name = seat !== null && h("b", hueOf(seat), `${this.name(seat)} `);
      this.logList.append(h("li", { class: seat === null && "event" }, name, text));
    }
    while (this.logList.children.length > this.log.length) this.logList.firstChild?.remove();
    this.logList.scrollTop = this.logList.scrollHeight;
  }

  draw() {
    const { scene, layout, view, parts } = this;
    const active = view.over || this.panel ? -1 : this.onMove ? view.seat : view.turn;
    const slots = layout.hand?.(scene) ?? playable(scene, view.hand, layout.bySuit ?? false);
    for (const card of this.#fresh) {
      const slot = slots.findLast((one) => one.card === card && one.tag !== "new");
      if (slot) slot.tag ??= "new";
    }
    const cards = slots.map(slotButton);
    cards[slots.findIndex(({ card }) => card === this.hinted)]?.classList.add("hinted");
    keepingFocus(() => {
      const panel = this.panel && h(".panel-place", {}, this.panel);
      fill(
        parts.top,
        opponents(scene, layout, this.bots, this.said, active),
        h(".centre", {}, layout.centre(scene)),
        panel,
      );
      fill(parts.own, nameplate(scene, layout, view.seat, this.bots[view.seat]));
      fill(parts.actions, this.#actions(scene), this.tools());
      const row = { role: "group", "aria-label": "Hand", "data-zone": "hand", "--count": cards.length };
      fill(parts.hand, layout.front?.(scene, view.seat), cards.length > 0 && h(".hand", row, cards));
    });
    const status = this.#status(scene);
    if (this.status.textContent !== status) this.status.textContent = status;
    this.dock.classList.toggle("active", active === view.seat);
    this.felt.classList.toggle("my-move", this.onMove !== null);
    this.felt.classList.toggle("silent", view.silent === true);
    if (this.onMove && document.activeElement === document.body) this.dock.focus({ preventScroll: true });
  }

  /** @param {Scene} scene */
  #status(scene) {
    if (this.onMove) return this.draft.choices ? "Choose:" : this.layout.ask(scene);
    const { view } = scene;
    return view.over || this.panel || this.bots[view.turn] === null ? "" : `${this.name(view.turn)} to play…`;
  }

  /** @param {Scene} scene */
  #actions(scene) {
    if (this.bots[scene.view.seat] !== null || scene.view.over) return null;
    const byCard = /^(play|pass|face-up) /;
    const aCardWillDo = !this.draft.choices && scene.legal.some((move) => byCard.test(move));
    /** @param {string} move */
    const moveButton = (move) => {
      const sign = mark(move.split(" ").at(-1) ?? "");
      const words = sign ? plainLabel(move.split(" ").at(-1) ?? "") : this.label(move);
      return button([sign, words], () => scene.play(move), {
        class: sign ? "light" : !aCardWillDo && "primary",
        "data-key": move,
      });
    };
    if (this.draft.choices) {
      return [this.draft.choices.map(moveButton), button("Cancel", () => scene.choose(this.draft.choices))];
    }
    if (this.layout.actions) return this.layout.actions(scene);
    return scene.legal.filter((move) => !byCard.test(move)).map(moveButton);
  }
}
