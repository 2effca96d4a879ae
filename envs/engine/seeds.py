"""From a user's seed to the origin of each game."""

import numpy as np

from kortspill.common.errors import whole_number
from kortspill.envs.spec.records import Ints

MAX_SEED = 2**64 - 1

# What a seed is used for. No two purposes share a deal, whatever their seeds.
PLAY, TRAINING, VALIDATION, REDEAL, BOT = range(5)


def seed_words(seed: int | None, purpose: int) -> Ints:
    """Two words made from a user's seed, or from the system's entropy."""
    entropy = None if seed is None else whole_number("The seed", seed, 0, MAX_SEED)
    return np.random.SeedSequence(entropy, spawn_key=(purpose,)).generate_state(2).astype(np.int64)


def origins(words: Ints, tables: Ints, game_number: int = 0) -> Ints:
    """What decides the cards: the words of a seed, a table's number and which game it is at that table."""
    result = np.empty((len(tables), 4), np.int64)
    result[:, :2], result[:, 2], result[:, 3] = words, tables, game_number
    return result
