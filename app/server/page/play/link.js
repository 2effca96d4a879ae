// The requests of one table.

import { CONFLICT, insist, REFUSED, Refusal } from "../api.js";
import { short, standard } from "../cards/names.js";

/** @typedef {import("../table/story.js").LoggedStep} LoggedStep */

/** Why a move was refused, without the names of moves, which are for programs. @param {Refusal} refusal */
const reasonOf = ({ message }) =>
  message
    .replace(/^The move .*? is not legal\./, "")
    .replace(/Legal moves: .*/, "")
    .replace(/\w+/g, (word) => (standard(word) ? short(word) : word))
    .trim() || "The rules do not allow that.";

/** How the table stands, and all its steps so far. @param {string} token @param {AbortSignal} signal */
export async function look(token, signal) {
  for (;;) {
    /** @type {Update} */ const { version } = await insist("table", { token, signal });
    /** @type {{steps: LoggedStep[]}} */ const { steps } = await insist("table/log", { token, signal });
    /** @type {Update} */ const update = await insist("table", { token, signal });
    // A request from before a reload may have been played in between.
    if (update.version === version) return { update, steps };
  }
}

/**
 * Ask for one step. Asking again is safe, as the back end plays a request once.
 * @param {string} path @param {Json} fields with the `version` @param {string} token @param {AbortSignal} signal
 * @returns {Promise<{update?: Update, refusal?: string}>} neither if the table has moved on without this page
 */
export async function act(path, fields, token, signal) {
  try {
    return { update: await insist(path, { body: { ...fields, steps: 1 }, token, signal }) };
  } catch (error) {
    if (error instanceof Refusal && error.status === CONFLICT) return {};
    if (error instanceof Refusal && error.status === REFUSED && fields.moves?.length)
      return { refusal: reasonOf(error) };
    throw error;
  }
}
