// Where the page's requests go. An exported site has another file in this place, which sends them to its worker.

/** @type {boolean} */
export const isSite = false;

/** @param {string} path @param {RequestInit} init */
export const send = (path, init) => fetch(`v1/${path}`, init);
