// Choosing a game, the opponents and the house rules.

import { reportRefusal } from "../api.js";
import { isSite } from "../backend.js";
import { cardArt } from "../cards/art.js";
import { listGames, loadGame } from "../catalogue.js";
import { openRecord } from "../play/replay.js";
import { deal, savedSession } from "../play/session.js";
import { count, listed } from "../table/words.js";
import { showDialog } from "../ui/dialog.js";
import { button, find, h, render } from "../ui/dom.js";
import { showHeader } from "../ui/header.js";
import { device, tab } from "../ui/memory.js";
import { go, here, onRoute, openPanel } from "../ui/route.js";
import { opponentFields } from "./opponents.js";
import { isDefault, ruleField } from "./options.js";
import { rulesPanel } from "./rules.js";
import { keepSetup, offeredRules, rulesOf, setupFor } from "./setup.js";

const MOST_COMMON_RULES = 8;
/** Those that every game has come last. */
const TECHNICAL = ["reaction", "slip", "max_turns", "max_deals"];
const PAGE_TITLE = document.title;

/** @param {AbortSignal} signal */
export async function showLobby(signal) {
  showHeader(PAGE_TITLE, false);
  const lobby = new Lobby(await listGames(signal), signal);
  onRoute("panel", () => lobby.showPanel(), signal);
  lobby.draw();
  await lobby.showPanel();
}

/** @param {Listing} game */
const emblem = ({ layout }) =>
  h(
    "span.emblem",
    { "aria-hidden": true },
    layout.emblem.map((card) => cardArt(card)),
  );

/** How many of these house rules are not as usual. @param {Listing} game @param {Setup} setup @param {string[]} names */
const changedAmong = ({ options }, { rules }, names) =>
  names.filter((name) => !isDefault(options[name], rules[name])).length;

class Lobby {
  #isDealing = false;

  /** @param {Listing[]} games @param {AbortSignal} signal */
  constructor(games, signal) {
    this.games = games;
    this.signal = signal;
    this.game = games.find(({ name }) => name === device.get("game")) ?? games[0];
    this.setup = setupFor(this.game);
  }

  async showPanel() {
    const game = here().panel === "rules" && (await reportRefusal(loadGame(this.game.name, this.signal)));
    if (!this.signal.aborted) showDialog(game && here().panel ? rulesPanel(game, this.setup.rules) : undefined);
  }

  draw() {
    if (this.signal.aborted) return;
    const { game, games } = this;
    const about = h("", {}, h("h2", {}, game.title), h("p", {}, game.layout.blurb));
    const header = h(
      "header",
      {},
      games.length === 1 && emblem(game),
      about,
      button("How to play", () => openPanel("rules")),
    );
    const opponents = h("section", {}, opponentFields(game, this.setup, this.#changed));
    const form = h(
      "form.setup",
      { key: game.name, onsubmit: this.#submit },
      header,
      opponents,
      this.#houseRules(),
      this.#buttons(),
    );
    render(find("main"), h(".lobby", {}, games.length > 1 && this.#tiles(), form, !isSite && this.#footer()));
  }

  #changed = () => {
    keepSetup(this.game, this.setup);
    this.draw();
  };

  #tiles() {
    const tiles = this.games.map((game) => {
      const choose = () => {
        [this.game, this.setup] = [game, setupFor(game)];
        device.set("game", game.name);
        this.draw();
      };
      const more = { class: "tile", "aria-pressed": game === this.game, "data-game": game.name };
      return button([emblem(game), h("b", {}, game.title)], choose, more);
    });
    return h(".tiles", { role: "group", "aria-label": "Games" }, tiles);
  }

  #houseRules() {
    const { game, setup } = this;
    const offered = offeredRules(game);
    const common = game.common_rules.filter((name) => offered.includes(name)).slice(0, MOST_COMMON_RULES);
    const others = offered.filter((name) => !common.includes(name));
    others.sort((first, second) => TECHNICAL.indexOf(first) - TECHNICAL.indexOf(second));
    /** @param {Rules} rules */
    const set = (rules) => {
      setup.rules = rules;
      this.#changed();
    };
    /** @param {string} name */
    const field = (name) =>
      ruleField(name, game.options[name], setup.rules[name], (value) => set({ ...setup.rules, [name]: value }));
    /** @param {string[]} names */
    const changed = (names) => changedAmong(game, setup, names);

    const seedLabel = h(
      "label",
      { htmlFor: "seed" },
      h("b", {}, "Seed"),
      h("small", {}, "The same number deals the same cards."),
    );
    const seed = h(
      ".rule",
      {},
      seedLabel,
      h("input", { id: "seed", type: "number", min: 0, max: Number.MAX_SAFE_INTEGER }),
    );
    const summary = h(
      "summary",
      {},
      "More house rules",
      changed(others) > 0 && h("b", {}, ` · ${changed(others)} changed`),
    );
    const ontoggle = (/** @type {{target: HTMLDetailsElement}} */ { target }) => tab.set("more-rules", target.open);
    const more = h("details", { open: tab.get("more-rules"), ontoggle }, summary, others.map(field), seed);
    const header = h(
      "header",
      {},
      h("h3", {}, "House rules"),
      button("Back to the defaults", changed(offered) > 0 && (() => set({}))),
    );
    return h("section.house-rules", {}, header, common.map(field), more);
  }

  #buttons() {
    // The browser can point at a wrong field only if it is in sight.
    const onclick = () => find("details:has(:invalid)")?.setAttribute("open", "");
    const isIdle = { onclick, "aria-disabled": this.#isDealing || undefined };
    const session = savedSession();
    const resume = session && !session.view?.over && button("Back to your game", () => go("table"), { class: "light" });
    const deals = [h("button.primary", isIdle, "Deal"), h("button", { id: "watch", ...isIdle }, "Watch the bots")];
    const { game, setup } = this;
    const changes = changedAmong(game, setup, offeredRules(game));
    const rules = changes > 0 ? `${count(changes, "house rule")} changed` : "the usual rules";
    const summary = `${setup.opponents.length + 1} players · against ${listed([...new Set(setup.opponents)])} · ${rules}`;
    return h("footer", {}, h("small", {}, summary), deals, resume);
  }

  /** @param {SubmitEvent} event */
  #submit = async (event) => {
    event.preventDefault();
    if (this.#isDealing) return;
    const { game, setup } = this;
    const seed = /** @type {HTMLInputElement} */ (find("#seed"));
    const watch = event.submitter?.id === "watch" ? setup.opponents[0] : undefined;
    const wanted = { ...setup, rules: rulesOf(game, setup), watch, seed: seed.value ? seed.valueAsNumber : undefined };
    this.#isDealing = true;
    this.draw();
    await reportRefusal(deal(wanted, this.signal));
    this.#isDealing = false;
    this.draw();
  };

  #footer() {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) => {
      if (target.files?.length) reportRefusal(openRecord(target.files[0], this.signal));
      target.value = "";
    };
    const file = h("input", { type: "file", accept: ".json", hidden: true, onchange });
    return h(
      "p.more",
      {},
      button("Open a saved game", () => find("[type=file]").click()),
      file,
      h("a", { href: "docs" }, "API docs"),
    );
  }
}
