"""A user's torch module: made from a config, held to the contract, and traced to ONNX for its checkpoints."""

import copy
import io
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.own_network import OwnNetwork, split_model
from kortspill.common.errors import KortspillError, quote
from kortspill.common.imports import import_named, raised
from kortspill.envs.engine.tables import Tables
from kortspill.envs.spec.network import ILLEGAL, INPUTS
from kortspill.envs.spec.records import Floats
from kortspill.training.learner import arrays_of

TRACED_ROWS, CHECKED_ROWS = 5, (1, 8)
TOLERANCE = 1e-3


class OwnModel(nn.Module):
    """It stays in evaluation mode: dropout would make PPO's two passes over a position differ."""

    def __init__(self, name: str, arguments: dict[str, Any], metadata: BotMetadata, seed: int) -> None:
        super().__init__()
        self.name, self.arguments = name, arguments
        kind = import_named(name, "network")
        # Before it is called, so that a run's folder cannot have any function called with arguments of its choice.
        if not (isinstance(kind, type) and issubclass(kind, nn.Module)):
            raise KortspillError(f"The network {name} must be a subclass of torch.nn.Module, not {quote(kind)}.")
        positions = _positions(metadata, TRACED_ROWS)
        with torch.random.fork_rng([]):
            torch.default_generator.manual_seed(seed)
            try:
                self.module = kind(metadata.layout.size, len(metadata.moves), **copy.deepcopy(arguments))
            except Exception as error:
                raise KortspillError(
                    f"The network {name} {raised(error)}. It is made as Class(features, moves, **network.arguments)."
                ) from error
            # A lazy layer gets its weights only now.
            logits, _ = self.eval()(*positions)
        if not logits.requires_grad:
            raise KortspillError(f"The logits of the network {name} depend on no weight that can be trained.")

    def forward(self, observation: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The masked logits and the value. `mask` is of floats."""
        if not len(mask):
            # Few modules take an empty batch.
            logits, value = self(observation.new_zeros(1, observation.shape[1]), mask.new_ones(1, mask.shape[1]))
            return logits[:0], value[:0]
        try:
            answer = self.module(observation.clone(), mask.clone())
        except Exception as error:
            raise KortspillError(f"The network {self.name} {raised(error)}.") from error
        match answer:
            case Tensor(dtype=torch.float32) as logits, Tensor(dtype=torch.float32) as value if (
                logits.shape == mask.shape and value.shape in (mask.shape[:1], (*mask.shape[:1], 1))
            ):
                return torch.where(mask > 0, logits, ILLEGAL), value.flatten()
        raise KortspillError(
            f"The network {self.name} must return logits of {tuple(mask.shape)} and a value of ({len(mask)},), "
            f"both float32, not {_described(answer)}."
        )

    def weights(self) -> dict[str, Floats]:
        return arrays_of(self.state_dict())


def _described(answer: object) -> str:
    if isinstance(answer, tuple | list):
        return " and ".join(map(_described, answer))
    return f"{answer.dtype} of {tuple(answer.shape)}" if isinstance(answer, Tensor) else quote(answer)


def _positions(metadata: BotMetadata, count: int) -> tuple[Tensor, Tensor]:
    tables = Tables(metadata.variant, count)
    tables.reset(count)
    observations = tables.observe(tables.rows, tables.actors(tables.rows), metadata.layout)
    return torch.from_numpy(observations), torch.from_numpy(tables.masks).float()


class _Policy(nn.Module):
    """The outputs of an export's model, with the weights under the names that `OwnModel` gives them."""

    def __init__(self, model: OwnModel) -> None:
        super().__init__()
        self.module = model.module

    def forward(self, observation: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        logits = torch.where(mask > 0, self.module(observation.clone(), mask.clone())[0], ILLEGAL)
        return logits, logits.softmax(1)


def with_graph(metadata: BotMetadata, model: OwnModel) -> BotMetadata:
    """Tracing takes seconds, so a run does it once. Each checkpoint puts its own weights into the graph."""
    batch, failure = torch.export.Dim("batch"), f"The network {model.name} cannot be stored as ONNX"
    try:
        with _quiet():
            program = torch.onnx.export(
                _Policy(model).eval(),
                _positions(metadata, TRACED_ROWS),
                input_names=INPUTS,
                output_names=["logits", "probabilities"],
                dynamic_shapes=[{0: batch}] * 2,
                dynamo=True,
                # The optimiser would fold the first weights into the graph.
                optimize=False,
                verbose=False,
            )
        assert program is not None
        proto, weights = program.model_proto, model.weights()
    except Exception as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0][:300].rstrip(".")
        raise KortspillError(
            f"{failure}: {cause}. Its forward must take any batch size, and must not branch on the values in a tensor."
        ) from error
    _drop_notes(proto)
    graph, _ = split_model(proto.SerializeToString(), weights)
    shapes = {name: weight.shape for name, weight in weights.items()}
    own = OwnNetwork(name=model.name, arguments=model.arguments, weights=shapes, graph=graph)
    traced = BotMetadata.of(**metadata.model_dump() | {"own_network": own})
    if not plays_as(traced, model):
        raise KortspillError(
            f"{failure}: the stored network chooses otherwise than the module. Its forward must draw no random "
            "numbers, keep nothing between calls and use only operators that onnxruntime has."
        )
    return traced


def plays_as(metadata: BotMetadata, model: OwnModel) -> bool:
    """Whether the stored graph is that of this module, tried with other weights and batches than it was traced with."""
    if {name: weight.shape for name, weight in model.weights().items()} != metadata.weight_shapes:
        return False
    first, generator = copy.deepcopy(model.state_dict()), torch.Generator().manual_seed(0)
    try:
        with torch.no_grad():
            for weight in model.parameters():
                weight.add_(0.05 * torch.randn(weight.shape, generator=generator))
            bot = TrainedBot(model.name, metadata, model.weights())
            for observations, masks in (_positions(metadata, count) for count in CHECKED_ROWS):
                # With all moves legal, since a first move may be the only one.
                for legal in (masks, torch.ones_like(masks)):
                    stored = bot.policy(observations.numpy(), legal.numpy())
                    if not np.allclose(stored, model(observations, legal)[0].softmax(1), rtol=TOLERANCE, atol=1e-5):
                        return False
    except Exception:  # onnxruntime's errors have no base of their own
        return False
    finally:
        model.load_state_dict(first)
    return True


def _drop_notes(message: Any) -> None:
    """The exporter notes the user's paths and lines of code all over a model."""
    for field, value in message.ListFields():
        if field.name in ("metadata_props", "doc_string"):
            message.ClearField(field.name)
        elif field.message_type:
            for part in [value] if hasattr(value, "ListFields") else value:
                _drop_notes(part)


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter warns of its own internals, and prints a half-traced graph when it fails."""
    disabled = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(disabled)
