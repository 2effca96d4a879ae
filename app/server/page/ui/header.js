// The bar at the top of the page, and the pace that is chosen in it.

import { button, find, h, render, select } from "./dom.js";
import { device } from "./memory.js";
import { go, openPanel } from "./route.js";

const PACES = new Map([
  [1700, "Slow"],
  [950, "Normal"],
  [400, "Fast"],
  [0, "Instant"],
]);

/** Milliseconds between the others' moves. @returns {number} */
export const pace = () => (PACES.has(device.get("pace")) ? device.get("pace") : 950);

/** @param {string} title @param {boolean} isAtTable */
export function showHeader(title, isAtTable) {
  document.title = title;
  const heading = h("h1", {}, !isAtTable && h("img", { src: "page/icon.svg", alt: "" }), h("span", {}, title));
  if (!isAtTable) return render(find("body > header"), heading);
  const leave = button(["‹", h("span", {}, "Games")], () => go("games"), { class: "leave", "aria-label": "Games" });
  /** @param {number} chosen */
  const setPace = (chosen) => device.set("pace", chosen);
  const tools = [
    select([...PACES.keys()], pace(), setPace, { "aria-label": "Pace" }, (one) => `${PACES.get(one)}`),
    button("Rules", () => openPanel("rules")),
    button("Log", () => openPanel("log"), { class: "open-log" }),
  ];
  render(find("body > header"), leave, heading, h("nav", { "aria-label": "Table" }, tools));
}
