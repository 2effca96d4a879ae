"""A trained bot. Our layers play in the compiled forward pass, and an export or a user's network in onnxruntime."""

import hashlib
from collections.abc import Callable
from dataclasses import astuple
from functools import cached_property, lru_cache, partial
from typing import Self

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.choice import DRAWS, LAST_RESORT, pick_kernel
from kortspill.agents.neural.compiled.forward import ForwardPass
from kortspill.agents.neural.levels import FIRST_LEVELS, Setting, on_dial, skill_of
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.restraint import observe_restrained, restrained_mask, restrained_masks
from kortspill.common.errors import KortspillError
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.rulekit.rng import uniform
from kortspill.envs.spec import Floats, Ints, Mask
from kortspill.envs.spec.network import INPUTS, policy_layers
from kortspill.envs.views.view import Position

# From observations and masks to masked logits.
Network = Callable[[Floats, Mask], Floats]


class TrainedBot(Bot):
    """`model` is a checkpoint's weights, or the bytes of an ONNX model."""

    def __init__(
        self, name: str, metadata: BotMetadata, model: dict[str, Floats] | bytes, seed: int | None = None
    ) -> None:
        super().__init__(name, metadata.variant.game, seed)
        self.home = metadata.variant
        self._metadata, self._model = metadata, model
        level, self._chance_of_higher = on_dial(skill_of(metadata.level))
        self._lower, self._higher = (metadata.settings[level + step] for step in (0, self._chance_of_higher > 0))
        self._unremembered = metadata.layout.kept(-1)
        self._untrained = lru_cache(maxsize=64)(metadata.untrained)
        self._unlearned = metadata.unlearned_moves
        self._network: Network
        if isinstance(model, bytes) or metadata.own_network:
            self._network = _onnx_network(name, metadata, model)
        else:
            forward = ForwardPass(policy_layers(metadata.layers), metadata.shapes, model)
            self._network = lambda observations, masks: forward(observations, masks)[0]

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.name, self._metadata, self._model), {"_rng": self._rng, "home": self.home}

    @classmethod
    def of(cls, name: str, checkpoint: Checkpoint, seed: int | None = None) -> Self:
        return cls(name, checkpoint.metadata, checkpoint.weights, seed)

    @property
    def checkpoint(self) -> Checkpoint:
        """At the bot's level, and as it was loaded, whatever has become of its files."""
        if not isinstance(self._model, bytes):
            return Checkpoint(self._metadata, self._model)
        from kortspill.agents.neural.onnx_model import from_onnx

        return from_onnx(self._metadata, self._model, self.name)

    @property
    def has_own_network(self) -> bool:
        return self._metadata.own_network is not None

    @cached_property
    def digest(self) -> str:
        """Tells one bot from another that has its name, such as the same run trained further. Tournaments store it."""
        # onnx is slow to import.
        from kortspill.agents.neural.onnx_model import to_onnx

        metadata = self._metadata
        model = self._model if isinstance(self._model, bytes) else to_onnx(self.checkpoint)
        stored: dict[str, str] = {name: metadata.levels[name].model_dump_json() for name in FIRST_LEVELS}
        mixed = astuple(self._lower), astuple(self._higher), self._chance_of_higher
        weakening = {**stored, "hard": ""}.get(metadata.level, repr(mixed))
        playing = f"{metadata.temperature!r}{weakening}{'restrained' * metadata.restrained}"
        return hashlib.sha256(model + playing.encode()).hexdigest()[:16]

    def untrained(self, variant: Variant) -> str | None:
        if differences := self._untrained(variant):
            return f"The bot {self.name} was not trained for {' or '.join(differences)}, and may play worse."
        return None

    def answer(self, position: Position) -> int:
        return int(self._moves(*self._inputs(position), self._rng, lambda: restrained_mask(position)[None])[0])

    def weigh(self, position: Position) -> tuple[int, Floats]:
        """The probabilities are those of the policy as it was trained, which is temperature 1 and the level hard."""
        return self.answer(position), self.probabilities(*self._inputs(position))[0]

    def choose(self, tables: Tables, rows: Rows) -> Rows:
        masks = tables.masks[rows]
        asked = np.flatnonzero(np.count_nonzero(masks, axis=1) > 1)
        observations = np.empty((len(asked), self._metadata.layout.size), np.float32)
        if self._metadata.restrained:
            masks[asked] = observe_restrained(tables, rows[asked], self._metadata.layout, observations)
            # The restraint may leave no choice.
            has_choice = np.count_nonzero(masks[asked], axis=1) > 1
            asked, observations = asked[has_choice], observations[has_choice]
        else:
            tables.observe(rows[asked], tables.actors(rows[asked]), self._metadata.layout, observations)
        moves: Rows = masks.argmax(axis=1)
        if len(asked):
            rows = rows[asked]
            rng = tables.states["bot_rng"][rows]
            moves[asked] = self._moves(observations, masks[asked], rng, partial(restrained_masks, tables, rows))
            tables.states["bot_rng"][rows] = rng
        return moves

    def policy(self, observations: Floats, masks: Floats) -> Floats:
        """Of the network alone, for the moves that it has. A restrained bot's `masks` are narrowed already."""
        flags = masks[:, : len(self._metadata.moves)].astype(np.int8)
        return _probabilities(self._network(observations, flags), flags)

    def probabilities(self, observations: Floats, masks: Mask) -> Floats:
        """As `policy`, but for all the game's moves, with those that the bot never learned as a last resort."""
        return _probabilities(self._logits(observations, masks), masks)

    def _inputs(self, position: Position) -> tuple[Floats, Mask]:
        """As a batch of one."""
        mask = restrained_mask(position) if self._metadata.restrained else position.mask
        return position.observe(self._metadata.layout)[None], mask[None]

    def _logits(self, observations: Floats, masks: Mask) -> Floats:
        known = len(self._metadata.moves)
        logits = self._network(observations, np.ascontiguousarray(masks[:, :known]))
        logits[:, self._unlearned] -= LAST_RESORT
        if known == masks.shape[1]:
            return logits
        # The moves that are newer than the bot.
        padded = np.full(masks.shape, -LAST_RESORT, np.float32)
        padded[:, :known] = logits
        return padded

    def _moves(self, observations: Floats, masks: Mask, rng: Ints, narrowed: Callable[[], Mask]) -> Rows:
        """`masks` are narrowed already if the bot is restrained. Otherwise a level may still need `narrowed`."""
        needs_narrowing = self._lower.restrained and not self._metadata.restrained
        lower_masks = narrowed() if needs_narrowing else masks
        if not self._chance_of_higher:
            return self._moves_at(self._lower, observations, lower_masks, rng)
        # Transposed, the generators of all rows advance at once.
        is_higher, moves = np.asarray(uniform(rng.T)) < self._chance_of_higher, np.empty(len(masks), np.int64)
        for level, rows, own in ((self._lower, ~is_higher, lower_masks), (self._higher, is_higher, masks)):
            if rows.any():
                own_rng = rng[rows]
                moves[rows] = self._moves_at(level, observations[rows], own[rows], own_rng)
                rng[rows] = own_rng
        return moves

    def _moves_at(self, level: Setting, observations: Floats, masks: Mask, rng: Ints) -> Rows:
        if level.lapse:
            observations[uniform(rng.T) < level.lapse] *= self._unremembered
        logits = self._logits(observations, masks)
        moves, space = np.empty(len(masks), np.int64), np.empty(DRAWS + masks.shape[1])
        pick_kernel()(logits, masks, self._metadata.temperature, level.near_miss, level.margin, rng, space, moves)
        return moves


def _onnx_network(name: str, metadata: BotMetadata, model: dict[str, Floats] | bytes) -> Network:
    """An export plays the very file that its user runs elsewhere."""
    from kortspill.agents.neural.onnx_session import open_session

    try:
        if not isinstance(model, bytes):
            assert metadata.own_network
            model = metadata.own_network.model_with(model)
        session = open_session(model)
    except Exception:  # onnxruntime's errors have no base of their own
        raise KortspillError(f"Cannot load {name}: its ONNX model is damaged.") from None
    widths = {port.name: port.shape[1:] for port in session.get_inputs()}
    if widths != {one: [metadata.shapes[one].width] for one in INPUTS}:
        raise KortspillError(f"Cannot load {name}: its ONNX model is not the one that the manifest describes.")
    return lambda observations, masks: np.array(
        session.run(["logits"], {"observation": observations, "mask": masks.astype(np.float32)})[0]
    )


def _probabilities(logits: Floats, masks: Mask) -> Floats:
    odds = np.exp((logits - logits.max(axis=1, keepdims=True)).astype(np.float64)) * masks
    probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
    return probabilities
