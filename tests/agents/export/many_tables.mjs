// Prints what becomes of many tables in the kit whose folder the argument names.
const memories = [];
const { Memory } = WebAssembly;
WebAssembly.Memory = class extends Memory {
  constructor(limits) {
    super(limits);
    memories.push(this);
  }
};
const game = await (await import(new URL("game.mjs", process.argv[2]))).load();
const step = (table) => table.over || table.play(table.botMove("medium"));
const deal = (seed) => game.deal({ seed, players: 2 + (seed % 5), rules: { stacking: seed % 2 === 0 } });

const together = Array.from({ length: 1000 }, (_, seed) => deal(seed));
for (let round = 0; round < 60; round++) together.forEach(step);
const differing = together.filter((table, seed) => {
  const alone = deal(seed);
  for (let round = 0; round < 60; round++) step(alone);
  return alone.save() !== table.save();
}).length;

function bytesAfter(deals) {
  for (let seed = 0; seed < deals; seed++) deal(seed);
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { core: memories[0].buffer.byteLength, host: heapUsed + arrayBuffers };
}
const distinct = new Set(together.map((table) => table.save())).size;
console.log(JSON.stringify({ differing, distinct, before: bytesAfter(10_000), after: bytesAfter(200_000) }));
