// The form's fields for the number of players and their bots.

import { avatar } from "../table/seats.js";
import { SEAT_NAMES } from "../table/words.js";
import { button, h, range, select } from "../ui/dom.js";
import { seat } from "./setup.js";

/** @param {Listing} game @param {Setup} setup @param {() => void} changed */
export function opponentFields(game, setup, changed) {
  const { opponents } = setup;
  /** @param {string[]} wanted */
  const change = (wanted) => {
    seat(game, setup, wanted);
    changed();
  };
  const sizes = game.players.map((players) =>
    button(players, () => change(range(players - 1).map((index) => opponents[index] ?? opponents[0])), {
      "aria-pressed": players === opponents.length + 1,
      "data-undoable": true,
    }),
  );

  const levels = game.bots.map(({ name, description }) => {
    const checked = opponents.every((one) => one === name);
    const radio = h("input", {
      type: "radio",
      name: "bot",
      checked,
      onchange: () => change(opponents.map(() => name)),
    });
    return h("label.level", { key: name }, radio, h("b", {}, name), h("small", {}, description));
  });

  const names = game.bots.map(({ name }) => name);
  const seats = opponents.map((bot, index) => {
    const name = SEAT_NAMES[index + 1];
    const field = select(names, bot, (chosen) => change(opponents.with(index, chosen)), { "aria-label": name });
    return h("label", {}, avatar(index + 1), h("b", {}, name), field);
  });

  return [
    h("fieldset.sizes", {}, h("legend", {}, "Players"), sizes),
    h("fieldset.levels", {}, h("legend", {}, "Opponents, from weakest to strongest"), levels),
    opponents.length > 1 && h("fieldset.each-seat", {}, h("legend", {}, "Or a bot for each seat"), seats),
  ];
}
