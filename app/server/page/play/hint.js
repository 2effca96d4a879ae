// A bot's advice on the person's move. It is kept in the draft, so it lasts until the next step.

import { reportRefusal, request } from "../api.js";
import { firstChoice } from "../lobby/setup.js";
import { button, h, select } from "../ui/dom.js";
import { device } from "../ui/memory.js";

const MOST_MOVES = 3;
const LEAST_CHANCE = 0.005;

/** @typedef {import("../table/screen.js").Screen} Screen */

/** @param {Screen} screen @param {string} token */
async function ask(screen, token) {
  const { game, signal, desk } = screen;
  const wanted = device.get(`adviser.${game.name}`);
  const bot = game.bots.some(({ name }) => name === wanted) ? wanted : firstChoice(game).name;
  // If the person moves meanwhile, this is no longer the desk's draft.
  const { draft } = desk;
  draft.advice = await request(`table/hint?${new URLSearchParams({ bot })}`, {
    token,
    signal,
    doing: `Asking ${bot}…`,
  });
  screen.draw();
}

/** @param {Screen} screen @param {Scene} scene @param {string} token @returns {Stage} */
export function hintStage(screen, scene, token) {
  /** @type {Advice | undefined} */
  const advice = screen.onMove && scene.draft.advice;
  const open = () => reportRefusal(ask(screen, token));
  const close = () => {
    scene.draft.advice = undefined;
    screen.draw();
  };
  const tools = button("Hint", scene.legal.length > 1 && (advice ? close : open), { "data-key": "h" });
  if (!advice) return { tools };

  const likely = Object.entries(advice.probabilities).filter(([, chance], at) => at === 0 || chance >= LEAST_CHANCE);
  const rows = likely.slice(0, MOST_MOVES).map(([name, chance]) => {
    const content = [h("span", {}, scene.label(screen.typed(name))), h("b", {}, `${Math.round(chance * 100)}%`)];
    return button(content, () => scene.play(screen.typed(name)), { key: name, class: "chance", "--chance": chance });
  });
  /** @param {string} bot */
  const askAnother = (bot) => {
    device.set(`adviser.${screen.game.name}`, bot);
    open();
  };
  const bots = screen.game.bots.map(({ name }) => name);
  const header = [
    h("span", {}, select(bots, advice.bot, askAnother, { "aria-label": "Adviser" }), " would:"),
    button("×", close, { class: "close", "aria-label": "Close the hint", "data-key": "escape" }),
  ];
  const popup = h("section.popup.hint", { "aria-label": "Hint", "aria-live": "polite" }, h("header", {}, header), rows);
  return { tools, popup, marks: { hint: screen.typed(likely[0][0]) } };
}
