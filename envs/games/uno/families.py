"""How families play Uno."""

from collections.abc import Mapping
from random import Random
from typing import Any

from kortspill.envs.spec import Families

HAND_SIZES = {7: 70, 5: 10, 6: 3, 8: 4, 10: 5, 3: 1.5, 4: 1.5, 9: 1.5, 11: 0.5, 12: 1, 13: 0.5, 14: 0.5, 15: 1}


def _swap_hands(random: Random, drawn: Mapping[str, Any]) -> bool:
    return bool(drawn["deck"] == 112 and random.random() < 0.35)


def _four_on_two(random: Random, drawn: Mapping[str, Any]) -> bool:
    return bool(drawn["stacking"] and random.random() < 0.5)


FAMILIES = Families(
    players={2: 24, 3: 22, 4: 26, 5: 11, 6: 7, 7: 3, 8: 3, 9: 2, 10: 2},
    rules={
        "target": {0: 90, 100: 3, 200: 3, 300: 2, 500: 2},
        "deck": {112: 3, 108: 2},
        "swap_hands": _swap_hands,
        "challenge": {True: 7, False: 3},
        "reverse_skips": {True: 4, False: 1},
        "stacking": {False: 1, True: 1},
        "four_on_two": _four_on_two,
        "draw_until_playable": {False: 5, True: 1},
        "max_draws": {1: 70, 2: 5, 3: 20, 4: 2, 5: 3},
        "draw_when_able": {True: 7, False: 3},
        "jump_in": {False: 3, True: 1},
        "seven_zero": {False: 4, True: 1},
        "several_at_once": {False: 3, True: 2},
        "finish_on_special": {True: 2, False: 1},
        "hand_size": HAND_SIZES,
    },
)
