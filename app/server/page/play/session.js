// The game in play: dealing one, and keeping it across a reload.

import { request } from "../api.js";
import { isSite } from "../backend.js";
import { emptyDesk } from "../table/screen.js";
import { device, tab } from "../ui/memory.js";
import { go } from "../ui/route.js";

const DEALING = isSite ? "Dealing…" : "Dealing… The very first deal of a game can take a minute or two to prepare.";

const FORMAT = 1;

/** This tab's game, or else the last that any tab played. @returns {Session | undefined} */
export const savedSession = () => [tab.get("session"), device.get("session")].find((kept) => kept?.format === FORMAT);

/** @param {Session} session */
export function saveSession(session) {
  tab.set("session", session);
  device.set("session", session);
}

export function forgetSession() {
  if (device.get("session")?.token === savedSession()?.token) device.set("session", null);
  tab.set("session", null);
}

/** Deal a new game in place of this tab's last, and go to it. @param {Setup} setup @param {AbortSignal} signal */
export async function deal(setup, signal) {
  const body = { ...setup, manners: true, steps: 1 };
  const { token, warnings } = await request("tables", { body, signal, doing: DEALING });
  // A server's table may be another tab's, and ends by itself. A site's never ends.
  const old = isSite ? savedSession() : tab.get("session");
  const ending = { method: "DELETE", token: old?.token, signal: new AbortController().signal };
  if (old) request("table", ending).catch(() => {});
  saveSession({ format: FORMAT, token, setup, warning: warnings[0], shown: 0, desk: emptyDesk() });
  go("table");
}
