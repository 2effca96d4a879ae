// The panel with a game's rules.

import { h } from "../ui/dom.js";
import { isDefault, ruleName } from "./options.js";

/** @param {Json} value @returns {string} */
function shown(value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (typeof value !== "object") return String(value);
  const parts = Array.isArray(value) ? value : Object.entries(value).map((pair) => pair.join(" = "));
  return parts.join(", ") || "none";
}

/** A rule's description says what it does when it is on. @param {Schema} schema @param {Json} value */
function effect(schema, value) {
  const [on, off] = String(schema.description ?? "")
    .replaceAll("`", "")
    .split(/\sOff: /);
  if (value !== false) return on;
  return off ? `Here, ${off}` : ["This does not apply: ", h("s", {}, on)];
}

/** @param {Game} game @param {Rules} rules those in force @returns {Panel} */
export function rulesPanel({ title, options, layout, guide }, rules) {
  const changed = Object.keys(options).filter(
    (name) => !(name in (layout.rules ?? {})) && !isDefault(options[name], rules[name]),
  );
  const items = changed.map((name) =>
    h("li", {}, h("b", {}, `${ruleName(name)}: ${shown(rules[name])}. `), effect(options[name], rules[name])),
  );
  const house = [
    h("h3", {}, "House rules at this table"),
    h("ul", {}, items),
    h("p", {}, "These go before the usual rules below."),
  ];
  // The back end makes the guide from Markdown, and escapes any HTML in that.
  return { title, body: [items.length > 0 && h("section.house", {}, house), h(".guide", { innerHTML: guide })] };
}
