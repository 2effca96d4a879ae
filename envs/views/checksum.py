"""A checksum of a JSON value. It stays the same when a store changes the spacing, the escapes or the order of keys.

It is the sum, over the value's leaves, of a hash of each leaf and of the way to it. The kit's core works it out too.
"""

import json
import math
from typing import Any

import numpy as np

from kortspill.envs.jit.addresses import Bytes
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.rulekit.rng import WORD

# Only so many bytes of a text count.
LONGEST_WORD = 256
LARGEST = 2.0**62


@rule
def mix(state: int, number: int) -> int:
    state = (state ^ number & WORD) * 0x01000193 + 1 & WORD
    state = (state ^ state >> 15) * 0x2C1B3C6D & WORD
    return state ^ state >> 12


@rule
def word_hash(word: Bytes) -> int:
    state = 0
    for byte in word:
        state = mix(state, whole(byte))
    return state


@rule
def number_hash(number: float) -> int:
    """Digits far after the point do not count, so that every way to write one number gives the same."""
    number = max(-LARGEST, min(number, LARGEST))
    below = math.floor(number)
    return mix(mix(mix(1, below), below >> 32), math.floor((number - below) * 2**24))


def text_hash(text: str) -> int:
    return word_hash(np.frombuffer(text.encode(errors="surrogatepass")[:LONGEST_WORD], np.uint8))


def checksum_of(value: Any) -> int:
    hashes: dict[str, int] = {}

    def hash_of(text: str) -> int:
        return hashes.get(text) or hashes.setdefault(text, text_hash(text))

    def total(value: Any, way: int) -> int:
        if isinstance(value, dict):
            return sum(total(inner, mix(way, hash_of(key))) for key, inner in value.items())
        if isinstance(value, list):
            return sum(total(inner, mix(way, index)) for index, inner in enumerate(value))
        if type(value) in (int, float):
            return mix(way, number_hash(value))
        return mix(way, hash_of(value if isinstance(value, str) else json.dumps(value)))

    return total(value, 0) & WORD
