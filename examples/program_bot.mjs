// A Uno bot that speaks JSON lines. Play it with: kortspill match uno 'exec:node examples/program_bot.mjs' greedy

import { stdin } from "node:process";
import { createInterface } from "node:readline";

// By slot, which is one seat at one table: how many cards of each colour it has seen played.
const played = new Map();

function choose(view, memory) {
  const holding = (colour) => view.hand.filter((card) => card.startsWith(colour)).length;
  const score = (move) => {
    if (!move.startsWith("play") && !move.startsWith("colour")) return move === "challenge" ? -30 : -20;
    const colour = /red|green|blue|yellow/.exec(move)?.[0] ?? "";
    // Keep the wild cards, and prefer a colour that we hold and that the others have used up.
    return holding(colour) - 10 * Number(move.includes("wild")) + 0.1 * (memory[colour] ?? 0);
  };
  return view.legal.reduce((best, move) => (score(move) > score(best) ? move : best));
}

for await (const line of createInterface({ input: stdin })) {
  const { slot, new_game, events, view } = JSON.parse(line);
  if (new_game) played.set(slot, {});
  const memory = played.get(slot);
  for (const event of events.filter(({ kind }) => kind === "play")) {
    const [colour] = event.cards[0].split("-");
    memory[colour] = (memory[colour] ?? 0) + 1;
  }
  console.log(JSON.stringify({ move: choose(view, memory) }));
}
