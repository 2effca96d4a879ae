// Times the kit in the folder that the argument names. It leaves the games that it replayed in moves.txt, for replay.c.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const game = await (await import(pathToFileURL(`${folder}/game.mjs`))).load();
const { act } = await import(pathToFileURL(`${folder}/bot.mjs`));

function timed(action, times) {
  const start = performance.now();
  const result = action();
  times.push(performance.now() - start);
  return result;
}

const [games, atTable, alone] = [[], [], []];
let count = 0;
while (count < 10_000) {
  const [table, moves] = [game.deal({ seed: games.length }), []];
  while (!table.over) {
    const view = table.view(table.actor);
    // A forced move needs no network.
    const hasChoice = view.legal.length > 1 || game.about.moves.length === 1;
    moves.push(timed(() => table.botMove("hard"), hasChoice ? atTable : []));
    timed(() => act(view), alone);
    table.play(moves.at(-1));
  }
  games.push(moves);
  count += moves.length;
}
writeFileSync(`${folder}/moves.txt`, games.map((moves, seed) => `{"seed":${seed}}\n${moves.join("\n")}\n`).join(""));

let [start, steps] = [performance.now(), 0];
for (; performance.now() - start < 500; steps += count) {
  for (const [seed, moves] of games.entries()) {
    const table = game.deal({ seed });
    for (const move of moves) table.play(move);
  }
}
const rate = (1000 * steps) / (performance.now() - start);
const slow = (times) => times.sort((first, second) => first - second)[Math.floor(0.99 * times.length)];
console.log(
  JSON.stringify([rate, atTable.reduce((sum, one) => sum + one) / atTable.length, slow(atTable), slow(alone)]),
);
