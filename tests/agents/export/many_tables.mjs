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

// A table that grows through each size of the core's memory, while another keeps taking its place.
const [long, short] = [game.deal({ seed: 1, players: 10, rules: { target: 5000 } }), deal(0)];
for (let move = 0; move < 20_000; move++) {
  long.play(long.botMove("random"));
  if (move % 7 === 0 || move > 17_000) short.view(0);
}
const proxied = new Proxy(long, {});
const isLongWhole = !proxied.over && game.restore(proxied.save()).events(0).length === long.events(0).length;

function bytesAfter(deals) {
  for (let seed = 0; seed < deals; seed++) deal(seed);
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { core: memories[0].buffer.byteLength, host: heapUsed + arrayBuffers };
}
const distinct = new Set(together.map((table) => table.save())).size;
console.log(
  JSON.stringify({ differing, distinct, isLongWhole, before: bytesAfter(10_000), after: bytesAfter(200_000) }),
);
