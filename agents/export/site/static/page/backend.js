// The page's back end in an exported site: its requests go to a worker, which has the game and the bots.

import "./offline.js";

export const isSite = true;

const UNAVAILABLE = 503;

const worker = new Worker(new URL("../host/worker.js", import.meta.url), { type: "module" });
/** @type {Promise<{status: number, text: string}>} */
const failure = new Promise((resolve) => {
  const detail = "The game could not be loaded. Reload the page while you are online.";
  worker.onerror = () => resolve({ status: UNAVAILABLE, text: JSON.stringify({ detail }) });
});

/** As `fetch`. @param {string} path @param {RequestInit} init @returns {Promise<Response>} */
export async function send(path, { method = "GET", headers, body, signal }) {
  signal?.throwIfAborted();
  const token = new Headers(headers).get("Authorization")?.replace("Bearer ", "");
  const { port1, port2 } = new MessageChannel();
  let abort;
  try {
    const { status, text } = await new Promise((resolve, reject) => {
      abort = () => reject(signal.reason);
      signal?.addEventListener("abort", abort);
      failure.then(resolve);
      port1.onmessage = ({ data }) => resolve(data);
      worker.postMessage({ method, path, token, body }, [port2]);
    });
    return new Response(text, { status });
  } finally {
    signal?.removeEventListener("abort", abort);
    port1.close();
  }
}
