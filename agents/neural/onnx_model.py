"""A checkpoint as one self-contained ONNX model.

It is built from the layers, not traced from torch, so it needs no torch and holds no local paths.
"""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, load_from_string, numpy_helper

from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.manifest import MODEL, ValueHead, read_export
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.own_network import split_model
from kortspill.common.errors import KortspillError
from kortspill.envs.spec.network import ILLEGAL, INPUTS, Layer, gates_of, policy_layers, weight_shapes

# Old enough for the runtimes that lag behind, such as Unity Sentis.
OPSET, IR_VERSION = 13, 7


class _Graph:
    """Each layer's value is a tensor of batch by rows by width, named "layer.<name>"."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._weights = checkpoint.weights
        self._shapes = checkpoint.metadata.shapes
        self._gates = gates_of(checkpoint.metadata.layers)
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: Any, dtype: type[np.generic]) -> str:
        self.constants.append(numpy_helper.from_array(np.array(value, dtype), f"constant.{len(self.constants)}"))
        return self.constants[-1].name

    def node(self, operator: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"step.{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def reshape(self, value: str, *sizes: int, output: str = "") -> str:
        return self.node("Reshape", value, self.constant((-1, *sizes), np.int64), output=output)

    def _presence(self, name: str) -> str:
        """1 for each row of a gated value that is there, and 0 for the others."""
        gate = self.node("Abs", f"layer.{self._gates[name]}")
        is_there = self.node("Greater", self.node("ReduceMax", gate, axes=[2]), self.constant(0, np.float32))
        return self.node("Cast", is_there, to=TensorProto.FLOAT)

    def add_layer(self, layer: Layer) -> None:
        """Absent rows are worked out like the others, and zeroed where rows are put together."""
        inputs, output = [f"layer.{name}" for name in layer.inputs], f"layer.{layer.name}"
        if layer.kind in ("mean", "concat"):
            inputs = [
                self.node("Mul", value, self._presence(name)) if name in self._gates else value
                for name, value in zip(layer.inputs, inputs, strict=True)
            ]
        shape = self._shapes[layer.name]
        match layer.kind:
            case "select":
                # With the batch last, onnxruntime copies whole runs in place of single cells.
                cells = self.node("Transpose", self.node("Flatten", inputs[0]))
                picked = self.node("Gather", cells, self.constant(np.ravel(layer.index or ()), np.int64))
                self.reshape(self.node("Transpose", picked), *shape, output=output)
            case "linear":
                weight, bias = (self._weights[f"{layer.name}.{part}"] for part in ("weight", "bias"))
                rows = self.reshape(inputs[0], weight.shape[1])
                product = self.node("Gemm", rows, self.constant(weight.T, np.float32), self.constant(bias, np.float32))
                self.reshape(product, *shape, output=output)
            case "relu" | "tanh" | "add":
                self.node(layer.kind.capitalize(), *inputs, output=output)
            case "mean" if layer.inputs[0] in self._gates:
                share = self.node("ReduceMean", self._presence(layer.inputs[0]), axes=[1])
                divisor = self.node("Max", share, self.constant(1e-6, np.float32))
                self.node("Div", self.node("ReduceMean", *inputs, axes=[1]), divisor, output=output)
            case "mean":
                self.node("ReduceMean", *inputs, axes=[1], output=output)
            case "concat":
                joined = self.node("Concat", *(self.node("Flatten", value) for value in inputs), axis=1)
                self.reshape(joined, *shape, output=output)


def to_onnx(checkpoint: Checkpoint) -> bytes:
    """Takes "observation" and "mask", and gives masked "logits" and "probabilities": all float32, batch first."""
    if checkpoint.metadata.own_network:
        return checkpoint.metadata.own_network.model_with(checkpoint.weights)
    metadata, graph = checkpoint.metadata, _Graph(checkpoint)
    for name in INPUTS:
        graph.reshape(name, *metadata.shapes[name], output=f"layer.{name}")
    for layer in policy_layers(metadata.layers):
        graph.add_layer(layer)
    legal = graph.node("Greater", "mask", graph.constant(0, np.float32))
    unmasked = graph.node("Flatten", "layer.logits")
    graph.node("Where", legal, unmasked, graph.constant(ILLEGAL, np.float32), output="logits")
    graph.node("Softmax", "logits", axis=1, output="probabilities")

    def port(name: str, width: int) -> Any:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", width])

    inputs = [port(name, metadata.shapes[name].width) for name in INPUTS]
    outputs = [port(name, len(metadata.moves)) for name in ("logits", "probabilities")]
    model = helper.make_model(
        helper.make_graph(graph.nodes, metadata.game, inputs, outputs, graph.constants),
        producer_name="kortspill",
        ir_version=IR_VERSION,
        opset_imports=[helper.make_opsetid("", OPSET)],
    )
    data: bytes = model.SerializeToString()
    return data


def from_export(folder: Path) -> Checkpoint:
    return from_onnx(*read_export(folder), folder)


def from_onnx(manifest: BotMetadata, model: bytes, source: Path | str) -> Checkpoint:
    """An exported bot as a checkpoint. It has no value if its manifest has none."""
    fields = manifest.model_dump(include=set(BotMetadata.model_fields))
    try:
        if own := manifest.own_network:
            text, weights = split_model(model, own.weights)
            fields["own_network"] |= {"graph": text, "weights": {name: one.shape for name, one in weights.items()}}
            return Checkpoint(BotMetadata.of(**fields), weights)
        graph = load_from_string(model).graph
        tensors = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
        # Each linear layer is one Gemm, with its weight transposed.
        stored = [tensors[name].T.copy() for node in graph.node if node.op_type == "Gemm" for name in node.input[1:]]
    except Exception:  # protobuf's errors and NumPy's have no base in common
        raise KortspillError(f"Cannot load {source}: its ONNX model is damaged.") from None
    layers = policy_layers(manifest.layers)
    shapes = weight_shapes(layers, manifest.shapes)
    if [weight.shape for weight in stored] != list(shapes.values()):
        raise KortspillError(f"Cannot load {source}: {MODEL} does not have the layers that the manifest lists.")
    metadata = BotMetadata.of(**fields | {"layers": layers})
    policy = Checkpoint(metadata, dict(zip(shapes, stored, strict=True)))
    return _with_value(policy, head, source) if (head := getattr(manifest, "value_head", None)) else policy


def _with_value(policy: Checkpoint, head: ValueHead, source: Path | str) -> Checkpoint:
    try:
        metadata = policy.metadata.model_copy(update={"layers": (*policy.metadata.layers, *head.layers)})
        shapes = weight_shapes(head.layers, metadata.shapes)
        weights = {name: np.frombuffer(head.weights[name], "<f4").reshape(shapes[name]).copy() for name in shapes}
    except (ValueError, KeyError):
        raise KortspillError(f"Cannot load {source}: the manifest's value_head is damaged.") from None
    return Checkpoint(metadata, policy.weights | weights)
