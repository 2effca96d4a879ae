// The table on the screen. It shows beats and reports moves, and knows nothing of the back end.

import { rulesPanel } from "../lobby/rules.js";
import { showDialog } from "../ui/dialog.js";
import { button, find, h, render } from "../ui/dom.js";
import { showHeader } from "../ui/header.js";
import { here, onRoute, openPanel } from "../ui/route.js";
import { sortButton, sortPopup, updateHand } from "./arranging.js";
import { actionBar, choicesPopup } from "./controls.js";
import { roomInFans, shrinkToFit } from "./fitting.js";
import { handOf } from "./hand.js";
import { logList } from "./log.js";
import { prepareFlights } from "./motion.js";
import { nameplate, opponents, seatPanel } from "./seats.js";
import { isNewDeal, isTold } from "./story.js";
import { hueOf, plainLabel, SEAT_NAMES, YOU } from "./words.js";

/** @returns {Desk} */
export const emptyDesk = () => ({ hand: [], draft: {}, switches: {} });

/** @param {Move[]} moves @param {string} kind @param {Partial<Move>} fields */
const firstOf = (moves, kind, fields = {}) =>
  moves.find((move) => Object.entries({ kind, ...fields }).every(([key, one]) => Reflect.get(move, key) === one));

export class Screen {
  /** All that has happened. @type {Deed[]} */ log = [];
  /** The last beat that had something to tell. @type {Deed[]} */ latest = [];
  /** Set while it is the person's move. @type {((moves: Move[]) => void) | undefined} */ onMove;
  /** Hears that the person has changed something on the desk. */ onChange = () => {};
  onDraw = () => {};
  /** @type {(scene: Scene) => Stage} */ stage = () => ({});

  /** The seat that is lit. @type {number | undefined} */ active;
  /** The id of the card that was last pressed. @type {string | undefined} */ touched;
  /** @type {Held | undefined} */ dragged;
  /** @type {number[]} */ fanRoom = [];

  /**
   * @param {Game} game @param {View} view @param {(string | null)[]} bots null for the person
   * @param {AbortSignal} signal ends the screen @param {Desk} desk
   */
  constructor(game, view, bots, signal, desk = emptyDesk()) {
    this.game = game;
    this.layout = game.layout;
    this.view = view;
    this.bots = bots;
    this.signal = signal;
    this.desk = desk;
    updateHand(this);
    showHeader(game.title, true);
    onRoute("panel", () => this.draw(), signal);
    addEventListener("resize", () => this.draw(), { signal });
  }

  /** @param {number} seat */
  name = (seat) => (this.bots[seat] === null ? YOU : SEAT_NAMES[seat]);

  /** @param {string} name @returns {Move} */
  typed = (name) => this.game.moves.get(name) ?? { name, kind: name };

  /** @param {Scene} scene @param {Move} move */
  labelIn = (scene, move) => this.layout.label?.(move, scene) ?? plainLabel(move);

  /** @returns {Scene} */
  get scene() {
    const { view, log, latest, name, desk } = this;
    const legal = this.onMove ? view.legal.map(this.typed) : [];
    /** @type {Scene} */
    const scene = {
      ...desk,
      view,
      legal,
      latest,
      name,
      deeds: log.slice(Math.max(log.findLastIndex(isNewDeal), 0)),
      can: (kind, fields) => firstOf(legal, kind, fields),
      move: (kind, fields) => firstOf([...this.game.moves.values()], kind, fields) ?? this.typed(kind),
      label: (move) => this.labelIn(scene, move),
      play: (...moves) => this.onMove?.(moves),
      choose: (choices) => this.#choose(choices),
      redraw: () => {
        this.draw();
        this.onChange();
      },
    };
    return scene;
  }

  /** The hand without the cards that are put aside. */
  get shownHand() {
    const { scene } = this;
    return scene.hand.filter((held) => this.layout.slot(scene, held));
  }

  /** Go on by one beat. @param {Beat} beat @param {Deed[]} flying the deeds whose cards are seen to move */
  show({ deeds, view }, flying = deeds) {
    const fly = prepareFlights(flying);
    this.jump(view, [...this.log, ...deeds], deeds.some(isTold) ? deeds : this.latest);
    fly();
  }

