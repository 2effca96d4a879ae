// The lines at the top of the page: what went wrong, and what is taking long.

import { button, find, h, render } from "./dom.js";

/** With no text, the notice is taken away. @param {string=} text @param {{label: string, click: () => void}=} remedy */
export function notify(text, remedy) {
  const close = button("×", () => notify(), { class: "close", "aria-label": "Dismiss" });
  const content = [h("span", {}, text), remedy && button(remedy.label, remedy.click, { class: "primary" }), close];
  render(find("#notice"), text && content);
  find("#notice").hidden = !text;
}

/**
 * Once the work has taken so long, say so and count the seconds.
 * @template T
 * @param {Promise<T>} work @param {string} text @param {number} after in milliseconds
 */
export async function tellIfSlow(work, text, after) {
  const [line, began] = [find("#waiting"), Date.now()];
  let isTold = false;
  const timer = setInterval(() => {
    if (Date.now() - began < after) return;
    // A screen reader would read each new number aloud.
    const seconds = h("small", { "aria-hidden": true }, `${Math.round((Date.now() - began) / 1000)} s`);
    render(line, h("span", {}, text), seconds);
    [line.hidden, isTold] = [false, true];
  }, 250);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    if (isTold) line.hidden = true;
  }
}
