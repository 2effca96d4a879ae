// Prints the moves that an exported bot makes in some views at a level, and what it warns of.
import { readFileSync } from "node:fs";

const { act } = await import(process.argv[2]);
const { views, level, tries } = JSON.parse(readFileSync(0, "utf8"));

let state = 1;
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

function answer(view) {
  const warnings = [];
  console.warn = (text) => warnings.push(text);
  function move() {
    try {
      return act(view, { level: level ?? undefined, random });
    } catch (error) {
      return error.message;
    }
  }
  return { moves: Array.from({ length: tries }, move), warnings };
}

console.log(JSON.stringify(views.map(answer)));
