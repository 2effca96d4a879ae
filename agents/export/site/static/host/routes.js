// The routes of docs/server.md that the page uses. Each request opens its table from the store, and stores it last.

import { hint } from "./hint.js";
import { checkBot, HostedTable } from "./hosted.js";
import { facts } from "./kit.js";
import { FAILED, GONE, Refusal } from "./refusal.js";
import { review } from "./review.js";

const [OK, CREATED, NO_CONTENT] = [200, 201, 204];
const MOST_STEPS = 100;

/** Returns a function from a request to its reply's status and text. */
export function createRoutes(game, store) {
  const open = async (token) => HostedTable.open(game, token && (await store.get(token)));

  /** A route that moves. */
  const acting = (act) => async (asked, token) => {
    const hosted = await open(token);
    const reply = hosted.once(asked, () => act(hosted, asked, asked.steps ?? MOST_STEPS));
    await store.put(token, hosted.text);
    return reply;
  };

  const routes = {
    "GET games": () => [facts.entry],
    [`GET games/${facts.entry.name}`]: () => facts.details,
    async "POST tables"(asked) {
      const hosted = HostedTable.deal(game, asked);
      const update = hosted.update(hosted.session.begin(asked.steps ?? MOST_STEPS));
      return { token: await store.add(hosted.text), warnings: hosted.warnings, ...update };
    },
    "GET table": async (_, token) => (await open(token)).update([]),
    "POST table/moves": acting((hosted, { moves = [], slips = [] }, most) => hosted.play(moves, slips, most)),
    "POST table/reaction": acting(({ session }, { seconds }, most) => session.react(seconds, most)),
    "POST table/catch": acting(({ session }, { seat }, most) => session.catch(seat, most)),
    "GET table/log": async (_, token) => ({ steps: (await open(token)).session.log() }),
    "GET table/hint": async ({ bot = facts.entry.default_bot }, token) => hint(await open(token), checkBot(bot)),
    "GET table/review": async (_, token) => review(game, await open(token)),
    "DELETE table": (_, token) => store.remove(token),
  };

  async function answer({ method, path, token, body }) {
    const [place, query] = path.split("?");
    const name = `${method} ${decodeURIComponent(place)}`;
    try {
      if (!Object.hasOwn(routes, name)) throw new Refusal(`A site has no ${name}.`, GONE);
      const asked = body ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(query));
      const reply = await routes[name](asked, token);
      if (reply === undefined) return { status: NO_CONTENT, text: null };
      return { status: name === "POST tables" ? CREATED : OK, text: JSON.stringify(reply) };
    } catch (error) {
      const detail = error instanceof Refusal ? error.message : `The game failed and played nothing: ${error.message}`;
      return { status: error.status ?? FAILED, text: JSON.stringify({ detail }) };
    }
  }

  // The store answers later, so requests take turns to keep each from reading what the one before has not yet stored.
  let turn = Promise.resolve(null);
  return (request) => {
    turn = turn.then(() => answer(request));
    return turn;
  };
}
