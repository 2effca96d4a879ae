// Building elements. Text is only ever set as text, so a name can never become markup.

/**
 * `tag` may have classes, as in "p.note". A property with a dash is an attribute, or with two a CSS variable.
 * @param {string} tag
 * @param {Record<string, Json>} properties
 * @param {...Child} children
 */
export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name || "div");
  element.classList.add(...classes, ...[properties.class].flat().filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (key === "class" || value === undefined) continue;
    if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (key.includes("-") || key === "role") element.setAttribute(key, value);
    else Object.assign(element, { [key]: value });
  }
  // Added, so that what a property such as `innerHTML` put there stays.
  element.append(...nodes(children));
  return element;
}

/** @param {HTMLElement} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [typeof child === "number" ? String(child) : child];
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {Child} label @param {(() => void) | undefined} onclick none disables it @param {Record<string, Json>} more */
export function button(label, onclick, more = {}) {
  const key = typeof label === "string" ? label : undefined;
  return h("button", { type: "button", onclick, disabled: !onclick, "data-key": key, ...more }, label);
}

/**
 * @template T
 * @param {T[]} values @param {T} chosen @param {(value: T) => void} change
 * @param {Record<string, Json>} more @param {(value: T) => string} label
 */
export function select(values, chosen, change, more = {}, label = String) {
  const options = values.map((value) => h("option", { selected: value === chosen }, label(value)));
  const element = /** @type {HTMLSelectElement} */ (h("select", more, options));
  element.onchange = () => change(values[element.selectedIndex]);
  return element;
}

/** Redraw, and put the focus back on the control with the same `data-key`. @param {() => void} draw */
export function keepingFocus(draw) {
  const key = document.activeElement?.getAttribute("data-key");
  draw();
  const same = key && document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);
