"""A user's torch module as a checkpoint stores it: an ONNX graph, which plays without the user's code."""

import base64
from collections.abc import Container, Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, NonNegativeInt

from kortspill.envs.spec.records import Floats


class OwnNetwork(BaseModel):
    model_config = ConfigDict(frozen=True)

    # `module:Class`, and what it was made with. They are only a record: no stored file chooses what is imported.
    name: str
    arguments: dict[str, Any]
    weights: dict[str, tuple[NonNegativeInt, ...]]  # the shape of each, by its name in the graph
    # The policy as an ONNX model in base64, with those weights left empty. An export has model.onnx in its place.
    graph: str = ""

    def model_with(self, weights: Mapping[str, Floats]) -> bytes:
        # onnx is slow to import.
        from onnx import load_from_string, numpy_helper

        model = load_from_string(base64.b64decode(self.graph))
        for tensor in model.graph.initializer:
            if tensor.name in self.weights:
                tensor.CopyFrom(numpy_helper.from_array(weights[tensor.name], tensor.name))
        data: bytes = model.SerializeToString()
        return data


def split_model(data: bytes, names: Container[str]) -> tuple[str, dict[str, Floats]]:
    """The graph of an ONNX model, and those of these weights that it has."""
    from onnx import load_from_string, numpy_helper

    model, weights = load_from_string(data), {}
    for tensor in model.graph.initializer:
        if tensor.name in names:
            weights[tensor.name] = numpy_helper.to_array(tensor)
            tensor.ClearField("raw_data")
    return base64.b64encode(model.SerializeToString()).decode(), weights
