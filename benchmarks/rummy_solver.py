"""The slowest hands for the rummy solver, found by climbing from random ones under the hardest house rules.

A hand's time is that of all three questions: how far off it is, whether it can be laid, and laying it.
"""

import sys
import time
from itertools import product

import numpy as np

from kortspill.envs.engine.tables import Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.rummy.cards import CARDS, JOKER
from kortspill.envs.games.rummy.moves import LAY_DOWN
from kortspill.envs.games.rummy.options import MOST_HELD, MOST_JOKERS
from kortspill.envs.games.rummy.state import Phase
from kortspill.envs.spec.records import Ints

PRESETS = ("SSS", "SRR", "SSRR", "RRR", "RRR!")
HARDEST = ("RRRR", "RRRR3", "RRRR5", "SRRR", "RRR7", "SSSS", "RRR3!", "SRR!", "SSR!", "SSS!")
STARTS, STEPS = 40, 250


def seconds(tables: Tables, hand: Ints) -> float:
    s = tables.states[0]
    s.turn, s.actor, s.phase, s.over, s.melds, s.down = 0, 0, Phase.PLAY, False, 0, 0
    s.hands[0], s.hand_sizes[0], s.sheet = hand, hand.sum(), tables.variant.template["sheet"][0]
    start = time.thread_time()
    tables.know(tables.rows, tables.rows)
    tables.refresh(tables.rows)
    if tables.masks[0, LAY_DOWN]:
        tables.step(tables.rows, np.array([LAY_DOWN]))
    return time.thread_time() - start


def random_hand(random: np.random.Generator) -> Ints:
    suits = random.choice(4, random.integers(1, 5), replace=False)
    pack = np.repeat([13 * suit + rank for suit in suits for rank in range(13)], random.integers(1, 4))
    jokers = random.integers(MOST_JOKERS + 1)
    naturals = random.choice(pack, random.integers(5, min(len(pack), MOST_HELD - jokers) + 1), replace=False)
    return np.bincount([*naturals, *[JOKER] * jokers], minlength=len(CARDS))


def changed(hand: Ints, random: np.random.Generator) -> Ints:
    other = hand.copy()
    other[random.choice(np.flatnonzero(hand))] -= random.integers(2)
    other[random.choice([JOKER, *random.integers(JOKER, size=5)])] += random.integers(2)
    is_possible = 0 < other.sum() <= MOST_HELD and other[:JOKER].max() <= 3 and other[JOKER] <= MOST_JOKERS
    return other if is_possible else hand


def slowest(contract: str, limit: str, random: np.random.Generator) -> tuple[float, Ints]:
    rules = {"contracts": [contract], "joker_limit": limit, "jokers": MOST_JOKERS}
    tables = Tables(Variant.of("liverpool", 5, rules), 1)
    tables.reset(0)

    def timed(hand: Ints) -> tuple[float, Ints]:
        return min(seconds(tables, hand) for _ in range(2)), hand

    worst = max((timed(random_hand(random)) for _ in range(STARTS)), key=lambda one: one[0])
    for _ in range(STEPS):
        worst = max(worst, timed(changed(worst[1], random)), key=lambda one: one[0])
    return worst


def main() -> None:
    random = np.random.default_rng(0)
    for contract, limit in product(sys.argv[1:] or (*PRESETS, *HARDEST), ("half", "any")):
        taken, hand = slowest(contract, limit, random)
        cards = " ".join(np.repeat(CARDS.names[:JOKER], hand[:JOKER]))
        print(f"{contract:6} {limit:5} {1000 * taken:6.2f} ms  {hand[JOKER]} jokers, {cards}", flush=True)


if __name__ == "__main__":
    main()
