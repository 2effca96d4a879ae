// The game and its tables. game.d.mts describes them.

function whole(what, value) {
  if (value !== (value | 0)) throw new Error(`${what} must be a whole number, not ${shown(value)}.`);
  return value;
}

function named(what, value) {
  if (typeof value !== "string" || !value) throw new Error(`${what} must be a name, not ${shown(value)}.`);
  return value;
}

/** JSON has no BigInt or Map, and would write null for what is no finite number. The core refuses a text for that. */
function forJson(_, value) {
  if (value instanceof Map) return Object.fromEntries(value);
  const isOdd = typeof value === "number" ? !Number.isFinite(value) : typeof value === "bigint";
  return isOdd ? String(value) : value;
}

// Closures, since a class's private fields break under the proxies of Vue and its like.
function createTable(core, numbers, request, text) {
  const handle = {};
  core.hold(undefined);
  core.call(request, text);
  core.hold(handle);

  function call(request, text, first, second, temperature) {
    core.hold(handle);
    return core.call(request, text, first, second, temperature);
  }
  function callWithMove(request, move) {
    const number = numbers.get(move);
    return call(request, number === undefined ? named("The move", move) : "", number ?? -1);
  }
  const json = (request, first, second) => JSON.parse(core.text(call(request, "", first, second)));
  let actor = core.head(Head.actor);

  return Object.assign(Object.create(TABLE), {
    players: core.head(Head.players),
    [READ]: (payoffs) => (payoffs ? json(Ask.payoffs) : actor),
    [ASK]: (...request) => core.bytes(call(...request)),
    view: (seat) => json(Ask.view, whole("The seat", seat)),
    events: (seat, since = 0) => json(Ask.events, whole("The seat", seat), whole("'since'", since)),
    save: () => core.text(call(Ask.save)),

    play(move) {
      callWithMove(Ask.play, move);
      actor = core.head(Head.actor);
    },

    botMove(bot = core.about.bot, options = undefined) {
      call(Ask.botMove, named("The bot", bot), 0, 0, temperatureIn(options));
      return core.about.moves[core.head(Head.chosen)];
    },

    appraise(move) {
      const [better, gain, unit] = JSON.parse(core.text(callWithMove(Ask.appraise, move)));
      return { better: core.about.moves[better], gain, unit: unit ? "points" : "payoff" };
    },
  });
}

// For the requests that only a site's table makes.
const ASK = Symbol("ask");
// Getters on each table would make it slow to create and to use.
const READ = Symbol("read");
const TABLE = {
  get actor() {
    return this[READ](false);
  },
  get over() {
    return this.actor < 0;
  },
  get payoffs() {
    return this[READ](true);
  },
};

/** Below 0 for the bot's own. */
function temperatureIn(options) {
  if (options === undefined) return -1;
  if (!isObject(options) || Object.keys(options).some((key) => key !== "temperature")) {
    throw new Error("The options of botMove are an object such as { temperature: 0 }.");
  }
  if (options.temperature !== undefined) checkTemperature(options.temperature);
  return options.temperature ?? -1;
}

function createGame(core) {
  const numbers = new Map(core.about.moves.map((move, number) => [move, number]));
  return {
    about: structuredClone(core.about),

    /** @param {any} options */
    deal(options = {}) {
      if (!isObject(options)) {
        throw new Error(`The options of a deal are an object with players, rules and seed, not ${shown(options)}.`);
      }
      const seed = options.seed ?? Math.floor(Math.random() * 2 ** 53);
      if (typeof seed === "number" && seed > Number.MAX_SAFE_INTEGER) {
        throw new Error(`The seed ${seed} is too large to be exact. Give it as a BigInt.`);
      }
      return createTable(core, numbers, Ask.deal, JSON.stringify({ ...options, seed }, forJson));
    },

    restore(save) {
      if (typeof save !== "string") throw new Error(`A saved game is the string that save() gave, not ${shown(save)}.`);
      return createTable(core, numbers, Ask.restore, save);
    },
  };
}

async function read(source) {
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return source;
  const scheme = /^([a-z]{2,}):/.exec(source)?.[1];
  // A page in Electron or jsdom has Node too, but its paths are those of a server.
  if (globalThis.process?.versions?.node && (scheme === "file" || !(scheme || globalThis.location))) {
    // As a variable, so that a bundler for browsers leaves it alone.
    const files = "node:fs/promises";
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(
      scheme ? new URL(source) : source,
    );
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
  return createGame(core.start(await WebAssembly.instantiate(module, core.imports)));
}
