// Makes the calls on standard input with the kit in the folder that the argument names, and prints each one's answer.
// A call is [table, member, ...arguments], where `deal` and `restore` give that name to a new table.
import { readFileSync } from "node:fs";

const game = await (await import(new URL("game.mjs", process.argv[2]))).load();
const tables = new Map();

function answer([name, member, ...given]) {
  try {
    if (member === "about") return game.about;
    // With a table's name for its text, `restore` opens a save of that table.
    if (member === "restore" && tables.has(given[0])) given[0] = tables.get(given[0]).save();
    if (member in game) return tables.set(name, game[member](...given)) && null;
    const table = tables.get(name);
    return (typeof table[member] === "function" ? table[member](...given) : table[member]) ?? null;
  } catch (error) {
    return { error: error.constructor === Error ? error.message : `CRASH: ${error}` };
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(answer)));
