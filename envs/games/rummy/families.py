"""How families vary a rummy. Most keep each of the game's own defaults, and the rest borrow from its relatives."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any

from kortspill.envs.games.rummy.options import RummyOptions, point_table
from kortspill.envs.spec import Families

PLAYERS = {2: 3, 3: 5, 4: 6, 5: 2.5, 6: 1.5}
# For each rule: the share of families that keep the game's default, and how the others choose.
CHOICES: dict[str, tuple[float, dict[Any, float]]] = {
    "run_length": (0.85, {3: 1}),
    "jokers": (0.55, {0: 1, 2: 1, 4: 4, 6: 4, 8: 2, 9: 1, 12: 0.5, "two-a-pack": 2}),
    "wild_twos": (0.85, {True: 1}),
    "joker_limit": (0.6, {"any": 1, "half": 1, "one": 1}),
    "exchange": (0.55, {"none": 1, "to-hand": 1, "lay-again": 1, "to-hand-any-time": 1.3}),
    "buy_when_down": (0.8, {True: 1}),
    "buy_limit": (0.6, {0: 0.5, 1: 1, 2: 2, 3: 5, 4: 1, 5: 1}),
    "buying_priority": (0.65, {"right": 1, "fewest-buys": 1, "fastest": 2.5}),
    "last_discard": (0.65, {True: 1}),
    "out_bonus": (0.75, {10: 2, 20: 2, 25: 2, 50: 2, 100: 0.5}),
    "liverpool_call": (0.8, {True: 1}),
}
# Where one discard is bought at a time, and where several are.
SINGLE_BUYS = {"max_buy": {1: 85, 2: 4, 3: 4, 5: 2, 10: 2, 15: 1, "any": 2}, "consent": {False: 9, True: 1}}
DEEP_BUYS = {"max_buy": {1: 7, 2: 3, 3: 7, 5: 7, 10: 45, 15: 3, "any": 28}, "consent": {False: 1, True: 3}}

LAST_CONTRACTS = ("R7", "RRR", "RRR!", "SSRR", "SSSS", "SRR!", "SSSR", "SR7", "R10", "RR5")
OTHER_CONTRACTS = ("S", "R", "SS", "SR", "RR", "SSS", "SSR", "SRR", "R5", "SR5", "SSR!", *LAST_CONTRACTS)


def _contracts(usual: list[str], random: Random, drawn: Mapping[str, Any]) -> list[str]:
    contracts = list(usual)
    match random.choices(("usual", "reordered", "new last", "one more", "fewer", "own"), (45, 8, 17, 5, 15, 10))[0]:
        case "reordered":
            contracts[3:-1] = reversed(contracts[3:-1])
        case "new last":
            contracts[-1] = random.choice(LAST_CONTRACTS)
        case "one more":
            contracts.append(random.choice(LAST_CONTRACTS))
        case "fewer":
            contracts = [usual[at] for at in sorted(random.sample(range(len(usual)), random.randint(3, 5)))]
        case "own":
            contracts = sorted(random.sample(OTHER_CONTRACTS, random.randint(3, 6)), key=OTHER_CONTRACTS.index)
    return contracts


def _hand_size(usual: int | list[int], random: Random, drawn: Mapping[str, Any]) -> int | list[int]:
    rounds = len(drawn["contracts"])
    more_later = [10] * (rounds // 2) + [12]
    one_more_each = [min(13, 7 + number) for number in range(rounds)]
    sizes: list[int | list[int]] = [usual, 9, 11, 12, 13, more_later, one_more_each]
    return random.choices(sizes, (55, 2, 9, 14, 5, 11, 4))[0]


def _points(usual: dict[Any, int], random: Random, drawn: Mapping[str, Any]) -> dict[Any, int]:
    if random.random() < 0.6:
        return usual
    ace, joker = random.choice((1, 11, 15, 15, 20, 20, 25)), random.choice((15, 20, 25, 25, 30, 50, 50))
    points = point_table(ace, joker, random.choice((None, 5)))
    if random.random() < 0.2:
        points |= {"J": 11, "Q": 12, "K": 13}
    return points | {"2": random.choice((20, joker))} if drawn["wild_twos"] else points


def _around(default: Any, share: float, choices: Mapping[Any, float]) -> dict[Any, float]:
    others = {value: weight for value, weight in choices.items() if value != default}
    return {default: share} | {value: (1 - share) * weight / sum(others.values()) for value, weight in others.items()}


def families(players: range, usual: RummyOptions) -> Families:
    rules: dict[str, Any] = {name: _around(getattr(usual, name), *odds) for name, odds in CHOICES.items()}
    rules |= SINGLE_BUYS if usual.max_buy == 1 else DEEP_BUYS
    rules["contracts"] = partial(_contracts, usual.contracts)
    rules["hand_size"] = partial(_hand_size, usual.hand_size)
    rules["points"] = partial(_points, usual.points)
    return Families(players={count: PLAYERS[count] for count in players}, rules=rules)
