// The game and its tables. game.d.mts describes them.

function whole(what, value) {
  if (value !== (value | 0)) throw new Error(`${what} must be a whole number, not ${shown(value)}.`);
  return value;
}

function named(what, value) {
  if (typeof value !== "string" || !value) throw new Error(`${what} must be a name, not ${shown(value)}.`);
  return value;
}

/** JSON has no BigInt, and would write null for what is no finite number. The core refuses a text in their place. */
function asText(_, value) {
  const isOdd = typeof value === "number" ? !Number.isFinite(value) : typeof value === "bigint";
  return isOdd ? String(value) : value;
}

class Table {
  #core;
  #numbers;
  #handle = {};
  #actor;
  #players;

  constructor(core, numbers, request, text) {
    this.#core = core;
    this.#numbers = numbers;
    core.hold(undefined);
    core.call(request, text);
    core.hold(this.#handle);
    this.#actor = core.head(Head.actor);
    this.#players = core.head(Head.players);
  }

  #call(request, text, first, second, temperature) {
    this.#core.hold(this.#handle);
    return this.#core.call(request, text, first, second, temperature);
  }

  #json(request, first, second) {
    return JSON.parse(this.#core.text(this.#call(request, "", first, second)));
  }

  get players() {
    return this.#players;
  }

  get actor() {
    return this.#actor;
  }

  get over() {
    return this.#actor < 0;
  }

  get payoffs() {
    return this.#json(Ask.payoffs);
  }

  view(seat) {
    return this.#json(Ask.view, whole("The seat", seat));
  }

  events(seat, since = 0) {
    return this.#json(Ask.events, whole("The seat", seat), whole("'since'", since));
  }

  play(move) {
    const number = this.#numbers.get(move);
    this.#call(Ask.play, number === undefined ? named("The move", move) : "", number ?? -1);
    this.#actor = this.#core.head(Head.actor);
  }

  botMove(bot = this.#core.about.bot, { temperature = undefined } = {}) {
    if (temperature !== undefined) checkTemperature(temperature);
    this.#call(Ask.botMove, named("The bot", bot), 0, 0, temperature ?? -1);
    return this.#core.about.moves[this.#core.head(Head.chosen)];
  }

  save() {
    return this.#core.text(this.#call(Ask.save));
  }
}

class Game {
  #core;
  #numbers;

  constructor(core) {
    this.#core = core;
    this.#numbers = new Map(core.about.moves.map((move, number) => [move, number]));
    this.about = structuredClone(core.about);
  }

  /** @param {any} options */
  deal(options = {}) {
    if (typeof options !== "object" || !options || Array.isArray(options)) {
      throw new Error(`The options of a deal are an object with players, rules and seed, not ${shown(options)}.`);
    }
    const seed = options.seed ?? Math.floor(Math.random() * 2 ** 53);
    if (typeof seed === "number" && seed > Number.MAX_SAFE_INTEGER) {
      throw new Error(`The seed ${seed} is too large to be exact. Give it as a BigInt.`);
    }
    return new Table(this.#core, this.#numbers, Ask.deal, JSON.stringify({ ...options, seed }, asText));
  }

  restore(save) {
    if (typeof save !== "string") throw new Error(`A saved game is the string that save() gave, not ${shown(save)}.`);
    return new Table(this.#core, this.#numbers, Ask.restore, save);
  }
}

async function read(source) {
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return source;
  if (String(source).startsWith("file:") && globalThis.process?.versions?.node) {
    // As a variable, so that a bundler for browsers leaves it alone.
    const files = "node:fs/promises";
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(new URL(source));
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
}

// biome-ignore lint/correctness/noUnusedVariables: the module's last line exports it
async function loadGame(source) {
  let core;
  let module;
  try {
    const bytes = await read(source);
    module = await WebAssembly.compile(bytes);
    core = new Core(module, bytes.byteLength);
  } catch (cause) {
    const fix = "Keep core.wasm beside game.mjs, or give load() its address or its bytes.";
    throw new Error(`The kit's core could not be loaded: ${cause.message}. ${fix}`, { cause });
  }
  return new Game(core.start(await WebAssembly.instantiate(module, core.imports)));
}
