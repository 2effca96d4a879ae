// What outlasts a reload. The page also works where the browser stores nothing.

/** @param {() => Storage} storage */
function memory(storage) {
  /** @type {Map<string, string>} */
  const unstored = new Map();
  return {
    /** @param {string} key @returns {Json} */
    get(key) {
      try {
        return JSON.parse(unstored.get(key) ?? storage().getItem(`kortspill.${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {Json} value */
    set(key, value) {
      try {
        storage().removeItem(`kortspill.${key}`);
        storage().setItem(`kortspill.${key}`, JSON.stringify(value));
        unstored.delete(key);
      } catch {
        // Storage is full or forbidden.
        unstored.set(key, JSON.stringify(value));
      }
    },
  };
}

/** The game in play, which each tab has its own of. */
export const tab = memory(() => sessionStorage);
export const preferences = memory(() => localStorage);
