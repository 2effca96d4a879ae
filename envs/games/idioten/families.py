"""How families vary Idioten."""

from collections.abc import Mapping
from random import Random
from typing import Any

from kortspill.envs.rulekit import RANKS
from kortspill.envs.spec import Families

# For each power: how many families use it, and the ranks that most of those give it to.
EXTRA_POWERS = {
    "lower": (0.4, ("7", "7", "7", "5", "9")),
    "transparent": (0.35, ("3", "3", "8", "7", "5")),
    "skip": (0.35, ("8", "8", "8", "4", "Q")),
    "reverse": (0.25, ("J", "9", "Q", "8")),
}
JOKER_POWERS = {"reset": 3, "burn": 2, "reverse": 2, "skip": 1, "transparent": 1}


def _powers(random: Random, drawn: Mapping[str, Any]) -> dict[str, str]:
    powers = {"2": "reset", "10": "burn"}

    def give(power: str, usual: tuple[str, ...]) -> None:
        """To one of the usual ranks, or now and then to any."""
        free = [rank for rank in RANKS if rank not in powers]
        likely = [rank for rank in usual if rank in free]
        powers[random.choice(likely if likely and random.random() < 0.65 else free)] = power

    if random.random() < 0.8:
        if random.random() < 0.3:
            powers.clear()
            for power, among in (("reset", RANKS[:3]), ("burn", RANKS[6:])):
                if random.random() < 0.92:
                    give(power, among)
        for power, (share, usual) in EXTRA_POWERS.items():
            if random.random() < share:
                give(power, usual)
        if random.random() < 0.15:
            give(random.choice(("reset", "reset", "burn", *EXTRA_POWERS)), ("5", "A"))
    if drawn["jokers"] and random.random() < 0.5:
        powers["joker"] = random.choices(list(JOKER_POWERS), list(JOKER_POWERS.values()))[0]
    return powers


def _no_finish(random: Random, drawn: Mapping[str, Any]) -> list[str]:
    # A user may have fixed the powers, with a rank as a number.
    powers = {str(rank): power for rank, power in drawn["powers"].items()}
    jokers = ["joker"] * bool(drawn["jokers"])
    wild = [rank for rank, power in powers.items() if power in ("reset", "burn")] + jokers
    lists: tuple[list[str], ...] = (
        [],
        wild,
        [*wild, "A"],
        [*powers, *jokers],
        ["A"],
        random.sample(RANKS, random.randint(1, 3)),
    )
    return list(dict.fromkeys(random.choices(lists, (10, 4, 3, 1, 1, 1))[0]))


def _stack_face_up(random: Random, drawn: Mapping[str, Any]) -> bool:
    return bool(drawn["swap"]) and random.random() < 0.3


FAMILIES = Families(
    players={2: 8, 3: 9, 4: 7, 5: 3, 6: 1.5, 7: 0.75, 8: 0.75},
    rules={
        "jokers": {0: 14, 1: 0.5, 2: 3.5, 3: 1, 4: 1},
        "packs": {1: 9, 2: 1},
        "powers": _powers,
        "no_finish": _no_finish,
        "swap": {True: 8, False: 2},
        "chance": {True: 7, False: 3},
        "take_when_able": {True: 7, False: 3},
        "play_drawn": {False: 7, True: 3},
        "stack_face_up": _stack_face_up,
    },
)
