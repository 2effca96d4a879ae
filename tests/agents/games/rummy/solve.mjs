// Prints the features of each view on standard input, and the melds that it lays or why it lays none.
import { readFileSync } from "node:fs";

const { encode, melds } = await import(process.argv[2]);

function laid({ rules, seat, hand, round_number, owed }) {
  try {
    return melds({ rules, seat, hand, round_number, owed });
  } catch (error) {
    return error.message;
  }
}

const answer = (view) => ({ observation: Array.from(encode(view).observation), laid: laid(view) });
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(answer)));
