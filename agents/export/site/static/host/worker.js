// The game and its bots run here, so that the page goes on while a bot thinks.

import { load } from "./kit.js";
import { FAILED } from "./refusal.js";
import { createRoutes } from "./routes.js";
import { createStore } from "./store.js";

const NEEDS = "It needs a browser from 2024 or later, and on the first visit a connection.";

const ready = load().then(
  (game) => createRoutes(game, createStore(`kortspill ${new URL("..", import.meta.url).pathname}`)),
  (error) => {
    const detail = `The game could not be started. ${NEEDS} (${error.cause?.message ?? error.message})`;
    return () => ({ status: FAILED, text: JSON.stringify({ detail }) });
  },
);

addEventListener("message", async ({ data, ports: [port] }) => port.postMessage(await (await ready)(data)));
