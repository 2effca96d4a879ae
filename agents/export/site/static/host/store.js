// The tables' texts by token, in the browser. Where it stores nothing, they last as long as the page.

const TABLES = "tables";
// A page that is closed cannot end its table.
const MOST_TABLES = 8;

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** `name` keeps it apart from other sites of the same origin. */
export function createStore(name) {
  const unstored = new Map();

  /** Opens the database each time, since a phone may close it while the page is in the background. */
  async function transact(mode, work) {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLES);
    const database = await settled(opening);
    try {
      return await new Promise((resolve, reject) => {
        const transaction = database.transaction(TABLES, mode);
        const request = work(transaction.objectStore(TABLES));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      });
    } finally {
      database.close();
    }
  }
  const read = (work) => transact("readonly", work).catch(() => undefined);

  const store = {
    get: async (token) => unstored.get(token) ?? read((tables) => tables.get(token)),

    async put(token, text) {
      try {
        await transact("readwrite", (tables) => tables.put(text, token));
        unstored.delete(token);
      } catch {
        // Storage is full or forbidden.
        unstored.set(token, text);
      }
    },

    /** Returns its token. */
    async add(text) {
      // Tokens sort by age.
      const token = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
      const older = (await read((tables) => tables.getAllKeys())) ?? [];
      for (const old of older.slice(0, 1 - MOST_TABLES)) await store.remove(old);
      await store.put(token, text);
      return token;
    },

    async remove(token) {
      unstored.delete(token);
      await transact("readwrite", (tables) => tables.delete(token)).catch(() => {});
    },
  };
  return store;
}
