"""From a user's seed to the origin of each game."""

import numpy as np

from kortspill.common.errors import whole_number
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.primitives import scratch, whole
from kortspill.envs.rulekit.rng import WORD
from kortspill.envs.spec.records import Ints

MAX_SEED = 2**64 - 1
POOL = 4

# What a seed is used for. No two purposes share a deal, whatever their seeds.
PLAY, TRAINING, VALIDATION, REDEAL, BOT = range(5)


def seed_words(seed: int | None, purpose: int) -> Ints:
    """Two words made from a user's seed, or from the system's entropy."""
    entropy = None if seed is None else whole_number("The seed", seed, 0, MAX_SEED)
    return np.random.SeedSequence(entropy, spawn_key=(purpose,)).generate_state(2).astype(np.int64)


@rule
def _times(first: int, second: int) -> int:
    """Their product's low word, with no overflow on the way."""
    return first * (second & 0xFFFF) + ((first * (second >> 16) & 0xFFFF) << 16) & WORD


@rule
def _scrambled(word: int, constant: Ints, factor: int) -> int:
    word ^= whole(constant[0])
    constant[0] = _times(whole(constant[0]), factor)
    word = _times(word, whole(constant[0]))
    return word ^ word >> 16


@rule
def write_seed_words(low: int, high: int, purpose: int, words: Ints) -> None:
    """`seed_words` of a seed with these two halves, for hosts with no NumPy. The constants are `SeedSequence`'s."""
    space = scratch(2, 5)
    pool, constant = space[0], space[1]
    pool[0], pool[1], pool[2], pool[3], pool[POOL], constant[0] = low, high, 0, 0, purpose, 0x43B0D7E5
    for place in range(POOL):
        pool[place] = _scrambled(whole(pool[place]), constant, 0x931E8875)
    for source in range(POOL + 1):
        for place in range(POOL):
            if place != source:
                stirred = _scrambled(whole(pool[source]), constant, 0x931E8875)
                mixed = _times(0xCA01F9DD, whole(pool[place])) - _times(0x4973F715, stirred) & WORD
                pool[place] = mixed ^ mixed >> 16
    constant[0] = 0x8B51F9DD
    for place in range(2):
        words[place] = _scrambled(whole(pool[place]), constant, 0x58F38DED)


def origins(words: Ints, tables: Ints, game_number: int = 0) -> Ints:
    """What decides the cards: the words of a seed, a table's number and which game it is at that table."""
    result = np.empty((len(tables), 4), np.int64)
    result[:, :2], result[:, 2], result[:, 3] = words, tables, game_number
    return result
