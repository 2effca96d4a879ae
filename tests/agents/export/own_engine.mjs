// Prints what Remi's bot.mjs makes of a view, when an app with its own engine writes it in other ways.
import { readFileSync } from "node:fs";

const { encode, manifest, melds, probabilities } = await import(process.argv[2]);
const view = JSON.parse(readFileSync(0, "utf8"));
const warnings = [];
console.warn = (text) => warnings.push(text);

const meld = { ...view.melds[0], id: 1n };
meld.owner = { melds: [meld] };
const alike = [
  {},
  { melds: [meld, view.melds[1]], itself: view },
  { places: [], sheet: [], passed: [] },
  { hand_sizes: Int32Array.from(view.hand_sizes) },
  { rules: { points: { A: manifest.rules.points.A } } },
].map((change) => probabilities({ ...view, ...change }));
const quiet = warnings.length === 0;

const seated = (players) => ({ ...view, players, hand_sizes: Array(players).fill(10) });
const [two, six] = [2, 6].map((players) => Object.keys(probabilities(seated(players))));
const { hand, round_number, seat, hand_sizes } = view;
const laid = melds({ hand, round_number, seat, hand_sizes });
const differs = String(encode(seated(2)).observation) !== String(encode(seated(3)).observation);
console.log(JSON.stringify({ alike, quiet, two, six, laid, differs, warnings }));
