// Stepping through a saved game, as one of its seats saw it.

import { button, fill, h, range, select } from "./dom.js";
import { tab } from "./memory.js";
import { resultPanel } from "./panels.js";
import { changeOf, LOG_LINES, Screen } from "./screen.js";
import { pace } from "./waiting.js";
import { linesOf } from "./words.js";

/**
 * @param {{seats: string[], steps: Step[]}} replay
 * @param {AbortSignal} signal @param {(seat: number) => void} changeSeat
 */
export function showReplay({ seats, steps }, signal, changeSeat) {
  const screen = new Screen(steps[0].view, seats);
  const changes = steps.map((step, index) => changeOf(step, steps[Math.max(index - 1, 0)].view));
  const lines = steps.map(linesOf);
  const log = lines.flat();
  /** @type {number[]} */ const logEnds = [];
  for (const some of lines) logEnds.push((logEnds.at(-1) ?? 0) + some.length);
  const last = steps.length - 1;
  let [at, timer] = [0, 0];

  /** @param {number} wanted */
  function go(wanted) {
    const index = Math.min(Math.max(wanted, 0), last);
    if (index === at + 1 && index < last) screen.show(changes[index], lines[index]);
    else {
      Object.assign(screen, { view: steps[index].view, log: [], under: [], said: lines[index] });
      screen.write(log.slice(Math.max(logEnds[index] - LOG_LINES, 0), logEnds[index]));
      screen.panel = screen.view.over && resultPanel(screen, null);
      screen.draw();
    }
    at = index;
    tab.set("step", at);
    Object.assign(slider, { value: at });
    counter.textContent = `${at} / ${last}`;
    if (at === last) pause();
  }

  function pause() {
    clearTimeout(timer);
    timer = 0;
    toggle.textContent = "Play";
  }

  function play() {
    toggle.textContent = "Pause";
    timer = setTimeout(play, pace());
    go(at === last ? 0 : at + 1);
  }

  /** @param {number} index */
  const jump = (index) => {
    pause();
    go(index);
  };
  const toggle = button("Play", () => (timer ? pause() : play()), { class: "primary" });
  const slider = h("input", { type: "range", max: last, "aria-label": "Step" });
  slider.oninput = () => jump(/** @type {HTMLInputElement} */ (slider).valueAsNumber);
  const counter = h("span.counter");
  const viewer = select(range(seats.length), screen.view.seat, changeSeat, { "aria-label": "Seat" }, screen.name);
  const [back, next] = [button("Back", () => jump(at - 1)), button("Next", () => jump(at + 1))];
  fill(screen.controls, h(".player", {}, back, toggle, next, slider, counter, viewer));
  signal.addEventListener("abort", pause);
  go(tab.get("step") ?? 0);
}
