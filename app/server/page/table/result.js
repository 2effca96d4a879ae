// How a deal or a game ended. It lies over the piles, so the melds and hands stay in sight.

import { h, range } from "../ui/dom.js";
import { hueOf, listed, ordinal, sentence, YOU } from "./words.js";

// The kinds of event that say why.
const ENDINGS = ["go-out", "stall", "blocked", "capped", "sign", "letter", "all-short", "knocked-out", "eliminated"];

/** @param {Scene} scene @param {string | undefined} loser */
function verdict({ view, name }, loser) {
  const place = loser ? Math.max(...view.places) : 0;
  const names = range(view.players)
    .filter((seat) => view.places[seat] === place)
    .map(name);
  if (names.length === view.players) return "A draw";
  const [several, plural] = [names.length > 1, names.length > 1 || names[0] === YOU];
  if (loser) return `${listed(names)} ${plural ? "are" : "is"} the ${loser}${several ? "s" : ""}`;
  return `${listed(names)} ${plural ? "win" : "wins"}${names.includes(YOU) ? "!" : ""}`;
}

/** @param {Layout} layout @param {Scene} scene @returns {Stage} */
export function resultStage(layout, scene) {
  const { view, latest, name } = scene;
  const title = view.over
    ? verdict(scene, layout.loser)
    : `${layout.dealName?.(view) ?? `Deal ${view.deals + 1}`} is over`;
  const seats = range(view.players).sort((first, second) => view.places[first] - view.places[second]);
  const lines = seats.map((seat) => {
    const place = view.over && h("small", {}, ordinal(view.places[seat] + 1));
    return h("li", {}, place, h("b.name", hueOf(seat), name(seat)), h("span", {}, layout.score?.(scene, seat)));
  });
  const reasons = latest.filter(({ kind }) => ENDINGS.includes(kind)).slice(-2);
  const more = { class: view.over ? "result" : "interlude", "aria-label": title };
  return {
    result: h("section.outcome.fitted", more, h("h2", {}, title), h("ul", {}, lines)),
    status: reasons.length > 0 ? reasons.map((deed) => [sentence(deed, name), " "]) : title,
  };
}
