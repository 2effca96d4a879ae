// Waits. Each ends with an error when its signal says that the person has gone elsewhere.

/** Something that one part of the page waits for, and another brings. @template T */
export class Bell {
  /** @type {((value: T) => void) | undefined} */ #hear;

  /** Nothing happens if nobody waits. @param {T} value */
  ring = (value) => this.#hear?.(value);

  /**
   * @param {AbortSignal} signal @param {number} milliseconds
   * @returns {Promise<T | undefined>} what was rung, or nothing if the time ran out
   */
  async wait(signal, milliseconds = Infinity) {
    signal.throwIfAborted();
    if (milliseconds <= 0) return undefined;
    const done = new AbortController();
    let timer;
    try {
      return await new Promise((resolve, reject) => {
        this.#hear = resolve;
        if (milliseconds < Infinity) timer = setTimeout(resolve, milliseconds);
        signal.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
      });
    } finally {
      clearTimeout(timer);
      done.abort();
    }
  }
}

/** @param {AbortSignal} signal @param {number} milliseconds */
export const sleep = (signal, milliseconds) => new Bell().wait(signal, milliseconds);
