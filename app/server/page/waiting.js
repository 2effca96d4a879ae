// Waits that end with an error when the person leaves the table.

import { find } from "./dom.js";

/** Milliseconds between the others' moves. */
export const pace = () => Number(/** @type {HTMLSelectElement} */ (find("#pace")).value);

/**
 * @template T
 * @param {AbortSignal} signal
 * @param {(resolve: (value: T) => void) => void} start
 * @returns {Promise<T>}
 */
export function until(signal, start) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    start((value) => {
      signal.removeEventListener("abort", abort);
      resolve(value);
    });
  });
}

/** @param {AbortSignal} signal @param {number} milliseconds @returns {Promise<void>} */
export const sleep = (signal, milliseconds) =>
  until(signal, (resolve) => (milliseconds > 0 ? setTimeout(resolve, milliseconds) : resolve()));
