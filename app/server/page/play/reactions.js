// A race, a call or an offer: a large button, and a clock that a reload does not stop.

import { button, find, h } from "../ui/dom.js";
import { pace } from "../ui/header.js";
import { Bell, sleep } from "../ui/waiting.js";

// A race's button stays this long, so that the rest of a hasty slap does not land on a card.
const AFTER_A_RACE_MS = 600;

/** Milliseconds that the person gets to react. */
export const timeLimit = () => Math.max(3000, pace() * 3);

/** The clock starts once the person can see the table. @param {number} version @param {AbortSignal} signal */
export async function startClock(version, signal) {
  while (document.hidden || find("dialog[open]")) await sleep(signal, 250);
  return { version, began: Date.now(), limit: timeLimit() };
}

/**
 * @param {import("../table/screen.js").Screen} screen @param {(stage: () => Stage) => void} put on the screen
 * @param {"race" | "call" | "offer"} kind @param {Clock} clock gets the answer
 * @returns {Promise<number | null>} the seconds until the button was pressed, or null
 */
export async function timeReaction(screen, put, kind, clock) {
  const { shout, why } = screen.layout.calls?.[kind] ?? { shout: "Now!", why: "Be quick." };
  const gone = Date.now() - clock.began;
  /** @type {Bell<number | null>} */
  const answer = new Bell();
  const press = () => answer.ring(Math.max(Date.now() - clock.began, 0) / 1000);
  // A click comes only when the finger or Space is let go, which would cost the race.
  const onkeydown = (/** @type {KeyboardEvent} */ { key, repeat }) => {
    if (key === " " && !repeat) press();
  };
  const race = kind === "race" && { onpointerdown: press, onkeydown };
  const bar = { "--limit": `${clock.limit}ms`, "--gone": `${gone}ms` };

  /** @param {string} label @param {boolean} isOpen */
  const show = (label, isOpen) => {
    const large = button(h("span", bar, label), isOpen && press, { class: "shout", ...race });
    const decline = kind === "offer" && button("Let it go", () => answer.ring(null), { "data-key": "escape" });
    const everywhere = race && h("button.everywhere", { tabIndex: -1, "aria-hidden": true, onpointerdown: press });
    put(() => ({ status: why, popup: h(".reaction", {}, everywhere, large, decline) }));
  };

  if (clock.seconds !== undefined) return clock.seconds;
  show(shout, true);
  screen.focus(".shout");
  const seconds = (await answer.wait(screen.signal, clock.limit - gone)) ?? null;
  clock.seconds = seconds;
  if (race) {
    show(seconds === null ? "Too late" : `${seconds.toFixed(2)} s`, false);
    await sleep(screen.signal, AFTER_A_RACE_MS);
  }
  return seconds;
}
