// The functions that a bot's module exports. bot.d.mts describes them.

import { Encoder } from "./features.mjs";
import { Network } from "./network.mjs";
import { untrained } from "./untrained.mjs";

const LAST_RESORT = 1000;

function softmax(scores, temperature) {
  const highest = Math.max(...scores.map(([, logit]) => logit));
  const odds = scores.map(([move, logit]) => [move, Math.exp((logit - highest) / temperature)]);
  const total = odds.reduce((sum, [, one]) => sum + one, 0);
  return odds.map(([move, one]) => [move, one / total]);
}

function draw(chances, random) {
  let left = random();
  for (const [move, chance] of chances) {
    left -= chance;
    if (left < 0) return move;
  }
  return chances.findLast(([, chance]) => chance > 0)[0];
}

/** `read` checks a view. `game` has `complete`, which adds the derived fields, and the game's own functions. */
export function createPlayer(manifest, weights, read, game = { complete: (view) => view }) {
  const { complete, ...own } = game;
  const encoder = new Encoder(manifest);
  const network = new Network(manifest, weights);

  const warned = new Set();

  function encode(view, forgets = false) {
    return { observation: encoder.observation(view, forgets), mask: encoder.mask(view) };
  }

  function warnIfUntrained(view) {
    const differences = untrained(manifest, view).join(" or ");
    if (differences && !warned.has(differences)) {
      warned.add(differences);
      console.warn(`This bot was not trained for ${differences}, and may play worse.`);
    }
  }

  /** [move, logit] for each legal move, in the order of the manifest's moves. */
  function score(given, forgets = false) {
    const view = complete(read(given));
    const inputs = encode(view, forgets);
    warnIfUntrained(view);
    if (view.legal.length === 0) throw new Error("The view has no legal move: it is not this seat's move.");
    const logits = network.logits(inputs);
    const [start, stop] = manifest.last_resort_moves;
    const logitOf = (index) => logits[index] - (index >= start && index < stop ? LAST_RESORT : 0);
    return manifest.moves.flatMap((move, index) => (inputs.mask[index] ? [[move, logitOf(index)]] : []));
  }

  function act(view, { level = manifest.level, temperature = manifest.temperature, random = Math.random } = {}) {
    if (!(Number.isFinite(temperature) && temperature >= 0)) {
      throw new Error(`The temperature must be a number from 0, not ${temperature}.`);
    }
    if (!Object.hasOwn(manifest.levels, level)) {
      throw new Error(`The level must be one of ${Object.keys(manifest.levels).join(", ")}, not ${level}.`);
    }
    const { lapse, near_miss: nearMiss, margin } = manifest.levels[level];
    const scores = score(view, lapse > 0 && random() < lapse);
    const [best, highest] = scores.reduce((first, next) => (next[1] > first[1] ? next : first));
    if (nearMiss > 0 && random() < nearMiss) {
      const near = scores.filter(([, logit]) => logit >= highest - margin);
      return near[Math.floor(random() * near.length)][0];
    }
    return temperature === 0 ? best : draw(softmax(scores, temperature), random);
  }

  return {
    ...Object.fromEntries(Object.entries(own).map(([name, answer]) => [name, (view) => answer(read(view, false))])),
    act,
    encode: (view) => encode(complete(read(view))),
    probabilities: (view) => Object.fromEntries(softmax(score(view), 1)),
  };
}
