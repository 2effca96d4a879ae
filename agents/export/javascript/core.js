// Calls the WebAssembly core. It holds one table at a time in its memory, and the others wait as plain bytes.

// biome-ignore format: a line for each group of requests
const Ask = {
  about: 0, deal: 1, restore: 2,
  encode: 3, weigh: 4, act: 5, preview: 6,
  play: 7, botMove: 8, view: 9, events: 10, payoffs: 11, save: 12,
  rules: 13,
  report: 14, trials: 15, unnoticed: 16, catch: 17, kinds: 18,
  appraise: 19,
};
const [REFUSED, NEEDS_ROOM] = [-1, -2];
// The 32-bit numbers at the start of a table.
const Head = { size: 0, actor: 1, players: 2, chosen: 3 };
const [PAGE, STACK, LEAST_ROOM, MOST_BYTES] = [2 ** 16, 2 ** 20, 2 ** 16, 2 ** 26];

const aligned = (size) => Math.ceil(size / 64) * 64;

// biome-ignore lint/correctness/noUnusedVariables: the script that follows in a module uses it
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** For a message. */
function shown(value) {
  return (typeof value === "string" ? JSON.stringify(value) : String(value)).slice(0, 80);
}

// biome-ignore lint/correctness/noUnusedVariables: the script that follows in a module uses it
function checkTemperature(temperature) {
  if (!(Number.isFinite(temperature) && temperature >= 0)) {
    throw new Error(`The temperature must be a number from 0, not ${shown(temperature)}.`);
  }
}

/** The module has its constant data as the size in bytes, and then each stretch as its place, length and numbers. */
function withZeros(packed) {
  const data = new Int32Array(Math.ceil(packed[0] / 4));
  for (let at = 1; at < packed.length; at += 2 + packed[at + 1]) {
    data.set(packed.subarray(at + 2, at + 2 + packed[at + 1]), packed[at]);
  }
  return data;
}

// biome-ignore lint/correctness/noUnusedVariables: the script that follows in a module uses it
class Core {
  #memory;
  #entry;
  #data;
  #work;
  #table;
  #tableRoom = LEAST_ROOM;
  #outRoom = LEAST_ROOM;
  #held;
  #bytes;
  #head;
  #encoder = new TextEncoder();
  #decoder = new TextDecoder();

  /** `size` is that of the module's file, which is more than its constants take. */
  constructor(module, size) {
    const data = withZeros(new Int32Array(WebAssembly.Module.customSections(module, "kortspill")[0]));
    this.#data = aligned(size + STACK);
    this.#work = aligned(this.#data + data.byteLength);
    this.#table = aligned(this.#work + data[0]);
    this.#memory = new WebAssembly.Memory({ initial: Math.ceil(this.#table / PAGE) + 1 });
    const env = {
      __linear_memory: this.#memory,
      __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, this.#data),
      __indirect_function_table: new WebAssembly.Table({ initial: 0, element: "anyfunc" }),
    };
    for (const { name } of WebAssembly.Module.imports(module)) env[name] ??= Math[name] ?? Math[name.slice(0, -1)];
    this.imports = { env };
    this.#reserve(0);
    this.#bytes.set(new Uint8Array(data.buffer), this.#data);
  }

  /** Takes an instance of the module with `imports`. */
  start(instance) {
    this.#entry = instance.exports.kortspill_core;
    this.about = JSON.parse(this.text(this.call(Ask.about)));
    return this;
  }

  #reserve(end) {
    const lack = end - (this.#bytes?.length ?? -1);
    if (lack <= 0) return;
    this.#memory.grow(Math.max(0, Math.ceil((end - this.#memory.buffer.byteLength) / PAGE)));
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#head = new Int32Array(this.#memory.buffer, this.#table, 4);
  }

  /** Put a table's bytes in the core's memory. A table is any object, and with none the memory is free to use. */
  hold(table) {
    const held = this.#held;
    if (table === held) return;
    if (held) {
      const size = this.#head[Head.size];
      const room = held.bytes?.buffer.byteLength >= size ? held.bytes.buffer : new ArrayBuffer(size + (size >> 2));
      held.bytes = new Uint8Array(room, 0, size);
      held.bytes.set(this.#bytes.subarray(this.#table, this.#table + size));
    }
    if (table?.bytes) this.#bytes.set(table.bytes, this.#table);
    this.#held = table;
  }

  head(index) {
    return this.#head[index];
  }

  /** Returns the length of the answer, which `text` or `bytes` then gives. */
  call(request, text = "", first = 0, second = 0, temperature = 0) {
    if (text.length > MOST_BYTES) throw new Error(`The text is over the limit of ${MOST_BYTES} letters.`);
    for (;;) {
      const out = this.#table + this.#tableRoom;
      const source = out + this.#outRoom;
      this.#reserve(source + 3 * text.length);
      const size = text ? this.#encoder.encodeInto(text, this.#bytes.subarray(source)).written : 0;
      // biome-ignore format: a line for each kind of argument
      const length = this.#entry(
        request, first, second, temperature,
        this.#data, this.#work, this.#table, this.#tableRoom,
        source, size, out, this.#outRoom,
      );
      if (length === REFUSED) throw new Error(this.text(this.#bytes.indexOf(0, out) - out));
      if (length === NEEDS_ROOM && this.#tableRoom >= MOST_BYTES) {
        throw new Error(`The game's events are over the limit of ${MOST_BYTES} bytes.`);
      }
      if (length === NEEDS_ROOM) this.#tableRoom *= 2;
      else if (length > this.#outRoom) this.#outRoom = aligned(2 * length);
      else return length;
    }
  }

  bytes(length) {
    const out = this.#table + this.#tableRoom;
    return this.#bytes.subarray(out, out + length);
  }

  text(length) {
    return this.#decoder.decode(this.bytes(length));
  }
}
