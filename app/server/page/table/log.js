// The list of what happened.

import { h } from "../ui/dom.js";
import { isNewDeal, isTold } from "./story.js";
import { sentence } from "./words.js";

const MOST_DEEDS = 2000;

/** Each line is worded once. @type {WeakMap<Deed, Markup>} */
const lines = new WeakMap();
let linesMade = 0;

/** @param {Deed[]} log @param {(seat: number) => string} name @param {Record<string, Json>} more */
export function logList(log, name, more = {}) {
  const items = log
    .slice(-MOST_DEEDS)
    .filter(isTold)
    .map((deed) => {
      const line =
        lines.get(deed) ?? h("li", { key: linesMade++, class: isNewDeal(deed) && "deal" }, sentence(deed, name));
      lines.set(deed, line);
      return line;
    });
  return h(".lines", { tabIndex: 0, "aria-label": "What happened", ...more }, h("ol", {}, items));
}
