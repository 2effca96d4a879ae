// What lies over the middle of the table: the result, and a race or call.

import { button, h } from "./dom.js";
import { byPlace, seatTable } from "./pieces.js";
import { sleep, until } from "./waiting.js";
import { listed, ordinal } from "./words.js";

/** @typedef {import("./screen.js").Screen} Screen */

/** @param {Scene} scene */
function verdict({ view, name }) {
  const loser = { idioten: "idiot", gris: "pig" }[view.game];
  const place = loser ? Math.max(...view.places) : 0;
  const names = byPlace(view)
    .filter((seat) => view.places[seat] === place)
    .map(name);
  if (names.length === view.players) return "A draw";
  const [several, plural] = [names.length > 1, names.length > 1 || names[0] === "You"];
  if (loser) return `${listed(names)} ${plural ? "are" : "is"} the ${loser}${several ? "s" : ""}`;
  return `${listed(names)} ${plural ? "win" : "wins"}${names.includes("You") ? "!" : ""}`;
}

/** @param {Screen} screen @param {View} view @param {string} title @param {Child} note @param {Child} buttons */
function standingsPanel(screen, view, title, note, buttons) {
  const scene = { ...screen.scene, view };
  const places = () => seatTable(scene, ["Place"], (seat) => [ordinal(view.places[seat] + 1)]);
  const standings = screen.layout.standings?.(scene) ?? places();
  const parts = [
    h("h2", {}, title),
    note && h("p", {}, note),
    h(".scroller", {}, standings),
    h(".actions", {}, buttons),
  ];
  return h("section.panel", { class: view.over ? "result" : "interlude", "aria-label": title }, parts);
}

/** @param {Screen} screen @param {Child} buttons */
export function resultPanel(screen, buttons) {
  const note = screen.view.capped && "Play was stopped at its limit.";
  return standingsPanel(screen, screen.view, verdict(screen.scene), note, buttons);
}

/** @param {Screen} screen @param {View} view of the next deal @param {string} note @param {() => void} goOn */
export function interludePanel(screen, view, note, goOn) {
  return standingsPanel(
    screen,
    view,
    `Deal ${view.deals} is over`,
    note,
    button("Next deal", goOn, { class: "primary" }),
  );
}

/** @param {Screen} screen @param {HTMLElement | null} panel */
export function showPanel(screen, panel) {
  screen.panel = panel;
  screen.draw();
  /** @type {HTMLElement | null | undefined} */ (panel?.querySelector(".primary"))?.focus({ preventScroll: true });
}

/**
 * Show a big button for a while, once the person can see it. In a race the whole table is that button.
 * @param {Screen} screen @param {AbortSignal} signal @param {"race" | "call" | "offer"} kind @param {number} limit in ms
 * @returns {Promise<number | null>} the seconds until it was pressed, or null
 */
export async function timeReaction(screen, signal, kind, limit) {
  while (document.hidden || document.querySelector("dialog[open]")) await sleep(signal, 250);
  const shown = performance.now();
  /** @type {number | null} */
  const seconds = await until(signal, (resolve) => {
    const press = () => resolve((performance.now() - shown) / 1000);
    setTimeout(resolve, limit, null);
    const label = screen.layout.calls?.[kind] ?? "Now!";
    const shout = button(label, press, { class: ["primary", "shout"], "--limit": `${limit}ms` });
    // Space clicks a button only when it is let go, which would cost the race.
    shout.onkeydown = (event) => {
      if (event.key === " ") press();
    };
    const decline = kind === "offer" && button("Let it go", () => resolve(null));
    const onpointerdown = kind === "race" ? press : undefined;
    showPanel(screen, h(".reaction", { class: kind, role: "alert", onpointerdown }, shout, decline));
  });
  showPanel(screen, null);
  return seconds;
}
