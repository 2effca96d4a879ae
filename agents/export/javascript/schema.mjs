// Checks a view against the part of JSON Schema that views use. An app's own rules may go past our bounds.

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

// For each type: a test of a value, and what to call it.
const TYPES = {
  array: [Array.isArray, "a list"],
  boolean: [(value) => [true, false, 1, 0].includes(value), "true or false"],
  integer: [Number.isInteger, "a whole number"],
  null: [(value) => value === null, "null"],
  number: [Number.isFinite, "a number"],
  object: [isObject, "an object"],
  string: [(value) => typeof value === "string", "text"],
};

/** Whether two keys differ only in case, separators, and one letter or two swapped ones. */
function isMisspelt(key, name) {
  const [first, second] = [key, name].map((text) => text.toLowerCase().replace(/[-_ ]/g, ""));
  let start = 0;
  while (start < first.length && first[start] === second[start]) start++;
  const [one, other] = [first.slice(start), second.slice(start)];
  const swapped = one.slice(1, 2) + one.slice(0, 1) + one.slice(2);
  return [one.slice(1), swapped].includes(other) || [one, one.slice(1)].includes(other.slice(1));
}

/** A check of an object's keys and their values. Keys that are an app's own pass. */
function checkOfKeys({ properties, required = [] }, path, definitions) {
  const inner = (key) => (path ? `${path}.${key}` : key);
  const checks = new Map(Object.entries(properties).map(([key, one]) => [key, checkOf(one, inner(key), definitions)]));
  return (object) => {
    for (const key in object) {
      if (checks.has(key) || object[key] === undefined) continue;
      const meant = [...checks.keys()].find((name) => object[name] === undefined && isMisspelt(key, name));
      if (meant) return `The view has the unknown key '${inner(key)}'. Did you mean '${inner(meant)}'?`;
    }
    const missing = required.find((name) => object[name] === undefined);
    if (missing) return `The view has no '${inner(missing)}'.`;
    for (const [name, check] of checks) {
      const value = object[name];
      // Many languages write null for what they leave out. A feature that reads the field still refuses that.
      if (value === undefined || (value === null && !path && !required.includes(name))) continue;
      // As in Python, a house rule that lists numbers may be one number.
      const isOneOfList = path === "rules" && typeof value === "number" && properties[name].type === "array";
      const problem = check(isOneOfList ? [value] : value);
      if (problem) return problem;
    }
  };
}

/** A check of what a list or an object holds. */
function checkOfParts(schema, path, definitions) {
  if (schema.properties) return checkOfKeys(schema, path, definitions);
  const each = schema.items ?? schema.additionalProperties;
  if (!isObject(each)) return () => undefined;
  const [checkKey, check] = [schema.propertyNames ?? {}, each].map((part) => checkOf(part, path, definitions));
  const first = (values, checkOne) => {
    for (const value of values) if (checkOne(value)) return checkOne(value);
  };
  if (schema.items) return (list) => first(list, check);
  return (object) => first(Object.keys(object), checkKey) || first(Object.values(object), check);
}

/** A function that gives a sentence on what is wrong with a value, if anything is. */
function checkOf(schema, path, definitions) {
  if (schema.$ref) return checkOf(definitions[schema.$ref.split("/").at(-1)], path, definitions);
  const refusal = (value, reason) => `The view's '${path}' cannot hold ${JSON.stringify(value)}. ${reason}`;
  const choices = schema.anyOf?.map((choice) => checkOf(choice, path, definitions));
  const names = "const" in schema ? new Set([schema.const]) : schema.enum && new Set(schema.enum);
  const [hasType, typeName] = TYPES[schema.type] ?? [];
  const [isCount, checkParts] = [schema.minimum >= 0, checkOfParts(schema, path, definitions)];
  return (value) => {
    if (hasType && !hasType(value)) return refusal(value, `It must be ${typeName}.`);
    if (isCount && value < 0) return refusal(value, "It must not be negative.");
    if ((names && !names.has(value)) || choices?.every((check) => check(value))) {
      return refusal(value, "bot.d.mts lists what it can.");
    }
    return checkParts(value);
  };
}

/** Gives a function that checks a view, or some of one, and returns it without the `ignored` fields. */
export function createReader(schema, ignored) {
  const game = schema.properties.game.const;
  for (const name of ignored) delete schema.properties[name];
  const [checkWhole, checkSome] = [schema, { ...schema, required: [] }].map((one) => checkOf(one, "", schema.$defs));
  const blanks = ignored.length > 0 && Object.fromEntries(ignored.map((name) => [name, undefined]));
  return (given, isWhole = true) => {
    if (!isObject(given)) throw new Error(`A view is an object of names and values, not ${JSON.stringify(given)}.`);
    const view = blanks ? { ...given, ...blanks } : given;
    if (view.game && view.game !== game) throw new Error(`This bot plays ${game}, not the 'game' ${view.game}.`);
    const problem = isWhole ? checkWhole(view) : checkSome(view);
    if (problem) throw new Error(problem);
    if (view.seat >= view.players) throw new Error("The view's 'seat' must be less than its 'players'.");
    if (isWhole && view.hand_sizes.length !== view.players) {
      throw new Error("The view's 'hand_sizes' must list each seat.");
    }
    return view;
  };
}
