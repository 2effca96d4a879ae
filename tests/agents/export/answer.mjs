// Reads a list of views from standard input, and prints what the exported bot makes of each.
import { readFileSync } from "node:fs";

const { act, encode, melds, probabilities } = await import(new URL("bot.mjs", process.argv[2]));

function answer(view) {
  try {
    return {
      move: act(view),
      sampled: act(view, { temperature: 2, random: () => 0.499 }),
      probabilities: probabilities(view),
      melds: view.legal.includes("lay-down") ? melds(view) : undefined,
      observation: Array.from(encode(view).observation),
      mask: Array.from(encode(view).mask),
    };
  } catch (error) {
    return { error: error.message };
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(answer)));