  /** Go to any position at once. @param {View} view @param {Deed[]} log @param {Deed[]} latest */
  jump(view, log, latest) {
    this.desk.isArranged &&= view.deals === this.view.deals;
    Object.assign(this, { view, log, latest });
    this.desk.draft = {};
    updateHand(this, this.touched);
    this.draw();
  }

  draw() {
    if (this.signal.aborted) return;
    const { scene, layout, view } = this;
    const stage = this.stage(scene);
    const isNobodys = view.over || stage.result || layout.isSimultaneous;
    this.active = this.onMove ? view.seat : isNobodys ? undefined : view.turn;
    const mine = layout.front?.(scene, view.seat);
    const board = [
      opponents(this, scene),
      h(".centre", { inert: Boolean(stage.result) }, layout.centre(scene)),
      mine && h(".mine", hueOf(view.seat), mine),
      stage.result,
      h(".popups", {}, this.#popups(scene, stage)),
    ];
    const dock = [
      h("p.status", { role: "status" }, h("span", {}, stage.status ?? this.#status(scene))),
      actionBar(stage.actions ?? layout.actions(scene)),
      handOf(this, scene, stage.marks ?? {}),
      nameplate(this, scene, view.seat),
      h(
        ".tools",
        {},
        stage.tools,
        !layout.holding && sortButton(this),
        layout.sheet && button("Scores", () => openPanel("scores")),
      ),
    ];
    const states = [layout.family, this.onMove && "my-move", view.silent === true && "silent"];
    const felt = h(
      ".felt",
      { class: states, "data-players": view.players },
      h(".board", {}, board),
      h(".dock", {}, dock),
    );
    const { title, body } = stage.aside ?? {
      title: "What happened",
      body: logList(this.log, this.name, { role: "log" }),
    };
    render(find("main"), h(".room", {}, felt, h("aside", {}, h("h2", {}, title), body)));
    showDialog(this.#panel(scene, stage));
    this.#fit();
    this.onDraw();
  }

  /** Put the focus on a control that has just come up, unless the person is in a dialog. @param {string} selector */
  focus(selector) {
    if (!find("dialog[open]")) find(selector)?.focus({ preventScroll: true });
  }

  #fit() {
    shrinkToFit();
    const room = roomInFans();
    if (room.join() === this.fanRoom.join()) return;
    this.fanRoom = room;
    render(find(".seats"), opponents(this, this.scene).children);
  }

  /** @param {Choices} choices */
  #choose(choices) {
    if (choices.options.length === 1) return this.onMove?.(choices.options[0].moves);
    const isOpen = JSON.stringify(this.desk.draft.choices) === JSON.stringify(choices);
    this.desk.draft.choices = isOpen ? undefined : choices;
    this.draw();
    this.focus(".choices .options button");
  }

  /** @param {Scene} scene @param {Stage} stage */
  #popups(scene, stage) {
    const asked = this.onMove && scene.draft.choices;
    if (asked) return choicesPopup(scene, asked, () => this.#choose(asked));
    const forced = this.onMove && this.layout.choices?.(scene);
    return [stage.popup, forced ? choicesPopup(scene, forced, undefined) : this.desk.isSorting && sortPopup(this)];
  }

  /** @param {Scene} scene */
  #status(scene) {
    if (this.onMove) return this.layout.ask(scene);
    const { active } = this;
    return active === undefined || this.bots[active] === null ? "" : `${this.name(active)} to play…`;
  }

  /** @param {Scene} scene @param {Stage} stage @returns {Panel | undefined} */
  #panel(scene, stage) {
    const { panel } = here();
    const seat = this.bots.findIndex((_, at) => panel === `seat-${at}`);
    if (seat >= 0) return seatPanel(this, seat);
    if (panel === "rules") return rulesPanel(this.game, this.view.rules);
    if (panel === "log") return stage.aside ?? { title: "What happened", body: logList(this.log, this.name) };
    return panel === "scores" && this.layout.sheet
      ? { title: "Score sheet", body: this.layout.sheet(scene) }
      : undefined;
  }
}
