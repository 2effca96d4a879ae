// Sends the requests on standard input to the back end of the site that the argument names. Its store holds one table.
import { readFileSync } from "node:fs";

const { load } = await import(`${process.argv[2]}/host/kit.js`);
const { createRoutes } = await import(`${process.argv[2]}/host/routes.js`);

let { requests, stored } = JSON.parse(readFileSync(0, "utf8"));
const keep = (text) => {
  stored = text;
};
const answer = createRoutes(await load(), {
  get: () => stored ?? undefined,
  put: (_, text) => keep(text),
  add: (text) => keep(text) ?? "token",
  remove: () => keep(null),
});

const replies = [];
for (const [method, path, body] of requests) {
  replies.push(await answer({ method, path, token: "token", body: body && JSON.stringify(body) }));
}
console.log(JSON.stringify({ replies, stored }));
