// Going between the lobby, a table and a saved game, and back to where we were after a reload.

import { Refusal, request } from "./api.js";
import { button, fill, find, h } from "./dom.js";
import { LAYOUTS } from "./games/index.js";
import { plain } from "./games/plain.js";
import { onKey } from "./keyboard.js";
import { LiveTable } from "./live.js";
import { showLobby } from "./lobby.js";
import { preferences, tab } from "./memory.js";
import { notify } from "./notices.js";
import { showReplay } from "./replay.js";
import { showRules } from "./rules.js";

const GONE = 404;
const LARGEST_RECORD = 8 * 2 ** 20;

/** @type {GameEntry[]} */
let games = [];
let current = new AbortController();

/**
 * Stop whatever is going on and do this instead. A refusal is shown, and leaves the screen as it is.
 * @param {(signal: AbortSignal) => Promise<void>} activity
 */
async function begin(activity) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  notify();
  try {
    await activity(signal);
  } catch (error) {
    if (signal.aborted) return;
    const table = tab.get("table");
    if (error instanceof Refusal && error.status === GONE && table) {
      tab.set("table", null);
      if (!document.querySelector(".room")) lobby();
      notify(
        "This table has expired, or the server was restarted. ",
        button("New game", () => start(table.setup)),
      );
    } else if (error instanceof Refusal) {
      notify(`${error.message} `, !document.querySelector(".lobby") && button("Reload", () => location.reload()));
    } else {
      notify("Something went wrong on this page. ", button("Back to the games", lobby));
      throw error;
    }
  }
}

/** Set the header for a game, or with none for the lobby. @param {View=} view */
function enter(view) {
  const game = games.find(({ name }) => name === view?.game);
  find("#title").textContent = game?.title ?? "kortspill";
  document.title = game ? `${game.title} · kortspill` : "kortspill";
  find("#table-tools").hidden = !game;
  find("#rules").onclick = () => game && view && showRules(game, view.rules);
  scrollTo(0, 0);
  return /** @type {GameEntry} */ (game);
}

function endTable() {
  const token = tab.get("table")?.token;
  // If this fails, the table expires by itself.
  if (token) request("table", { method: "DELETE", token }).catch(() => {});
  for (const key of ["table", "log"]) tab.set(key, null);
}

function lobby() {
  current.abort();
  notify();
  tab.set("away", true);
  for (const key of ["record", "seat", "step"]) tab.set(key, null);
  enter();
  showLobby(games, { start, open, resume: tab.get("table") ? resume : undefined });
}

function resume() {
  begin(async (signal) => sit(await request("table", { token: tab.get("table").token, signal }), signal));
}

/** @param {Setup} setup */
function start(setup) {
  begin(async (signal) => {
    const slow = setTimeout(notify, 1000, "Dealing… The very first deal of a game can take a minute to prepare.");
    const body = { ...setup, rules: { ...setup.rules, ...LAYOUTS[setup.game].rules }, manners: true, steps: 1 };
    const opened = await request("tables", { body, signal }).finally(() => clearTimeout(slow));
    notify(...opened.warnings.slice(0, 1));
    endTable();
    tab.set("table", { token: opened.token, setup });
    await sit(opened, signal);
  });
}

/** @param {Update} update @param {AbortSignal} signal */
function sit(update, signal) {
  const { token, setup } = tab.get("table");
  tab.set("away", false);
  const leave = () => {
    endTable();
    lobby();
  };
  const again = button("New game", () => start({ ...setup, seed: undefined }), { class: "primary" });
  return new LiveTable(enter(update.view), token, update, signal).run([again, button("Other games", leave)]);
}

/** @param {File} file */
async function open(file) {
  if (file.size > LARGEST_RECORD) return notify(`${file.name} is larger than the limit of 8 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // PowerShell saves a command's output as UTF-16.
  replay(new TextDecoder(bytes[0] === 0xff ? "utf-16" : "utf-8").decode(bytes), 0);
}

/** @param {string} record @param {number} seat */
function replay(record, seat) {
  return begin(async (signal) => {
    tab.set("record", null);
    const seen = await request(`replay?seat=${seat}`, { body: record, signal });
    tab.set("record", record);
    tab.set("seat", seat);
    enter(seen.steps[0].view);
    showReplay(seen, signal, (other) => replay(record, other));
  });
}

const paceField = /** @type {HTMLSelectElement} */ (find("#pace"));
paceField.value = preferences.get("pace") ?? paceField.value;
paceField.onchange = () => preferences.set("pace", paceField.value);
find("#leave").onclick = lobby;
addEventListener("keydown", onKey);

begin(async (signal) => {
  fill(find("main"), h("p.more", {}, "Loading…"));
  games = await request("games", { signal });
  for (const game of games) if (!Object.hasOwn(LAYOUTS, game.name)) LAYOUTS[game.name] = plain(game);
  if (tab.get("record")) replay(tab.get("record"), tab.get("seat"));
  else if (tab.get("table") && !tab.get("away")) resume();
  else lobby();
});
