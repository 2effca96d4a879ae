// What the lobby's form holds for each game. It is kept until the game's own bots or its house rules change.

import { range } from "../ui/dom.js";
import { device } from "../ui/memory.js";

/** The user's own trained bot, or else the game's default. @param {Listing} game */
export function firstChoice({ bots, default_bot }) {
  const usual = bots.find(({ name }) => name === default_bot) ?? bots[0];
  return usual.rules ? usual : (bots.find(({ rules }) => rules) ?? usual);
}

/** The house rules that the form offers. @param {Listing} game */
export const offeredRules = ({ options, layout }) =>
  Object.keys(options).filter((name) => !options[name].readOnly && !(name in (layout.rules ?? {})));

/** What a kept setup rests on. A bot that is trained anew keeps its name, but not its table. @param {Listing} game */
const basisOf = (game) => JSON.stringify([game.players, offeredRules(game), game.bots.filter(({ rules }) => rules)]);

/** @param {Listing} game @returns {Setup} */
export function setupFor(game) {
  const { basis, setup } = device.get(`setup.${game.name}`) ?? {};
  const isOffered = (/** @type {string} */ name) => game.bots.some((bot) => bot.name === name);
  if (basis === basisOf(game) && setup.opponents.every(isOffered)) return setup;
  const { name, players, rules } = firstChoice(game);
  return {
    game: game.name,
    opponents: range((players ?? game.default_players) - 1).map(() => name),
    rules: { ...rules },
  };
}

/** @param {Listing} game @param {Setup} setup */
export const keepSetup = (game, setup) => device.set(`setup.${game.name}`, { basis: basisOf(game), setup });

/** A trained bot brings the rules that it learned under. @param {Listing} game @param {Setup} setup @param {string[]} opponents */
export function seat(game, setup, opponents) {
  /** @param {string[]} names */
  const homeOf = (names) => game.bots.find(({ name, rules }) => rules && names.includes(name))?.rules;
  const home = homeOf(opponents);
  if (home && JSON.stringify(home) !== JSON.stringify(homeOf(setup.opponents))) setup.rules = { ...home };
  setup.opponents = opponents;
}

/** Every rule is named, or a trained bot's own would fill in. @param {Listing} game @param {Setup} setup @returns {Rules} */
export function rulesOf(game, { rules }) {
  const offered = offeredRules(game).map((name) => [name, rules[name] ?? game.options[name].default]);
  return { ...Object.fromEntries(offered), ...game.layout.rules };
}
