// What outlasts a reload. The page also works where the browser stores nothing.

// Several sites may share an origin, and so its storage.
const PREFIX = `kortspill${new URL(".", location.href).pathname}`;

/** @param {() => Storage} storage */
function memory(storage) {
  /** @type {Map<string, string>} */
  const unstored = new Map();
  return {
    /** @param {string} key @returns {Json} */
    get(key) {
      try {
        return JSON.parse(unstored.get(key) ?? storage().getItem(PREFIX + key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {Json} value */
    set(key, value) {
      try {
        storage().removeItem(PREFIX + key);
        storage().setItem(PREFIX + key, JSON.stringify(value));
        unstored.delete(key);
      } catch {
        // Storage is full or forbidden.
        unstored.set(key, JSON.stringify(value));
      }
    },
  };
}

/** Lasts as long as this tab. */
export const tab = memory(() => sessionStorage);
/** Lasts for good, and is shared by all tabs. */
export const device = memory(() => localStorage);
