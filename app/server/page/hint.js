// A bot's advice on the person's move.

import { standard } from "./cards.js";
import { button, fill, h, keepingFocus, select } from "./dom.js";

const MOST_MOVES = 4;

/**
 * @param {import("./screen.js").Screen} screen @param {Advice} advice
 * @param {string[]} bots @param {(bot: string) => void} askAnother
 */
export function showHint(screen, advice, bots, askAnother) {
  const likely = Object.entries(advice.probabilities).filter(([, chance]) => chance >= 0.005);
  const rows = likely.slice(0, MOST_MOVES).map(([move, chance]) => {
    const content = [h("span", {}, screen.label(move)), h("b", {}, `${Math.round(chance * 100)}%`)];
    return button(content, () => screen.scene.play(move), { class: "chance", "--chance": chance });
  });
  const close = () => {
    hideHint(screen);
    screen.draw();
  };
  const adviser = select(bots, advice.bot, askAnother, { "aria-label": "Adviser", "data-key": "adviser" });
  const hint = h(
    "section.hint",
    { "aria-label": "Hint", "aria-live": "polite" },
    h("span", {}, adviser, " would:", button("×", close, { "aria-label": "Close the hint", "data-key": "Cancel" })),
    rows,
  );
  keepingFocus(() => fill(screen.controls, hint));
  const named = likely[0][0].split(" ")[1];
  screen.hinted = screen.view.hand.find((card) => card === named || standard(card)?.rank === named);
  screen.draw();
}

/** @param {import("./screen.js").Screen} screen */
export function hideHint(screen) {
  fill(screen.controls);
  screen.hinted = undefined;
}
