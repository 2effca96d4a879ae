"""The random generator that lives in a game's record: Chris Doty-Humphrey's sfc32.

Its 32-bit words sit in signed 64-bit cells, so nothing overflows and compiled and plain code agree.
"""

from kortspill.envs.jit.compiler import rule
from kortspill.envs.spec.records import Ints

WORD = 0xFFFFFFFF


@rule
def next_uint32(rng: Ints) -> int:
    """The next 32 random bits."""
    result: int = (rng[0] + rng[1] + rng[3]) & WORD
    rng[3] = (rng[3] + 1) & WORD
    rng[0] = rng[1] ^ (rng[1] >> 9)
    rng[1] = (rng[2] + (rng[2] << 3)) & WORD
    rng[2] = (((rng[2] << 21) | (rng[2] >> 11)) + result) & WORD
    return result


@rule
def seed_rng(rng: Ints, origin: Ints, stream: int) -> None:
    """Start one of the independent streams of the game with this origin."""
    for index in range(4):
        rng[index] = origin[index]
    for step in range(24):
        if step == 12:
            rng[0] = (rng[0] + stream) & WORD
        next_uint32(rng)


# These three were released with the generator's parameter named `dice`.
@rule
def below(dice: Ints, bound: int) -> int:
    """A whole number from 0 to `bound - 1`. `dice` is a generator, such as `s.rng`."""
    return (next_uint32(dice) * bound) >> 32


@rule
def uniform(dice: Ints) -> float:
    """A number strictly between 0 and 1."""
    return (next_uint32(dice) + 0.5) / (WORD + 1)


@rule
def shuffle(dice: Ints, cards: Ints, count: int) -> None:
    """Shuffle the first `count` cards."""
    for last in range(count - 1, 0, -1):
        other = below(dice, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
