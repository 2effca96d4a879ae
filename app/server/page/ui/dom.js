// Drawing. `h` describes an element, and `render` changes the page to match. An element that is still wanted stays
// the same element, so a redraw takes no press, focus or scroll position away. Text is only ever set as text.

const TEXT = "#text";

/** @type {WeakMap<Node, Markup>} */
const drawn = new WeakMap();

/**
 * `tag` may have classes, as in "p.note". A property with a dash is an attribute, or with two a CSS variable.
 * Siblings with the same tag are told apart by `key`, or else by their order.
 * @param {string} tag @param {Record<string, Json>} properties @param {...Child} children
 * @returns {Markup}
 */
export function h(tag, { key = "", ...properties } = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  properties.class = [classes, properties.class].flat().filter(Boolean).join(" ") || undefined;
  return { id: `${tag} ${key}`, name: name || "div", properties, children: flatten(children) };
}

/** @param {Child} child @returns {Markup[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child === false || child === null || child === undefined) return [];
  return [typeof child === "object" ? child : { id: TEXT, name: TEXT, properties: { data: `${child}` }, children: [] }];
}

/** @param {Element} parent @param {...Child} children */
export function render(parent, ...children) {
  const focused = document.activeElement;
  reconcile(parent, flatten(children));
  // An element that is moved loses the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/** @param {Node} parent @param {Markup[]} wanted */
function reconcile(parent, wanted) {
  /** @type {Map<string | undefined, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const id = drawn.get(node)?.id;
    spare.set(id, [...(spare.get(id) ?? []), node]);
  }
  const nodes = wanted.map(({ id, name }) => spare.get(id)?.shift() ?? create(name));
  for (const node of [...spare.values()].flat()) node.remove();
  let place = parent.firstChild;
  nodes.forEach((node, index) => {
    update(node, wanted[index]);
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  });
}

/** @param {string} name */
const create = (name) => (name === TEXT ? new Text() : document.createElement(name));

/** @param {Json} node @param {Markup} markup */
function update(node, markup) {
  const before = drawn.get(node);
  if (before === markup) return;
  drawn.set(node, markup);
  if (!("innerHTML" in markup.properties)) reconcile(node, markup.children);
  for (const key in { ...before?.properties, ...markup.properties }) {
    const value = markup.properties[key];
    const isBeingTyped =
      key === "value" && node === document.activeElement && node.matches("[type=text],[type=number]");
    if (value === before?.properties[key] || isBeingTyped) continue;
    if (key.startsWith("--")) node.style.setProperty(key, value ?? "");
    else if (!/-|^role$|^class$/.test(key)) node[key] = value ?? null;
    else if (value === undefined) node.removeAttribute(key);
    else node.setAttribute(key, value);
  }
}

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} selector */
export const findAll = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Without a click it is marked as disabled, but keeps the focus if it has it.
 * @param {Child} label @param {Click} onclick @param {Record<string, Json>} more
 */
export function button(label, onclick, more = {}) {
  const state = { "aria-disabled": onclick ? undefined : true, tabIndex: onclick ? 0 : -1 };
  return h("button", { type: "button", onclick: onclick ? () => onclick() : null, ...state, ...more }, label);
}

/**
 * @template T
 * @param {T[]} values @param {T} chosen @param {(value: T) => void} change
 * @param {Record<string, Json>} more @param {(value: T) => string} label
 */
export function select(values, chosen, change, more = {}, label = String) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => change(values[target.selectedIndex]);
  const options = values.map((value) => h("option", {}, label(value)));
  return h("select", { ...more, selectedIndex: values.indexOf(chosen), onchange }, options);
}

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);
