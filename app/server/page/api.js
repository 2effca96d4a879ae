// Requests to the server.

export class Refusal extends Error {
  /** @param {number} status 0 if the server did not answer @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/**
 * A body that is text is sent as it is.
 * @param {string} path
 * @param {{method?: string, body?: Json, token?: string, signal?: AbortSignal}} options
 * @returns {Promise<Json>}
 */
export async function request(path, { body, method = body === undefined ? "GET" : "POST", token, signal } = {}) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const text = typeof body === "string" ? body : JSON.stringify(body);
  let reply, answer;
  try {
    reply = await fetch(`v1/${path}`, { method, headers, body: text, signal });
    answer = reply.status === 204 ? null : await reply.json();
  } catch {
    signal?.throwIfAborted();
    throw new Refusal(0, "The server does not answer. Is “kortspill serve” still running?");
  }
  if (!reply.ok) throw new Refusal(reply.status, answer.detail);
  return answer;
}
