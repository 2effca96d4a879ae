// The dialog with a game's rules.

import { Refusal, request } from "./api.js";
import { h } from "./dom.js";
import { LAYOUTS } from "./games/index.js";
import { notify, openDialog } from "./notices.js";
import { meaning, ruleName } from "./options.js";

/** @param {GameEntry} game @param {Rules} rules those in force */
export async function showRules(game, rules) {
  const changed = Object.entries(rules).filter(
    ([name, value]) =>
      !(name in (LAYOUTS[game.name].rules ?? {})) &&
      JSON.stringify(value) !== JSON.stringify(game.options[name].default),
  );
  const items = changed.map(([name, value]) => {
    const shown = typeof value === "boolean" ? (value ? "on" : "off") : JSON.stringify(value);
    return h("li", {}, h("b", {}, `${ruleName(name)}: ${shown}. `), meaning(game.options[name]));
  });
  try {
    const { guide } = await request(`games/${game.name}`);
    const house =
      items.length > 0 && h("section.house", {}, h("h3", {}, "House rules at this table"), h("ul", {}, items));
    // The server makes the guide from Markdown, and escapes any HTML in that.
    openDialog(game.title, house, h("", { innerHTML: guide }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(error.message);
  }
}
