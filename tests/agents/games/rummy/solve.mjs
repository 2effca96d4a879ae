// Reads house rules and views from standard input, and prints each view completed, with the melds of `lay-down`.
import { readFileSync } from "node:fs";
import { createGame } from "../../../../agents/games/rummy/javascript/views.mjs";

const { defaults, views } = JSON.parse(readFileSync(0, "utf8"));
const { complete, melds } = createGame(defaults);

function laid(view) {
  try {
    return melds(view);
  } catch (error) {
    return error.message;
  }
}

console.log(JSON.stringify(views.map((view) => ({ completed: complete(view), laid: laid(view) }))));
