// Runs the manifest's `layers`. Each value is a matrix that is allocated once.

function matrix(rows, width) {
  return { rows, width, cells: new Float64Array(rows * width) };
}

function floatsOf(base64) {
  const text = atob(base64);
  const bytes = new DataView(Uint8Array.from(text, (letter) => letter.charCodeAt(0)).buffer);
  return Float32Array.from({ length: text.length / 4 }, (_, index) => bytes.getFloat32(index * 4, true));
}

/** Adds `factor` times one input's weights to a row. `weight` has a row for each input. */
function accumulate(cells, start, width, factor, weight, from) {
  for (let column = 0; column < width; column++) cells[start + column] += factor * weight[from + column];
}

// Each kind takes its layer and inputs, and gives its result with the function that fills it in.
const KINDS = {
  select({ index }, [source]) {
    const result = matrix(index.length, index[0].length);
    const positions = Int32Array.from(index.flat());
    const run = () => {
      for (let at = 0; at < positions.length; at++) result.cells[at] = source.cells[positions[at]];
    };
    return { result, run };
  },
  linear({ name, width }, [source], weights) {
    const result = matrix(source.rows, width);
    const [weight, bias] = [floatsOf(weights[`${name}.weight`]), floatsOf(weights[`${name}.bias`])];
    const run = () => {
      for (let row = 0; row < result.rows; row++) {
        result.cells.set(bias, row * width);
        for (let input = 0; input < source.width; input++) {
          // Most features are zero, and so is half of what a relu gives.
          const factor = source.cells[row * source.width + input];
          if (factor !== 0) accumulate(result.cells, row * width, width, factor, weight, input * width);
        }
      }
    };
    return { result, run };
  },
  relu(_, [source]) {
    const result = matrix(source.rows, source.width);
    const run = () => {
      for (let at = 0; at < result.cells.length; at++) result.cells[at] = Math.max(source.cells[at], 0);
    };
    return { result, run };
  },
  tanh(_, [source]) {
    const result = matrix(source.rows, source.width);
    return { result, run: () => result.cells.set(source.cells.map(Math.tanh)) };
  },
  add(_, [first, second]) {
    const result = matrix(first.rows, first.width);
    const run = () => {
      result.cells.set(first.cells);
      for (let row = 0; row < result.rows; row++) {
        accumulate(result.cells, row * result.width, result.width, 1, second.cells, (row % second.rows) * result.width);
      }
    };
    return { result, run };
  },
  mean(_, [source]) {
    const result = matrix(1, source.width);
    const run = () => {
      result.cells.fill(0);
      for (let row = 0; row < source.rows; row++) {
        accumulate(result.cells, 0, source.width, 1 / source.rows, source.cells, row * source.width);
      }
    };
    return { result, run };
  },
  concat(_, sources) {
    const size = sources.reduce((sum, { cells }) => sum + cells.length, 0);
    const result = matrix(1, size);
    const run = () => {
      let start = 0;
      for (const { cells } of sources) {
        result.cells.set(cells, start);
        start += cells.length;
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
