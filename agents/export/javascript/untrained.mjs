// What a view's table has that the nearest one of the bot's training had not.

function isSame(first, second) {
  if (!(first && second && typeof first === "object" && typeof second === "object")) return first === second;
  return Object.keys({ ...first, ...second }).every((key) => isSame(first[key], second[key]));
}

/** Rummy's `points` need name only the ranks that differ from the default. */
function ruleIn(view, name, fallback) {
  const value = view.rules?.[name] ?? fallback;
  return name === "points" ? { ...fallback, ...value } : value;
}

export function untrained(manifest, view) {
  const counts = [manifest.players, ...manifest.other_players].includes(view.players)
    ? []
    : [`${view.players} players`];
  const rules = Object.entries(manifest.default_rules).map(([name, fallback]) => [name, ruleIn(view, name, fallback)]);
  const [nearest] = [manifest.rules, ...manifest.other_rules]
    .map((own) => rules.filter(([name, value]) => !isSame(own[name] ?? manifest.default_rules[name], value)))
    .sort((first, second) => first.length - second.length);
  return [...counts, ...nearest.map(([name]) => `this setting of ${name}`)];
}
