// A kortspill bot: `act(view)` turns a view, with its `legal` moves, into the name of a move.
// It has no dependencies and holds no rules. The manifest says how to build the features.

const BOT = /* the bot */ null;

export const manifest = BOT.manifest;

const EMPTY = -1;
const SUITS = 4;
const MOVES = new Map(manifest.moves.map((name, index) => [name, index]));
const WEIGHTS = Object.fromEntries(
  Object.entries(BOT.weights).map(([name, text]) => {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return [name, new Float32Array(bytes.buffer)];
  }),
);

/** The move to make. `random` returns a number from 0 up to 1, and is used only above temperature 0. */
export function act(view, { temperature = manifest.temperature, random = Math.random } = {}) {
  const scores = legalLogits(view);
  if (temperature === 0) return scores.reduce((best, next) => (next[1] > best[1] ? next : best))[0];
  const chances = softmax(scores, temperature);
  let left = random();
  return (chances.find(([, chance]) => (left -= chance) < 0) ?? chances.at(-1))[0];
}

/** Each legal move's probability under the trained policy, which is temperature 1. */
export function probabilities(view) {
  return Object.fromEntries(softmax(legalLogits(view), 1));
}

/** The inputs of model.onnx for this view. */
export function encode(view) {
  if (view?.game !== manifest.game) throw new Error(`This bot plays ${manifest.game}, not ${view?.game}.`);
  if (!Number.isInteger(view.seat) || !(view.seat >= 0 && view.seat < view.players)) {
    throw new Error("The view needs 'players', and a 'seat' from 0 to one less than that.");
  }
  if (!Array.isArray(view.legal)) throw new Error("The view needs 'legal', a list of move names.");
  const mask = new Float32Array(MOVES.size);
  for (const move of view.legal) {
    if (!MOVES.has(move)) throw new Error(`In the view's 'legal': unknown move ${JSON.stringify(move)}.`);
    mask[MOVES.get(move)] = 1;
  }
  const blocks = manifest.blocks.map((name) => manifest.features[name]);
  const observation = new Float32Array(blocks.at(-1).stop);
  for (const block of blocks) writeBlock(block, view, observation.subarray(block.start, block.stop));
  return { observation, mask };
}

function writeBlock(block, view, features) {
  const field = manifest.fields[block.field];
  const value = valueOf(block.field, view);
  if (value === undefined) return;
  const direction = manifest.fields.direction ? valueOf("direction", view) : 1;
  if (direction !== 1 && direction !== -1) throw new Error("The view's 'direction' must be 1 or -1.");
  const wrap = (seat) => ((seat % view.players) + view.players) % view.players;
  const width = features.length / block.seats.length;

  block.seats.forEach((steps, index) => {
    if (Math.abs(steps) >= view.players) return;
    const part = features.subarray(index * width, (index + 1) * width);
    if (block.form === "remembered") return part.fill(1);
    const cells = cellsOf(block.field, field.by_seat ? value[wrap(view.seat + steps * direction)] : value);
    if (block.form === "by_suit") {
      const ranks = cells.length / SUITS;
      const isThere = (cell) => cell >= block.least;
      const count = (suit) => cells.slice(suit * ranks, (suit + 1) * ranks).filter(isThere).length;
      return part.set(part.map((_, suit) => Math.min(count(suit), block.cap) / block.cap));
    }
    cells.forEach((cell, place) => {
      if (cell === EMPTY) return;
      if (block.form === "tally") return void (part[place % block.cap] += cell / SUITS);
      const capped = Math.min(block.form === "place" ? wrap((cell - view.seat) * direction) : cell, block.cap);
      if (block.form === "scaled") part[place] = capped / block.cap;
      else if (block.form === "inverse") part[place] = 1 / (1 + capped);
      else part[place * (block.cap + 1) + capped] = 1;
    });
  });
}

/** A field as the view gives it, or its default, or undefined for a memory that is left out. */
function valueOf(name, view) {
  const field = manifest.fields[name];
  const value = name.split(".").reduce((part, key) => part?.[key], view);
  if (value !== undefined) {
    if (field.by_seat && value?.length !== view.players) throw new Error(`The view's '${name}' must list each seat.`);
    return value;
  }
  if (field.memory) return undefined;
  if (!("default" in field)) throw new Error(`The view has no '${name}'.`);
  if (field.kind === "seat" && field.default === null) return view.seat;
  return field.by_seat ? Array(view.players).fill(field.default) : field.default;
}

/** One value as the whole numbers that the engine stores it in. */
function cellsOf(name, value) {
  const { kind, names, values } = manifest.fields[name];
  const refuse = (what) => {
    throw new Error(`The view's '${name}' cannot hold ${JSON.stringify(what)}.`);
  };
  const indexOf = (one, among = names) => (among.includes(one) ? among.indexOf(one) : refuse(one));
  const whole = (one) => (typeof one === "boolean" || (Number.isInteger(one) && one >= 0) ? Number(one) : refuse(one));

  if (kind === "name") return [value === null ? EMPTY : indexOf(value)];
  if (kind === "cards") {
    const counts = names.map(() => 0);
    for (const card of Array.isArray(value) ? value : refuse(value)) counts[indexOf(card)] += 1;
    return counts;
  }
  if (kind === "number by name" || kind === "name by name") {
    const cells = names.map(() => EMPTY);
    for (const [key, one] of Object.entries(value ?? refuse(value))) {
      cells[indexOf(key)] = values ? indexOf(one, values) : whole(one);
    }
    return cells;
  }
  return [whole(value)];
}

// Each value is a list of rows.
const LAYERS = {
  select({ index }, [source]) {
    const flat = source.flat();
    return index.map((row) => row.map((position) => flat[position]));
  },
  linear({ name }, [source]) {
    const weight = WEIGHTS[`${name}.weight`];
    return source.map((row) =>
      Array.from(WEIGHTS[`${name}.bias`], (sum, output) => {
        for (let input = 0; input < row.length; input++) sum += weight[output * row.length + input] * row[input];
        return sum;
      }),
    );
  },
  relu: (_, [source]) => source.map((row) => row.map((cell) => Math.max(cell, 0))),
  tanh: (_, [source]) => source.map((row) => row.map(Math.tanh)),
  add: (_, [first, second]) => first.map((row, r) => row.map((cell, c) => cell + second[r % second.length][c])),
  mean: (_, [source]) => [source[0].map((_, c) => source.reduce((sum, row) => sum + row[c], 0) / source.length)],
  concat: (_, sources) => [sources.flat(2)],
};

/** [move, logit] for each legal move, in the order of the manifest's moves. */
function legalLogits(view) {
  const { observation, mask } = encode(view);
  if (view.legal.length === 0) throw new Error("The view has no legal move: it is not this seat's move.");
  const values = { observation: [Array.from(observation)], mask: [Array.from(mask)] };
  for (const layer of manifest.layers) {
    values[layer.name] = LAYERS[layer.kind](layer, layer.inputs.map((name) => values[name]));
  }
  return manifest.moves.flatMap((move, index) => (mask[index] ? [[move, values.logits[0][index]]] : []));
}

function softmax(scores, temperature) {
  const highest = Math.max(...scores.map(([, logit]) => logit));
  const weights = scores.map(([move, logit]) => [move, Math.exp((logit - highest) / temperature)]);
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return weights.map(([move, weight]) => [move, weight / total]);
}
