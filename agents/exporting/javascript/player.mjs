// The functions that a bot's module exports. bot.d.mts describes them.

import { Encoder } from "./features.mjs";
import { Network } from "./network.mjs";

function softmax(scores, temperature) {
  const highest = Math.max(...scores.map(([, logit]) => logit));
  const odds = scores.map(([move, logit]) => [move, Math.exp((logit - highest) / temperature)]);
  const total = odds.reduce((sum, [, one]) => sum + one, 0);
  return odds.map(([move, one]) => [move, one / total]);
}

/** `complete` adds to a view the fields that are worked out from its others. */
export function createPlayer(manifest, weights, complete = (view) => view) {
  const encoder = new Encoder(manifest);
  const network = new Network(manifest, weights);

  function encode(view) {
    const mask = encoder.mask(encoder.check(view));
    return { observation: encoder.observation(complete(view)), mask };
  }

  /** [move, logit] for each legal move, in the order of the manifest's moves. */
  function score(view) {
    const inputs = encode(view);
    if (view.legal.length === 0) throw new Error("The view has no legal move: it is not this seat's move.");
    const logits = network.logits(inputs);
    return manifest.moves.flatMap((move, index) => (inputs.mask[index] ? [[move, logits[index]]] : []));
  }

  function act(view, { temperature = manifest.temperature, random = Math.random } = {}) {
    if (!(Number.isFinite(temperature) && temperature >= 0)) {
      throw new Error(`The temperature must be a number from 0, not ${temperature}.`);
    }
    const scores = score(view);
    if (temperature === 0) return scores.reduce((best, next) => (next[1] > best[1] ? next : best))[0];
    const chances = softmax(scores, temperature);
    let left = random();
    for (const [move, chance] of chances) {
      left -= chance;
      if (left < 0) return move;
    }
    return chances.findLast(([, chance]) => chance > 0)[0];
  }

  return { act, encode, probabilities: (view) => Object.fromEntries(softmax(score(view), 1)) };
}
