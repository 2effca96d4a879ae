"""How families vary Vri åtter."""

from collections.abc import Mapping
from random import Random
from typing import Any

from kortspill.envs.rulekit import RANKS
from kortspill.envs.spec import Families


def _ranks(none: float, usual: Mapping[str, float]) -> dict[str, float]:
    """Some family gives the power to any rank."""
    return {"none": none, **dict.fromkeys(RANKS, 1), **usual}


def _stack_twos(random: Random, drawn: Mapping[str, Any]) -> bool:
    return random.random() < (0.6 if drawn["twos_draw_two"] else 0.08)


def _eliminate_at(random: Random, drawn: Mapping[str, Any]) -> int:
    return 0 if drawn["target"] else random.choices((0, 50, 100, 150, 200), (91, 3, 5, 0.5, 0.5))[0]


FAMILIES = Families(
    players={2: 6, 3: 6, 4: 6, 5: 2, 6: 2},
    rules={
        "hand_size": {5: 12, 6: 2, 7: 4, 8: 2},
        "max_draws": {3: 13, 1: 4, 2: 1, 5: 0.5, 52: 1.5},
        "draw_when_able": {True: 7, False: 3},
        "several_at_once": {False: 3, True: 2},
        "eight_on_eight": {True: 3, False: 1},
        "finish_on_eight": {True: 2, False: 1},
        "twos_draw_two": {False: 3, True: 2},
        "stack_twos": _stack_twos,
        "ace_all_draw": {False: 7, True: 3},
        "skip_rank": _ranks(62, {"J": 12, "Q": 7, "4": 4, "7": 3, "A": 4}),
        "reverse_rank": _ranks(68, {"Q": 8, "A": 6, "J": 4, "K": 3, "9": 2, "10": 2}),
        "play_on": {False: 4, True: 1},
        "target": {0: 94, 50: 1.5, 100: 3, 200: 1, 500: 0.5},
        "eliminate_at": _eliminate_at,
    },
)
