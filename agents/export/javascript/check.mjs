// Run with `node check.mjs`. It plays the games in games.json with game.mjs, and asks bot.mjs about each position.

// @ts-expect-error: Node's types are not installed.
import { readFileSync } from "node:fs";
// @ts-expect-error: nor are they here.
import { isDeepStrictEqual } from "node:util";

const TOLERANCE = 1e-4;

const bot = await import(new URL("bot.mjs", import.meta.url).href);
const kit = await (await import(new URL("game.mjs", import.meta.url).href)).load();
const { games } = JSON.parse(readFileSync(new URL("games.json", import.meta.url), "utf8"));

let positions = 0;
for (const [game, { seed, decisions }] of games.entries()) {
  const table = kit.deal({ seed });
  for (const [decision, { view, allowed, probabilities, move }] of decisions.entries()) {
    const fail = (file, problem) => {
      throw new Error(`${file} differs at games[${game}].decisions[${decision}]: ${problem}`);
    };
    const own = table.view(view.seat);
    for (const key of Object.keys(view).filter((key) => !isDeepStrictEqual(own[key], view[key]))) {
      fail("game.mjs", `'${key}' is ${JSON.stringify(own[key])}, not ${JSON.stringify(view[key])}.`);
    }
    if (bot.encode) {
      const wanted = bot.manifest.moves.map((name) => Number((allowed ?? view.legal).includes(name)));
      if (!isDeepStrictEqual([...bot.encode(view).mask], wanted)) fail("bot.mjs", "its mask has other moves.");
    }
    // A network of the user's own is only in model.onnx.
    if (bot.probabilities) {
      const answer = bot.probabilities(view);
      for (const [name, recorded] of Object.entries(probabilities)) {
        if (!(Math.abs(answer[name] - recorded) <= TOLERANCE)) {
          fail("bot.mjs", `'${name}' has ${answer[name]}, not ${recorded}.`);
        }
      }
    } else if (bot.act) {
      if (table.botMove(bot.manifest.bot) !== move) fail("game.mjs", `the bot does not choose '${move}'.`);
      if (!view.legal.includes(bot.act(view))) fail("bot.mjs", "its move is not legal.");
    }
    table.play(move);
    positions += 1;
  }
}
console.log(`game.mjs and bot.mjs agree with all ${positions} recorded positions.`);
