// Run with `node check.mjs`. It asks bot.mjs about each position in games.json, and compares with what was recorded.

// @ts-expect-error: Node's types are not installed.
import { readFileSync } from "node:fs";

const TOLERANCE = 1e-4;

const bot = await import(new URL("bot.mjs", import.meta.url).href);
const { games } = JSON.parse(readFileSync(new URL("games.json", import.meta.url), "utf8"));

let positions = 0;
for (const [game, { decisions }] of games.entries()) {
  for (const [decision, { view, probabilities }] of decisions.entries()) {
    const answer = bot.probabilities(view);
    for (const [move, recorded] of Object.entries(probabilities)) {
      if (!(Math.abs(answer[move] - recorded) <= TOLERANCE)) {
        throw new Error(`games[${game}].decisions[${decision}]: '${move}' has ${answer[move]}, not ${recorded}.`);
      }
    }
    positions += 1;
  }
}
console.log(`bot.mjs agrees with all ${positions} recorded positions.`);
