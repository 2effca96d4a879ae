// After a deal: the moves where master would have gained most over the person's, each at the table as it stood.

import { request } from "../api.js";
import { loadGame } from "../catalogue.js";
import { Screen } from "../table/screen.js";
import { button, h } from "../ui/dom.js";
import { tab } from "../ui/memory.js";
import { redirect, returnTo } from "../ui/route.js";
import { savedSession } from "./session.js";

const REVIEWER = "master";

/** @param {Review["unit"]} unit @param {number} gain */
const worth = (unit, gain) =>
  unit === "points"
    ? `about ${gain.toFixed(gain < 1 ? 1 : 0)} points better`
    : `about ${gain.toFixed(2)} better, where a win is 1`;

/** @param {AbortSignal} signal */
export async function showReview(signal) {
  const session = savedSession();
  if (!session?.view) return redirect("games");
  const { token, view, setup } = session;
  const game = await loadGame(view.game, signal);
  // It is kept, since a second search could find other moves.
  const subject = `${token} ${session.shown}`;
  if (tab.get("review")?.subject !== subject) {
    const review = await request("table/review", { token, signal, doing: `${REVIEWER} is going through your moves…` });
    tab.set("review", { subject, at: 0, ...review });
  }
  /** @type {Review & {at: number}} */
  const review = tab.get("review");
  const { moves, unit } = review;
  const screen = new Screen(game, view, [null, ...setup.opponents], signal);

  /** @param {number} at */
  const open = (at) => {
    tab.set("review", Object.assign(review, { at }));
    screen.jump(moves[at]?.view ?? view, [], []);
  };

  /** @param {Review["moves"][0]} found */
  const tell = (found) => {
    const scene = { ...screen.scene, view: found.view };
    /** @param {string} name */
    const label = (name) => h("b", {}, screen.labelIn(scene, screen.typed(name)));
    return ["You: ", label(found.move), `. ${REVIEWER}: `, label(found.better), `, ${worth(unit, found.gain)}.`];
  };

  screen.stage = () => {
    const { at } = review;
    const leave = { label: "Back to the table", click: () => returnTo("table"), isPrimary: true };
    const note = `${REVIEWER} used only what you could know at the time. Its figures are estimates.`;
    const items = moves.map((found, index) =>
      button(h("span", {}, tell(found)), () => open(index), { "aria-current": index === at }),
    );
    const aside = { title: "Review", body: h(".findings", {}, items, h("p", {}, note)) };
    if (moves.length === 0)
      return { aside, actions: [leave], status: `${REVIEWER} found no move that was clearly better than yours.` };
    return {
      aside,
      status: [`${at + 1} of ${moves.length}. `, tell(moves[at])],
      marks: { yours: screen.typed(moves[at].move), better: screen.typed(moves[at].better) },
      // New game lies under the last place, so that is not the way back.
      actions: [
        leave,
        { label: "Previous", click: at > 0 && (() => open(at - 1)) },
        { label: "Next", click: at + 1 < moves.length && (() => open(at + 1)) },
      ],
    };
  };
  open(review.at);
}
