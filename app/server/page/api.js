// Requests to the back end, and what the person is told when it is slow or silent.

import { isSite, send } from "./backend.js";
import { notify, tellIfSlow } from "./ui/notices.js";
import { Bell, sleep } from "./ui/waiting.js";

export const [NO_ANSWER, GONE, CONFLICT, REFUSED] = [0, 404, 409, 422];

const [SLOW_MS, PATIENCE_MS, RETRY_MS] = [4000, 30_000, 2000];
// For work that is known to be slow, such as compiling a game.
const [LONG_WORK_SLOW_MS, LONG_WORK_PATIENCE_MS] = [700, 600_000];

const WHO = isSite ? "The game" : "The server";
const SLOW = `${WHO} is slow to answer.${isSite ? "" : " It may be preparing a bot for its first use."}`;
const ADVICE = isSite ? "Try reloading the page." : "Is “kortspill serve” still running?";

export class Refusal extends Error {
  /** @param {number} status @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/**
 * @typedef {object} Options
 * @property {AbortSignal} signal
 * @property {Json} [body] text is sent as it is
 * @property {string} [method]
 * @property {string} [token]
 * @property {string} [doing] what to say while waiting, for work that is known to be slow
 */

/** @param {string} path @param {Options} options @returns {Promise<Json>} */
export async function request(path, { signal, body, method = body === undefined ? "GET" : "POST", token, doing }) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const [slow, patience] = doing ? [LONG_WORK_SLOW_MS, LONG_WORK_PATIENCE_MS] : [SLOW_MS, PATIENCE_MS];
  const [asking, answered] = [new AbortController(), new Bell()];
  signal.throwIfAborted();
  send(path, { method, headers, body: text, signal: asking.signal })
    .then(async (reply) => {
      const answer = reply.status === 204 ? null : await reply.json();
      return reply.ok ? { answer } : new Refusal(reply.status, answer.detail);
    })
    .catch(() => new Refusal(NO_ANSWER, `${WHO} does not answer. ${ADVICE}`))
    .then(answered.ring);
  const outcome = await tellIfSlow(answered.wait(signal, patience), doing ?? SLOW, slow).finally(() => asking.abort());
  if (!outcome)
    throw new Refusal(NO_ANSWER, `${WHO} has not answered for ${patience / 1000} seconds, and may be stuck.`);
  if (outcome instanceof Refusal) throw outcome;
  return outcome.answer;
}

/** Ask until there is an answer. For a request that is safe to repeat. @param {string} path @param {Options} options */
export async function insist(path, options) {
  for (let hasFailed = false; ; hasFailed = true) {
    try {
      const answer = await request(path, options);
      if (hasFailed) notify();
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal && error.status === NO_ANSWER)) throw error;
      notify(`${error.message} Trying again…`);
      await sleep(options.signal, RETRY_MS);
    }
  }
}

/**
 * For work that a click starts: a refusal is shown, and leaves the screen as it is.
 * @template T
 * @param {Promise<T>} work
 */
export const reportRefusal = (work) =>
  work.catch((error) => {
    if (error instanceof Refusal) notify(error.message);
    else if (error.name !== "AbortError") throw error;
    return undefined;
  });
