// The form for house rules, made from their JSON Schemas. The server checks the values.

import { h, select } from "./dom.js";
import { capital } from "./words.js";

/** @typedef {(value: Json) => void} Setter */

/** Those that every game has come last. */
const TECHNICAL = ["reaction", "slip", "max_turns", "max_deals"];

/** @param {Record<string, Json>} properties @param {(input: HTMLInputElement) => void} changed */
function input(properties, changed) {
  const element = /** @type {HTMLInputElement} */ (h("input", properties));
  element.oninput = () => changed(element);
  return element;
}

/** For one number or word, or a list of them. @param {Schema} schema @param {Json} value @param {Setter} set */
function freeText(schema, value, set) {
  return input({ type: "text", value: [value].flat().join(", "), spellcheck: false }, (typed) => {
    const words = typed.value.split(/[\s,]+/).filter(Boolean);
    const items = words.map((word) => (Number.isNaN(Number(word)) ? word : Number(word)));
    set(schema.type === "array" || items.length > 1 ? items : (items[0] ?? schema.default));
  });
}

/** @param {string[]} names @param {string[]} value @param {Setter} set */
function someOf(names, value, set) {
  const chosen = new Set(value);
  const boxes = names.map((name) => {
    const box = input({ type: "checkbox", checked: chosen.has(name) }, ({ checked }) => {
      chosen[checked ? "add" : "delete"](name);
      set([...chosen]);
    });
    return h("label", {}, box, name);
  });
  return h(".several", { role: "group" }, boxes);
}

/** @param {Schema} schema of an object with known keys @param {Rules} value @param {Setter} set */
function mapping({ propertyNames, additionalProperties: inner }, value, set) {
  const chosen = new Map(Object.entries(value));
  const fields = propertyNames.enum.map((/** @type {string} */ key) => {
    /** @type {Setter} */
    const change = (one) => {
      if (one === "") chosen.delete(key);
      else chosen.set(key, one);
      set(Object.fromEntries(chosen));
    };
    const optional = inner.enum ? { enum: ["", ...inner.enum] } : inner;
    return h("label", {}, h("b", {}, key), control(optional, chosen.get(key) ?? "", change));
  });
  return h(".several", { role: "group" }, fields);
}

/** @param {Schema} schema @param {Json} value @param {Setter} set @returns {HTMLElement} */
function control(schema, value, set) {
  if (schema.enum) return select(schema.enum, value, set);
  if (schema.type === "boolean") return input({ type: "checkbox", checked: value }, ({ checked }) => set(checked));
  if (schema.type === "integer" || schema.type === "number") {
    const limits = { min: schema.minimum, max: schema.maximum, step: schema.type === "integer" ? 1 : "any" };
    return input({ type: "number", required: true, ...limits, value }, ({ valueAsNumber }) => set(valueAsNumber));
  }
  if (schema.items?.enum) return someOf(schema.items.enum, value, set);
  return schema.propertyNames ? mapping(schema, value, set) : freeText(schema, value, set);
}

/** @param {string} name */
export const ruleName = (name) => capital(name.replaceAll("_", " "));

/** @param {Schema} schema */
export const meaning = (schema) => schema.description.replaceAll("`", "");

/** The fields write into `rules`. @param {Record<string, Schema>} schemas @param {Rules} rules */
export function ruleFields(schemas, rules) {
  const names = Object.keys(schemas).sort((first, second) => TECHNICAL.indexOf(first) - TECHNICAL.indexOf(second));
  return names.map((name) => {
    const schema = schemas[name];
    const field = control(schema, rules[name] ?? schema.default, (value) => Object.assign(rules, { [name]: value }));
    Object.assign(field, { id: `rule-${name}`, ariaLabel: ruleName(name) });
    const words = [h("b", {}, ruleName(name)), h("small", {}, meaning(schema))];
    return h(".rule", { class: schema.type === "array" && "wide" }, h("label", { htmlFor: field.id }, words), field);
  });
}
