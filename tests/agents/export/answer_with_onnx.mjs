// Reads a list of views from standard input, and prints the probabilities that onnxruntime-web gives for the batch.
import { readFileSync } from "node:fs";
import { env, InferenceSession, Tensor } from "onnxruntime-web";

const { encode } = await import(new URL("bot.mjs", process.argv[2]));
const encoded = JSON.parse(readFileSync(0, "utf8")).map(encode);

function batch(name) {
  const cells = encoded.flatMap((inputs) => Array.from(inputs[name]));
  return new Tensor("float32", cells, [encoded.length, encoded[0][name].length]);
}

env.wasm.numThreads = 1;
const model = readFileSync(new URL("model.onnx", process.argv[2]));
const session = await InferenceSession.create(model, { executionProviders: ["wasm"] });
const { probabilities } = await session.run({ observation: batch("observation"), mask: batch("mask") });
console.log(JSON.stringify(Array.from(probabilities.data)));
