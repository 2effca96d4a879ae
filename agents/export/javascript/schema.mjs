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

/** What is wrong with an object's keys, or with their values. Keys that are an app's own pass. */
function problemInKeys({ properties, required = [] }, object, path, definitions) {
  const inner = (key) => (path ? `${path}.${key}` : key);
  const absent = Object.keys(properties).filter((name) => object[name] === undefined);
  for (const key of Object.keys(object)) {
    const isUnknown = object[key] !== undefined && !Object.hasOwn(properties, key);
    const meant = isUnknown && absent.find((name) => isMisspelt(key, name));
    if (meant) return `The view has the unknown key '${inner(key)}'. Did you mean '${inner(meant)}'?`;
  }
  for (const [name, schema] of Object.entries(properties)) {
    const [value, isRequired] = [object[name], required.includes(name)];
    if (value === undefined && isRequired) return `The view has no '${inner(name)}'.`;
    // Many languages write null for what they leave out. A feature that reads the field still refuses that.
    if (value === undefined || (value === null && !isRequired && !path)) continue;
    // As in Python, a house rule that lists numbers may be one number.
    const isOneOfList = path === "rules" && schema.type === "array" && typeof value === "number";
    const problem = problemIn(isOneOfList ? schema.items : schema, value, inner(name), definitions);
    if (problem) return problem;
  }
}

/** A sentence that says what is wrong with the value, if anything is. */
function problemIn(schema, value, path, definitions) {
  const within = (part, one, key = "") => problemIn(part, one, path + key, definitions);
  const refusal = (reason = "") => `The view's '${path}' cannot hold ${JSON.stringify(value)}.${reason}`;
  if (schema.$ref) return within(definitions[schema.$ref.split("/").at(-1)], value);
  if (schema.anyOf) return schema.anyOf.every((choice) => within(choice, value)) && refusal();
  const [hasType, typeName] = TYPES[schema.type] ?? [];
  if (hasType?.(value) === false) return refusal(` It must be ${typeName}.`);
  if ("const" in schema && value !== schema.const) return refusal(` It must be ${JSON.stringify(schema.const)}.`);
  if (schema.enum?.includes(value) === false) return refusal(" bot.d.mts lists what it can.");
  if (value < 0 && schema.minimum >= 0) return refusal(" It must not be negative.");
  if (schema.items) return Array.from(value, (one) => within(schema.items, one)).find(Boolean);
  if (schema.properties) return problemInKeys(schema, value, path, definitions);
  if (!isObject(schema.additionalProperties)) return undefined;
  return Object.entries(value)
    .map(([key, one]) => within(schema.propertyNames ?? {}, key) || within(schema.additionalProperties, one, `.${key}`))
    .find(Boolean);
}

/** Gives a function that checks a view, or some of one, and returns it without the `ignored` fields. */
export function createReader(schema, ignored) {
  const game = schema.properties.game.const;
  for (const name of ignored) delete schema.properties[name];
  return (given, isWhole = true) => {
    if (!isObject(given)) throw new Error(`A view is an object of names and values, not ${JSON.stringify(given)}.`);
    const view = { ...given };
    // An instance of a class may have its fields as getters.
    for (const name of Object.keys(schema.properties)) if (name in given) view[name] = given[name];
    for (const name of ignored) view[name] = undefined;
    if (view.game && view.game !== game) throw new Error(`This bot plays ${game}, not the 'game' ${view.game}.`);
    const problem = problemIn(isWhole ? schema : { ...schema, required: [] }, view, "", schema.$defs);
    if (problem) throw new Error(problem);
    if (view.seat >= view.players) throw new Error("The view's 'seat' must be less than its 'players'.");
    if (isWhole && view.hand_sizes.length !== view.players) {
      throw new Error("The view's 'hand_sizes' must list each seat.");
    }
    return view;
  };
}
