// The form's fields for house rules, made from their JSON Schemas. The back end checks the values.

import { capital } from "../table/words.js";
import { h, range, select } from "../ui/dom.js";

/** @typedef {(value: Json) => void} Setter */
/** @typedef {Record<string, Json>} More */

/** @param {More} properties @param {(input: HTMLInputElement) => void} changed */
const input = (properties, changed) =>
  h("input", { ...properties, oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => changed(target) });

/** For one number or word, or a list of them. @param {Schema} schema @param {Json} value @param {Setter} set @param {More} more */
function freeText(schema, value, set, more) {
  return input({ type: "text", value: [value].flat().join(", "), spellcheck: false, ...more }, (typed) => {
    const words = typed.value.split(/[\s,]+/).filter(Boolean);
    const items = words.map((word) => (Number.isFinite(Number(word)) ? Number(word) : word));
    set(schema.type === "array" || items.length > 1 ? items : (items[0] ?? schema.default));
  });
}

/** @param {string[]} names @param {string[]} value @param {Setter} set @param {More} more */
function someOf(names, value, set, more) {
  const boxes = names.map((name) => {
    const box = input({ type: "checkbox", checked: value.includes(name) }, ({ checked }) =>
      set(names.filter((one) => (one === name ? checked : value.includes(one)))),
    );
    return h("label", {}, box, name);
  });
  return h(".several", { role: "group", ...more }, boxes);
}

/** @param {Schema} schema of an object with known keys @param {Rules} value @param {Setter} set @param {More} more */
function mapping({ propertyNames, additionalProperties: inner }, value, set, more) {
  const fields = propertyNames.enum.map((/** @type {string} */ key) => {
    /** @type {Setter} */
    const change = (one) =>
      set(Object.fromEntries(Object.entries({ ...value, [key]: one }).filter(([, kept]) => kept !== "")));
    const optional = inner.enum ? { enum: ["", ...inner.enum] } : inner;
    return h("label", {}, h("b", {}, key), control(optional, value[key] ?? "", change, {}));
  });
  return h(".several", { role: "group", ...more }, fields);
}

/** The values of a rule that is one of a few numbers or a word. @param {Schema} schema */
function listedValues({ enum: values, anyOf }) {
  const [numbers, word] = anyOf ?? [];
  if (!word?.const || !(numbers.maximum - numbers.minimum < 30)) return values;
  return [...range(numbers.maximum - numbers.minimum + 1).map((more) => numbers.minimum + more), word.const];
}

/** @param {Schema} schema @param {Json} value @param {Setter} set @param {More} more @returns {Markup} */
function control(schema, value, set, more) {
  const values = listedValues(schema);
  if (values) return select(values, value, set, more);
  if (schema.type === "boolean")
    return input({ type: "checkbox", checked: value, ...more }, ({ checked }) => set(checked));
  if (schema.type === "integer" || schema.type === "number") {
    const limits = { min: schema.minimum, max: schema.maximum, step: schema.type === "integer" ? 1 : "any" };
    return input({ type: "number", required: true, ...limits, value, ...more }, ({ validity, valueAsNumber }) => {
      if (validity.valid) set(valueAsNumber);
    });
  }
  if (schema.items?.enum) return someOf(schema.items.enum, value, set, more);
  return (schema.propertyNames ? mapping : freeText)(schema, value, set, more);
}

/** @param {string} name */
export const ruleName = (name) => capital(name.replaceAll("_", " "));

/** @param {Schema} schema @param {Json} value */
export function isDefault(schema, value) {
  /** @param {Json} one */
  const spelt = (one) => JSON.stringify(one?.constructor === Object ? Object.entries(one).sort() : one);
  return value === undefined || spelt(value) === spelt(schema.default);
}

/** @param {string} name @param {Schema} schema @param {Json} value @param {Setter} set */
export function ruleField(name, schema, value, set) {
  const id = `rule-${name}`;
  const field = control(schema, value ?? schema.default, set, { id, "aria-label": ruleName(name) });
  // A value or another rule is named in backticks.
  const description = String(schema.description ?? "")
    .split("`")
    .map((part, at) => (at % 2 ? h("i", {}, part) : part));
  const words = h("label", { htmlFor: id }, h("b", {}, ruleName(name)), h("small", {}, description));
  return h(
    ".rule",
    { key: name, class: [Array.isArray(schema.default) && "wide", !isDefault(schema, value) && "changed"] },
    words,
    field,
  );
}
