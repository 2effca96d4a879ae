// From a view to the network's inputs. The manifest's `features` and `fields` say how.

const EMPTY = -1;
const SUITS = 4;

function numbered(names = []) {
  return new Map(names.map((name, index) => [name, index]));
}

/** Reads one field of a view as the whole numbers that the engine stores it in. */
class Field {
  constructor(name, description) {
    this.name = name;
    this.path = name.split(".");
    this.description = description;
    this.names = numbered(description.names);
    this.values = numbered(description.values);
  }

  /** As the view gives it, or its default, or undefined for a memory that is left out. */
  valueIn(view) {
    const { kind, memory, by_seat: bySeat, default: fallback } = this.description;
    const value = this.path.reduce((part, key) => part?.[key], view);
    if (value !== undefined) {
      if (bySeat && !(Array.isArray(value) && value.length === view.players)) {
        throw new Error(`The view's '${this.name}' must list each seat.`);
      }
      if (kind === "seat" && [value].flat().some((seat) => seat >= view.players)) this.refuse(value);
      return value;
    }
    if (memory) return undefined;
    if (fallback === undefined) throw new Error(`The view has no '${this.name}'.`);
    if (kind === "seat" && fallback === null) return view.seat;
    return bySeat ? Array(view.players).fill(fallback) : fallback;
  }

  cells(value) {
    const { kind } = this.description;
    if (kind === "name") return [value === null ? EMPTY : this.indexOf(value)];
    if (kind === "cards") {
      const counts = Array(this.names.size).fill(0);
      for (const card of Array.isArray(value) ? value : this.refuse(value)) counts[this.indexOf(card)] += 1;
      return counts;
    }
    if (kind === "number by name" || kind === "name by name") {
      const cells = Array(this.names.size).fill(EMPTY);
      for (const [key, one] of Object.entries(value && typeof value === "object" ? value : this.refuse(value))) {
        cells[this.indexOf(key)] = this.values.size ? this.indexOf(one, this.values) : this.whole(one);
      }
      return cells;
    }
    return [this.whole(value)];
  }

  indexOf(name, among = this.names) {
    return among.get(name) ?? this.refuse(name);
  }

  whole(value) {
    return typeof value === "boolean" || (Number.isInteger(value) && value >= 0) ? Number(value) : this.refuse(value);
  }

  /** @returns {never} */
  refuse(value) {
    throw new Error(`The view's '${this.name}' cannot hold ${JSON.stringify(value)}.`);
  }
}

/** Writes the features of one seat's cells. `stepsTo` tells how far on from the viewer a seat is. */
function writeCells({ form, cap, least }, cells, stepsTo, features) {
  if (form === "by_suit") {
    const ranks = cells.length / SUITS;
    for (let suit = 0; suit < SUITS; suit++) {
      const there = cells.slice(suit * ranks, (suit + 1) * ranks).filter((cell) => cell >= least);
      features[suit] = Math.min(there.length, cap) / cap;
    }
    return;
  }
  for (let place = 0; place < cells.length; place++) {
    if (cells[place] === EMPTY) continue;
    const capped = Math.min(form === "place" ? stepsTo(cells[place]) : cells[place], cap);
    if (form === "tally") features[place % cap] += cells[place] / SUITS;
    else if (form === "scaled") features[place] = capped / cap;
    else if (form === "inverse") features[place] = 1 / (1 + capped);
    else features[place * (cap + 1) + capped] = 1;
  }
}

export class Encoder {
  constructor(manifest) {
    this.moves = numbered(manifest.moves);
    this.blocks = manifest.blocks.map((name) => manifest.features[name]);
    this.fields = new Map(Object.entries(manifest.fields).map(([name, field]) => [name, new Field(name, field)]));
  }

  mask(view) {
    const mask = new Float32Array(this.moves.size);
    for (const move of view.legal) mask[this.moves.get(move)] = 1;
    return mask;
  }

  observation(view, forgets) {
    const direction = this.fields.has("direction") ? this.fields.get("direction").valueIn(view) : 1;
    if (direction !== 1 && direction !== -1) throw new Error("The view's 'direction' must be 1 or -1.");
    const wrap = (seat) => ((seat % view.players) + view.players) % view.players;
    const stepsTo = (seat) => wrap((seat - view.seat) * direction);

    const observation = new Float32Array(this.blocks.at(-1).stop);
    for (const block of this.blocks) {
      const field = this.fields.get(block.field);
      const value = field.valueIn(view);
      if (value === undefined || (forgets && field.description.memory)) continue;
      const width = (block.stop - block.start) / block.seats.length;
      for (const [index, steps] of block.seats.entries()) {
        if (Math.abs(steps) >= view.players) continue;
        const features = observation.subarray(block.start + index * width, block.start + (index + 1) * width);
        const own = field.description.by_seat ? value[wrap(view.seat + steps * direction)] : value;
        if (block.form === "remembered") features.fill(1);
        else writeCells(block, field.cells(own), stepsTo, features);
      }
    }
    return observation;
  }
}
