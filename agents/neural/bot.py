"""A trained bot. Checkpoints and exports both play through onnxruntime, so they cannot differ."""

import hashlib
from functools import lru_cache
from typing import Self

import numpy as np
import onnxruntime

from kortspill.agents.bot import Bot
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.common.errors import KortspillError
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.rulekit.rng import uniform
from kortspill.envs.spec.game import Mask
from kortspill.envs.spec.network import INPUTS
from kortspill.envs.spec.records import Floats, Ints
from kortspill.envs.views.view import Position

LAST_RESORT = 1000


class TrainedBot(Bot):
    def __init__(self, name: str, metadata: BotMetadata, model: bytes, seed: int | None = None) -> None:
        super().__init__(name, metadata.variant.game, seed)
        self.home = metadata.variant
        self._metadata = metadata
        self._model = model
        self._level, self._unremembered = metadata.levels[metadata.level], metadata.layout.kept(-1)
        self._untrained = lru_cache(maxsize=64)(metadata.untrained)
        self._unlearned = metadata.unlearned_moves
        weakening = "" if metadata.level == "hard" else self._level.model_dump_json()
        # Tells one bot from another that has its name, such as the same run trained further.
        self.digest = hashlib.sha256(model + f"{metadata.temperature!r}{weakening}".encode()).hexdigest()[:16]
        options = onnxruntime.SessionOptions()
        # The networks are too small to gain from threads, and idle ones spin.
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except Exception:  # onnxruntime's errors have no base of their own
            raise KortspillError(f"Cannot load {name}: its ONNX model is damaged.") from None
        widths = {port.name: port.shape[1:] for port in self._session.get_inputs()}
        if widths != {one: [metadata.shapes[one].width] for one in INPUTS}:
            raise KortspillError(f"Cannot load {name}: its ONNX model is not the one that the manifest describes.")

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.name, self._metadata, self._model), {"_rng": self._rng, "home": self.home}

    @classmethod
    def of(cls, name: str, checkpoint: Checkpoint, seed: int | None = None) -> Self:
        # onnx is slow to import, and an exported bot does not need it.
        from kortspill.agents.neural.onnx_model import to_onnx

        return cls(name, checkpoint.metadata, to_onnx(checkpoint), seed)

    def untrained(self, table: Variant) -> str | None:
        if differences := self._untrained(table):
            return f"The bot {self.name} was not trained for {' or '.join(differences)}, and may play worse."
        return None

    def answer(self, position: Position) -> int:
        return int(self._moves(position.observe(self._metadata.layout)[None], position.mask[None], self._rng)[0])

    def weigh(self, position: Position) -> tuple[int, Floats]:
        """The probabilities are those of the policy as it was trained, which is temperature 1 and the level hard."""
        masks = position.mask[None]
        logits = self._logits(position.observe(self._metadata.layout)[None], masks)
        odds = _odds(logits, masks, 1)[0]
        move = self.answer(position) if self._level.lapse else int(self._pick(logits, masks, self._rng)[0])
        return move, odds / odds.sum()

    def choose(self, tables: Tables, rows: Rows) -> Rows:
        masks = tables.masks[rows]
        moves: Rows = masks.argmax(axis=1)
        has_choice = np.count_nonzero(masks, axis=1) > 1
        if has_choice.any():
            rows = rows[has_choice]
            rng = tables.states["bot_rng"][rows]
            observations = tables.observe(rows, tables.actors(rows), self._metadata.layout)
            moves[has_choice] = self._moves(observations, masks[has_choice], rng)
            tables.states["bot_rng"][rows] = rng
        return moves

    def policy(self, observations: Floats, masks: Floats) -> Floats:
        return np.asarray(self._session.run(["probabilities"], {"observation": observations, "mask": masks})[0])

    def _logits(self, observations: Floats, masks: Mask) -> Floats:
        inputs = {"observation": observations, "mask": masks.astype(np.float32)}
        logits = np.array(self._session.run(["logits"], inputs)[0])
        logits[:, self._unlearned] -= LAST_RESORT
        return logits

    def _moves(self, observations: Floats, masks: Mask, rng: Ints) -> Rows:
        """Transposed, the rng of all rows roll at once."""
        if self._level.lapse:
            observations[uniform(rng.T) < self._level.lapse] *= self._unremembered
        return self._pick(self._logits(observations, masks), masks, rng)

    def _pick(self, logits: Floats, masks: Mask, rng: Ints) -> Rows:
        moves: Rows = logits.argmax(axis=1)
        if self._metadata.temperature > 0:
            moves = _drawn(_odds(logits, masks, self._metadata.temperature), rng)
        if self._level.near_miss:
            near = masks * (logits >= logits.max(axis=1, keepdims=True) - self._level.margin)
            moves = np.where(uniform(rng.T) < self._level.near_miss, _drawn(near, rng), moves)
        return moves


def _drawn(odds: Floats | Mask, rng: Ints) -> Rows:
    running = odds.cumsum(axis=1)
    moves: Rows = (running > (uniform(rng.T) * running[:, -1])[:, None]).argmax(axis=1)
    return moves


def _odds(logits: Floats, masks: Mask, temperature: float) -> Floats:
    shifted = (logits - logits.max(axis=1, keepdims=True)).astype(np.float64)
    odds: Floats = np.exp(shifted / temperature) * masks
    return odds
