// What a view's table has that the nearest one of the bot's training had not.

function isSame(first, second) {
  if (!(first && second && typeof first === "object" && typeof second === "object")) return first === second;
  return Object.keys({ ...first, ...second }).every((key) => isSame(first[key], second[key]));
}

export function untrained(manifest, view) {
  const counts = [manifest.players, ...manifest.other_players].includes(view.players)
    ? []
    : [`${view.players} players`];
  const rules = Object.entries(manifest.default_rules).map(([name, fallback]) => [
    name,
    view.rules?.[name] ?? fallback,
  ]);
  const [nearest] = [manifest.rules, ...manifest.other_rules]
    .map((own) => rules.filter(([name, value]) => !isSame(own[name] ?? manifest.default_rules[name], value)))
    .sort((first, second) => first.length - second.length);
  const unknown = Object.keys(view.rules ?? {}).filter((name) => !Object.hasOwn(manifest.rules, name));
  return [...counts, ...[...nearest.map(([name]) => name), ...unknown].map((name) => `this setting of ${name}`)];
}
