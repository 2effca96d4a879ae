// Choosing a game, the opponents and the house rules.

import { cardArt } from "./art.js";
import { button, fill, find, h, keepingFocus, range, select } from "./dom.js";
import { LAYOUTS } from "./games/index.js";
import { preferences } from "./memory.js";
import { ruleFields } from "./options.js";
import { showRules } from "./rules.js";
import { hueOf } from "./seats.js";
import { SEAT_NAMES } from "./words.js";

/** The user's own trained bot, or else the best that the game has. @param {GameEntry} game */
export const firstChoice = (game) => game.bots.find(({ rules }) => rules)?.name ?? game.default_bot;

/** The last setup of this game if it can still be had, or else one with the first choice of bot. */
function setupFor(/** @type {GameEntry} */ game) {
  /** @type {Setup | null} */
  const last = preferences.get(`setup.${game.name}`);
  const own = game.bots.find(({ rules }) => rules);
  const known = last?.opponents.every((name) => game.bots.some((bot) => bot.name === name));
  const offered = preferences.get(`offered.${game.name}`) === (own?.name ?? null);
  if (last && known && offered && Object.keys(last.rules).every((name) => name in game.options)) return last;
  const opponents = range((own?.players ?? game.default_players) - 1).map(() => firstChoice(game));
  return { game: game.name, opponents, rules: { ...own?.rules } };
}

/** @param {GameEntry} game @param {boolean} chosen @param {() => void} choose */
function tile(game, chosen, choose) {
  const { emblem, blurb } = LAYOUTS[game.name];
  const content = [
    h(
      "span.emblem",
      { "aria-hidden": true },
      emblem.map((card) => cardArt(card)),
    ),
    h("b", {}, game.title),
    h("small", {}, blurb),
  ];
  return button(content, choose, { class: "tile", "aria-pressed": chosen, "data-key": game.name });
}

/** @param {GameEntry} game @param {Setup} setup @param {() => void} redraw */
function seatFields(game, setup, redraw) {
  const { opponents } = setup;
  /** @param {number} players */
  const resize = (players) => {
    setup.opponents = range(players - 1).map((index) => opponents[index] ?? opponents[0]);
    redraw();
  };
  const sizes = game.players.map((players) =>
    button(String(players), () => resize(players), { "aria-pressed": players === opponents.length + 1 }),
  );
  const names = game.bots.map(({ name }) => name);
  const seats = opponents.map((bot, index) => {
    /** A trained bot brings the rules that it learned under. @param {string} name */
    const change = (name) => {
      const home = game.bots[names.indexOf(name)].rules;
      if (home && !opponents.includes(name)) setup.rules = { ...home };
      opponents[index] = name;
      redraw();
    };
    const name = SEAT_NAMES[index + 1];
    const avatar = h("span.avatar", { "aria-hidden": true, ...hueOf(index + 1) }, name[0]);
    return h(
      "label",
      {},
      avatar,
      h("b", {}, name),
      select(names, bot, change, { "data-key": name, "aria-label": name }),
    );
  });
  return [
    h("fieldset.sizes", {}, h("legend", {}, "Players"), sizes),
    h("fieldset.opponents", {}, h("legend", {}, "Opponents"), seats),
  ];
}

/**
 * @param {GameEntry[]} games
 * @param {{start(setup: Setup): void, open(file: File): void, resume?: () => void}} actions
 */
export function showLobby(games, { start, open, resume }) {
  let game = games.find(({ name }) => name === preferences.get("game")) ?? games[0];
  let setup = setupFor(game);
  const back = resume && h("p.more", {}, button("Back to your game", resume, { class: "primary" }));
  const houseRules = h("details");
  const seed = /** @type {HTMLInputElement} */ (h("input", { id: "seed", type: "number", min: 0, max: 2 ** 53 - 1 }));
  const file = /** @type {HTMLInputElement} */ (h("input", { type: "file", accept: ".json", hidden: true }));
  file.onchange = () => {
    if (file.files?.length) open(file.files[0]);
    file.value = "";
  };

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    preferences.set("game", game.name);
    preferences.set(`setup.${game.name}`, setup);
    preferences.set(`offered.${game.name}`, game.bots.find(({ rules }) => rules)?.name ?? null);
    const watch = event.submitter?.id === "watch" ? setup.opponents[0] : undefined;
    start({ ...setup, watch, seed: seed.value ? seed.valueAsNumber : undefined });
  }

  /** @param {GameEntry} chosen */
  function choose(chosen) {
    [game, setup] = [chosen, setupFor(chosen)];
    draw();
    find(".setup").scrollIntoView({ block: "nearest" });
  }

  function resetRules() {
    // Named in full, or a trained bot's own rules would fill in.
    setup.rules = Object.fromEntries(Object.entries(game.options).map(([name, one]) => [name, one.default]));
    draw();
  }

  function draw() {
    const fixed = LAYOUTS[game.name].rules ?? {};
    const options = Object.fromEntries(Object.entries(game.options).filter(([name]) => !(name in fixed)));
    const seedLabel = h(
      "label",
      { htmlFor: "seed" },
      h("b", {}, "Seed"),
      h("small", {}, "The same number deals the same cards."),
    );
    const tiles = games.map((one) => tile(one, one === game, () => choose(one)));
    keepingFocus(() => {
      const fields = [ruleFields(options, setup.rules), h(".rule", {}, seedLabel, seed)];
      fill(houseRules, h("summary", {}, "House rules"), fields, button("Back to the defaults", resetRules));
      const form = h(
        "form.setup",
        { onsubmit: submit },
        h(
          "header",
          {},
          h("h2", {}, game.title),
          button("How to play", () => showRules(game, setup.rules)),
        ),
        seatFields(game, setup, draw),
        houseRules,
        h(".actions", {}, h("button.primary", {}, "Deal"), h("button", { id: "watch" }, "Watch the bots")),
      );
      // The browser can point at a wrong field only if it is in sight.
      form.addEventListener("invalid", () => houseRules.setAttribute("open", ""), true);
      const more = h(
        "p.more",
        {},
        button("Open a saved game", () => file.click()),
        file,
        h("a", { href: "docs" }, "API docs"),
      );
      fill(
        find("main"),
        h(".lobby", {}, back, h(".tiles", { role: "group", "aria-label": "Games" }, tiles), form, more),
      );
    });
  }
  draw();
}
