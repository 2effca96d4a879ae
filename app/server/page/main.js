// The page's four places. Each runs until the person goes elsewhere, and picks up where it was after a reload.

import { GONE, Refusal, reportRefusal } from "./api.js";
import { showLobby } from "./lobby/lobby.js";
import { sitDown } from "./play/live.js";
import { showRecord } from "./play/replay.js";
import { showReview } from "./play/review.js";
import { deal, forgetSession, savedSession } from "./play/session.js";
import { showDialog } from "./ui/dialog.js";
import { find, render } from "./ui/dom.js";
import { watchGestures } from "./ui/gestures.js";
import { showHeader } from "./ui/header.js";
import { onKey } from "./ui/keyboard.js";
import { notify } from "./ui/notices.js";
import { here, onRoute, redirect } from "./ui/route.js";

const PLACES = new Map([
  ["games", showLobby],
  ["table", sitDown],
  ["review", showReview],
  ["record", showRecord],
]);

let visit = new AbortController();

async function enter() {
  const show = PLACES.get(here().place);
  if (!show) return redirect("games");
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  notify();
  showDialog(undefined);
  // What the last place drew must take no more clicks.
  render(find("main"));
  try {
    await show(signal);
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof Refusal && error.status === GONE && savedSession()) return offerNewGame(error);
    const cause = error instanceof Refusal ? error.message : "Something went wrong on this page.";
    notify(cause, { label: "Try again", click: enter });
    if (!(error instanceof Refusal)) throw error;
  }
}

/** @param {Refusal} refusal */
function offerNewGame({ message }) {
  const { setup } = /** @type {Session} */ (savedSession());
  forgetSession();
  redirect("games");
  const click = () => reportRefusal(deal({ ...setup, seed: undefined }, visit.signal));
  notify(`Your game is gone. ${message}`, { label: "New game", click });
}

watchGestures();
addEventListener("keydown", onKey);
onRoute("place", enter);
showHeader(document.title, here().place !== "games");
enter();
