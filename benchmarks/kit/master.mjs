// Prints the milliseconds within which `master` makes 99% of its choices, in the kit that the argument names.
import { pathToFileURL } from "node:url";

const CHOICES = 300;
// A game goes on by `hard`, and only some of its choices are searched, so that they come from all its stages.
const EVERY = 7;

const game = await (await import(pathToFileURL(`${process.argv[2]}/game.mjs`))).load();
const times = [];
for (let [seed, moves] = [0, 0]; times.length < CHOICES; seed++) {
  const table = game.deal({ seed });
  while (!table.over && times.length < CHOICES) {
    const hasChoice = table.view(table.actor).legal.length > 1 || game.about.moves.length === 1;
    if (hasChoice && moves++ % EVERY === 0) {
      const start = performance.now();
      table.botMove("master");
      times.push(performance.now() - start);
    }
    table.play(table.botMove("hard"));
  }
}
console.log(times.sort((first, second) => first - second)[Math.floor(0.99 * CHOICES)]);
