// Prints what the bot.mjs that the argument names offers, and its answers to the views on standard input.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const bot = await import(pathToFileURL(process.argv[2]));
const views = JSON.parse(readFileSync(0, "utf8"));
const answers = views.map((view) => {
  const { observation, mask } = bot.encode({ ...view, unknown_field: 1 });
  return {
    move: bot.act(view),
    easy: bot.act(view, { level: "easy", temperature: 1, random: () => 0.4 }),
    probabilities: bot.probabilities(view),
    sizes: [observation.length, mask.length],
    sum: observation.reduce((sum, feature) => sum + feature, 0),
    melds: view.legal.includes("lay-down") ? bot.melds(view) : null,
  };
});
const offered = (object) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, typeof value]));
console.log(JSON.stringify({ exports: offered(bot), manifest: offered(bot.manifest), answers: { ...answers } }));
