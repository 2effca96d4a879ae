// Stepping through a saved game, as one of its seats saw it.

import { NO_ANSWER, Refusal, request } from "../api.js";
import { loadGame } from "../catalogue.js";
import { resultStage } from "../table/result.js";
import { Screen } from "../table/screen.js";
import { beatsOf, deedsOf, isTold } from "../table/story.js";
import { h, range, select } from "../ui/dom.js";
import { pace } from "../ui/header.js";
import { tab } from "../ui/memory.js";
import { notify } from "../ui/notices.js";
import { go, redirect } from "../ui/route.js";

const LARGEST_RECORD = 8 * 2 ** 20;

/** @typedef {{seats: string[], steps: Step[]}} Replay */

/** The last answer, so that a file which has just been opened is not sent twice. @type {Replay | undefined} */
let opened;

/** @param {{name: string, text: string}} record @param {number} seat @param {AbortSignal} signal @returns {Promise<Replay>} */
async function fetchReplay({ name, text }, seat, signal) {
  try {
    return await request(`replay?seat=${seat}`, { body: text, signal, doing: `Opening ${name}…` });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(NO_ANSWER, `${name} cannot be opened. ${error.message}`);
  }
}

/** @param {File} file @param {AbortSignal} signal */
export async function openRecord(file, signal) {
  notify();
  if (file.size > LARGEST_RECORD) return notify(`${file.name} cannot be opened. It is larger than the limit of 8 MiB.`);
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) return notify(`${file.name} cannot be opened. The browser could not read it.`);
  const bytes = new Uint8Array(buffer);
  // PowerShell saves a command's output as UTF-16.
  const record = { name: file.name, text: new TextDecoder(bytes[0] === 0xff ? "utf-16" : "utf-8").decode(bytes) };
  opened = await fetchReplay(record, 0, signal);
  tab.set("record", record);
  tab.set("replay", { seat: 0, at: 0 });
  go("record");
}

/** Each beat has something to tell, and knows how long the log is after it. @param {Game} game @param {Step[]} steps */
function timeline(game, steps) {
  /** @type {Deed[]} */ const log = [];
  /** @type {(Beat & {end: number})[]} */ const beats = [];
  steps.forEach((step, index) => {
    const before = steps[Math.max(index - 1, 0)].view;
    for (const beat of beatsOf(game.layout, deedsOf(game, [step], log), before, step.view)) {
      const end = log.push(...beat.deeds);
      const last = beats.at(-1);
      if (!last || last.endsDeal || beat.deeds.some(isTold)) beats.push({ ...beat, end });
      else Object.assign(last, { view: beat.view, end });
    }
  });
  return { log, beats };
}

/** @param {AbortSignal} signal */
export async function showRecord(signal) {
  const [record, place] = [tab.get("record"), tab.get("replay")];
  if (!record || !place) {
    redirect("games");
    return notify("The browser has not kept the saved game, which may be too large for that. Open the file again.");
  }
  if (opened?.steps[0].view.seat !== place.seat) opened = await fetchReplay(record, place.seat, signal);
  const { seats, steps } = /** @type {Replay} */ (opened);
  const game = await loadGame(steps[0].view.game, signal);
  // A record of version 1 has no events.
  const events = { ...game.events, declared: game.events.declared && steps[0].events.length > 0 };
  const { log, beats } = timeline({ ...game, events }, steps);
  const [screen, last] = [new Screen(game, steps[0].view, seats, signal), beats.length - 1];
  /** @type {number | undefined} */ let timer;

  /** @param {number} wanted */
  function show(wanted, keepsPlaying = false) {
    const [from, at] = [place.at, Math.min(Math.max(wanted, 0), last)];
    clearTimeout(timer);
    timer = keepsPlaying && at < last ? setTimeout(() => show(at + 1, true), pace()) : undefined;
    tab.set("replay", Object.assign(place, { at }));
    if (at === from + 1) screen.show(beats[at]);
    else screen.jump(beats[at].view, log.slice(0, beats[at].end), beats[at].deeds);
  }

  /** @param {number} seat */
  function changeSeat(seat) {
    tab.set("replay", { ...place, seat });
    redirect("record");
  }

  screen.stage = (scene) => {
    const { at } = place;
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => show(target.valueAsNumber);
    const slider = h("input", { type: "range", max: last, value: at, oninput, "aria-label": "Step" });
    const toggle = () => (timer ? show(at) : show(at === last ? 0 : at + 1, true));
    return {
      ...((scene.view.over || beats[at].endsDeal) && resultStage(game.layout, scene)),
      status: h("span.timeline", {}, slider, h("span.counter", {}, `${at} / ${last}`)),
      actions: [
        { label: "Back", click: at > 0 && (() => show(at - 1)), repeats: true },
        { label: timer ? "Pause" : "Play", click: toggle, isPrimary: true },
        { label: "Next", click: at < last && (() => show(at + 1)), repeats: true },
      ],
      tools: select(range(seats.length), place.seat, changeSeat, { "aria-label": "Seat" }, screen.name),
    };
  };
  signal.addEventListener("abort", () => clearTimeout(timer));
  show(place.at);
}
