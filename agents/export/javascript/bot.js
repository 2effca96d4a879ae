// A bot for an app that has its own engine. bot.d.mts describes it.

function isSame(first, second) {
  if (!(first && second && typeof first === "object" && typeof second === "object")) return first === second;
  return Object.keys({ ...first, ...second }).every((key) => isSame(first[key], second[key]));
}

/** Whether a bot for any rules learned this value of a house rule. */
function isFamiliar(manifest, name, value) {
  const learned = manifest.family_rules[name] ?? [];
  if (learned === "any") return true;
  const numbers = typeof value === "number" ? learned.filter((one) => typeof one === "number") : [];
  const isBetween = Math.min(...numbers) <= value && value <= Math.max(...numbers);
  return isBetween || [...learned, manifest.default_rules[name]].some((one) => isSame(one, value));
}

/** What a view's table has that the nearest one of the bot's training had not. */
function untrained(manifest, view, inForce) {
  const isKnownCount = [manifest.players, ...manifest.other_players].includes(view.players);
  const rules = Object.keys(manifest.default_rules)
    .map((name) => [name, inForce[name]])
    .filter(([name, value]) => !(manifest.family_rules && isFamiliar(manifest, name, value)));
  const [nearest] = [manifest.rules, ...manifest.other_rules]
    .map((own) => rules.filter(([name, value]) => !isSame(own[name] ?? manifest.default_rules[name], value)))
    .sort((first, second) => first.length - second.length);
  const unknown = Object.keys(view.rules ?? {}).filter((name) => !Object.hasOwn(inForce, name));
  const settings = [...nearest.map(([name]) => name), ...unknown].map((name) => `this setting of ${name}`);
  return isKnownCount ? settings : [`${view.players} players`, ...settings];
}

/** Only these keys, since an app's own may hold what JSON cannot. JSON would write null for NaN. */
function only(keys, object) {
  const kept = {};
  for (const key of keys) {
    const value = object[key];
    const isOdd = typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
    kept[key] = isOdd ? String(value) : ArrayBuffer.isView(value) ? Object.values(value) : value;
  }
  return kept;
}

/** `fields` has the view's fields in the core's order, each with the keys of its objects if it lists any. */
// biome-ignore lint/correctness/noUnusedVariables: the module's last line calls it
function createBot(base64, manifest, fields, previews) {
  const [warned, keys] = [new Set(), ["game", "players", "legal", ...Object.keys(fields)]];
  const nested = Object.entries(fields).filter(([, inner]) => inner);
  let started;

  /** Compiled at the first use. */
  function core() {
    if (!started) {
      const letters = atob(base64);
      const bytes = new Uint8Array(letters.length);
      for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
      const module = new WebAssembly.Module(bytes);
      const made = new Core(module, bytes.length);
      started = made.start(new WebAssembly.Instance(module, made.imports));
    }
    return started;
  }

  function ask(request, view, { more = [], first = 0, second = 0, temperature = 0 } = {}) {
    if (!isObject(view)) throw new Error(`A view is an object of names and values, not ${shown(view)}.`);
    const rules = isObject(view.rules) ? only(Object.keys(core().about.rules), view.rules) : view.rules;
    const known = { ...only(keys, view), rules };
    for (const [name, inner] of nested) {
      if (Array.isArray(known[name])) known[name] = known[name].map((one) => (isObject(one) ? only(inner, one) : one));
    }
    return core().call(request, JSON.stringify([known, ...more]), first, second, temperature);
  }

  /** For the view that was asked about last. */
  function warnIfUntrained(view) {
    const inForce = JSON.parse(core().text(core().call(Ask.rules)));
    const differences = untrained(manifest, view, inForce).join(" or ");
    if (differences && !warned.has(differences)) {
      warned.add(differences);
      console.warn(`This bot was not trained for ${differences}, and may play worse.`);
    }
  }

  const exported = manifest.level ?? manifest.bot;

  function act(view, { level = exported, temperature = manifest.temperature ?? 0, random = Math.random } = {}) {
    checkTemperature(temperature);
    const { bots, has_skill_dial: hasDial } = core().about;
    const isOnDial = hasDial && typeof level === "string" && level.startsWith("skill@");
    if (!(isOnDial || bots.includes(level))) {
      throw new Error(`The level must be one of ${bots.join(", ")}${hasDial ? " or skill@X" : ""}, not ${level}.`);
    }
    // Each random number is asked for only if it is used. A rule-based bot makes its generator of one.
    const mayUseAll = manifest.levels && (isOnDial || level === "beginner");
    const own = mayUseAll ? { lapse: 1, near_miss: 1 } : manifest.levels?.[level];
    const lapse = own?.lapse > 0 ? random() : 1;
    const miss = own?.near_miss > 0 ? random() : 1;
    const move = !own || temperature > 0 || miss < own.near_miss ? random() : 0;
    const length = ask(Ask.act, view, {
      more: [move, miss, move, lapse, isOnDial ? random() : 1, level],
      first: bots.indexOf(level),
      temperature,
    });
    const name = core().text(length);
    if (own) warnIfUntrained(view);
    return name;
  }

  function probabilities(view) {
    const length = ask(Ask.weigh, view);
    const odds = new Float64Array(core().bytes(length).slice().buffer);
    warnIfUntrained(view);
    const [total, legal] = [odds.reduce((sum, one) => sum + one), new Set(view.legal)];
    return Object.fromEntries(
      core().about.moves.flatMap((move, at) => (legal.has(move) ? [[move, odds[at] / total]] : [])),
    );
  }

  function encode(view) {
    const length = ask(Ask.encode, view);
    const [bytes, split] = [core().bytes(length), length - manifest.moves.length];
    return {
      observation: new Float32Array(bytes.slice(0, split).buffer),
      mask: new Float32Array(bytes.subarray(split)),
    };
  }

  const preview = (name, index) => (view) => {
    const given = isObject(view) ? { ...view, players: view.players ?? view.hand_sizes?.length } : view;
    const length = ask(Ask.preview, given, { first: index + 1, second: Object.keys(fields).indexOf(name) });
    return JSON.parse(core().text(length));
  };
  return { act, probabilities, encode, ...Object.fromEntries(previews.map((name, at) => [name, preview(name, at)])) };
}
