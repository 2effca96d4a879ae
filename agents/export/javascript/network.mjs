// Runs the manifest's `layers`. Each value is a matrix that is allocated once.

/** `present` lists the rows that a gate lets through. The others are never worked out, and never read. */
function matrix(rows, width, present = [...Array(rows).keys()]) {
  return { rows, width, present, cells: new Float64Array(rows * width) };
}

function floatsOf(base64) {
  return Float64Array.from(new Float32Array(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer));
}

/** Adds `factor` times a row of `source` to a row of `target`. */
function accumulate(target, targetRow, source, sourceRow, width, factor) {
  const to = targetRow * width;
  const from = sourceRow * width;
  for (let column = 0; column < width; column++) target[to + column] += factor * source[from + column];
}

function cellByCell(change) {
  return (_, [source]) => {
    const { width, present } = source;
    const result = matrix(source.rows, width, present);
    const run = () => {
      for (const row of present) {
        for (let at = row * width; at < (row + 1) * width; at++) result.cells[at] = change(source.cells[at]);
      }
    };
    return { result, run };
  };
}

function openRows({ rows, width, cells }, present) {
  present.length = 0;
  for (let row = 0; row < rows; row++) {
    if (cells.subarray(row * width, (row + 1) * width).some((cell) => cell !== 0)) present.push(row);
  }
}

// Each kind takes its layer and inputs, and gives its result with the function that fills it in.
const KINDS = {
  select({ index }, [source, gate]) {
    const result = matrix(index.length, index[0].length);
    const { width, present } = result;
    const positions = Int32Array.from(index.flat());
    const run = () => {
      if (gate) openRows(gate, present);
      for (const row of present) {
        for (let at = row * width; at < (row + 1) * width; at++) result.cells[at] = source.cells[positions[at]];
      }
    };
    return { result, run };
  },
  linear({ name, width }, [source], weights) {
    const result = matrix(source.rows, width, source.present);
    const [weight, bias] = [floatsOf(weights[`${name}.weight`]), floatsOf(weights[`${name}.bias`])];
    const run = () => {
      for (const row of result.present) {
        result.cells.set(bias, row * width);
        for (let input = 0; input < source.width; input++) {
          // Most features are zero, and so is half of what a relu gives. The weight has a row for each input.
          const factor = source.cells[row * source.width + input];
          if (factor !== 0) accumulate(result.cells, row, weight, input, width, factor);
        }
      }
    };
    return { result, run };
  },
  relu: cellByCell((cell) => Math.max(cell, 0)),
  tanh: cellByCell(Math.tanh),
  add(_, [first, second]) {
    const result = matrix(first.rows, first.width, first.present);
    const run = () => {
      result.cells.set(first.cells);
      for (const row of result.present) accumulate(result.cells, row, second.cells, row % second.rows, result.width, 1);
    };
    return { result, run };
  },
  mean(_, [{ width, present, cells }]) {
    const result = matrix(1, width);
    const run = () => {
      result.cells.fill(0);
      for (const row of present) accumulate(result.cells, 0, cells, row, width, 1 / present.length);
    };
    return { result, run };
  },
  concat(_, sources) {
    const size = sources.reduce((sum, { cells }) => sum + cells.length, 0);
    const result = matrix(1, size);
    let start = 0;
    const parts = sources.map(({ cells }) => {
      start += cells.length;
      return result.cells.subarray(start - cells.length, start);
    });
    const run = () => {
      result.cells.fill(0);
      for (const [index, { width, present, cells }] of sources.entries()) {
        for (const row of present) accumulate(parts[index], row, cells, row, width, 1);
      }
    };
    return { result, run };
  },
};

export class Network {
  constructor(manifest, weights) {
    const features = manifest.features[manifest.blocks.at(-1)].stop;
    const values = { observation: matrix(1, features), mask: matrix(1, manifest.moves.length) };
    this.steps = manifest.layers.map((layer) => {
      const inputs = layer.inputs.map((name) => values[name]);
      const { result, run } = KINDS[layer.kind](layer, inputs, weights);
      values[layer.name] = result;
      return run;
    });
    this.values = new Map(Object.entries(values));
  }

  /** One for each move, legal or not, in a buffer that the next call reuses. */
  logits({ observation, mask }) {
    this.values.get("observation").cells.set(observation);
    this.values.get("mask").cells.set(mask);
    for (const run of this.steps) run();
    return this.values.get("logits").cells;
  }
}
