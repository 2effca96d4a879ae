// After a deal: the moves where master would have gained most over the person's, each at the table as it stood.

import { request } from "../api.js";
import { loadGame } from "../catalogue.js";
import { Screen } from "../table/screen.js";
import { count } from "../table/words.js";
import { button, h } from "../ui/dom.js";
import { tab } from "../ui/memory.js";
import { notify } from "../ui/notices.js";
import { go, redirect, returnTo } from "../ui/route.js";

const NOTE = "master used only what you could know at the time. Its figures are estimates.";

/** It is kept, since a second search could find other moves. @typedef {Review & {subject: string, bots: string[], at: number}} Kept */

/** @param {Review["unit"]} unit @param {number} gain */
const worth = (unit, gain) =>
  unit === "points"
    ? `about ${count(Number(gain.toPrecision(2)), "point")} better`
    : `about ${gain.toFixed(2)} better on a scale of −1 to 1`;

/** @param {Session} session @param {AbortSignal} signal */
export async function openReview({ token, shown, setup }, signal) {
  const subject = `${token} ${shown}`;
  if (tab.get("review")?.subject !== subject) {
    const review = await request("table/review", { token, signal, doing: "master is going through your moves…" });
    tab.set("review", { ...review, subject, bots: setup.opponents, at: 0 });
  }
  if (tab.get("review").moves.length > 0) go("review", true);
  else notify("Well played: master found no move that was clearly better than yours.");
}

/** @param {AbortSignal} signal */
export async function showReview(signal) {
  /** @type {Kept | null} */
  const review = tab.get("review");
  if (!review?.moves.length) return redirect("table");
  const { moves, unit, bots } = review;
  const game = await loadGame(moves[0].view.game, signal);
  const screen = new Screen(game, moves[0].view, [null, ...bots], signal);

  /** @param {number} at */
  const open = (at) => {
    tab.set("review", Object.assign(review, { at }));
    screen.jump(moves[at].view, [], []);
  };

  /** @param {Review["moves"][0]} found */
  const tell = ({ view, move, better, gain }) => {
    /** @param {string} name */
    const label = (name) => h("b", {}, screen.labelIn({ ...screen.scene, view }, screen.typed(name)));
    return ["You: ", label(move), ". master: ", label(better), `, ${worth(unit, gain)}.`];
  };

  screen.stage = () => {
    const { at } = review;
    const items = moves.map((found, index) =>
      button(h("span", {}, tell(found)), () => open(index), { "aria-current": index === at }),
    );
    return {
      aside: { title: "Review", body: h(".findings", {}, items, h("p", {}, NOTE)) },
      status: [`${at + 1} of ${moves.length}. `, tell(moves[at])],
      marks: { yours: screen.typed(moves[at].move), better: screen.typed(moves[at].better) },
      // New game lies under the last place, so that is not the way back.
      actions: [
        { label: "Back to the table", click: () => returnTo("table"), isPrimary: true },
        { label: "Previous", click: at > 0 && (() => open(at - 1)) },
        { label: "Next", click: at + 1 < moves.length && (() => open(at + 1)) },
      ],
    };
  };
  open(review.at);
}
