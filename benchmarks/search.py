"""How much `search:BOT` gains against BOT in all other seats. Name a game, a search or both, or get all.

The checks are small, since search is slow. Rummy is played for one deal and also judged by points, which it plays for.
"""

import sys
import time
from typing import Any

import numpy as np

from kortspill.agents.loading import table_for
from kortspill.eval.runner import Runner
from kortspill.eval.statistics import ANY, estimate_mean
from kortspill.eval.wording import estimate

SEED = 2
# The game, the search, the players, the number of games and the house rules.
CHECKS: list[tuple[str, str, int, int, dict[str, Any]]] = [
    ("uno", "search:greedy", 4, 1600, {}),
    ("uno", "search:expert", 2, 800, {}),
    ("vri-atter", "search:greedy", 4, 400, {}),
    ("glass", "search:greedy", 4, 200, {}),
    ("idioten", "search:greedy", 3, 60, {}),
    ("idioten", "search:expert", 3, 120, {}),
    ("gris", "search:greedy", 3, 4500, {"letters": 1}),
    ("remi", "search@128:expert", 4, 320, {"rounds": [1]}),
    ("remi", "search@256:expert", 3, 150, {"rounds": [7]}),
    ("remi", "search@128:greedy", 4, 240, {"rounds": [1]}),
    ("liverpool", "search@128:greedy", 4, 640, {"rounds": [1]}),
    ("kort-og-lang", "search@128:greedy", 4, 160, {"rounds": [1]}),
]


def check(game: str, search: str, players: int, games: int, rules: dict[str, Any]) -> str:
    variant, bots = table_for(game, [search.partition(":")[2], search], players, rules)
    deals, start = games // players, time.process_time()
    own_seat = np.tile(np.eye(players, dtype=bool), (deals, 1))
    outcomes = Runner(variant, bots, SEED, hurried=True).play(own_seat.astype(int), np.arange(deals).repeat(players))

    def mean(by_seat: Any, style: str) -> str:
        return estimate(*estimate_mean(by_seat[own_seat].reshape(deals, players).mean(axis=1), *ANY), style)

    text = f"payoff {mean(outcomes.payoffs, '+.3f')}"
    if variant.game.has_penalty_points:
        others = (outcomes.points.sum(axis=1, keepdims=True) - outcomes.points) / (players - 1)
        text += f", points fewer than an opponent {mean(others - outcomes.points, '+.1f')}"
    return f"{text}, {time.process_time() - start:.0f} s of CPU"


def main() -> None:
    for row in CHECKS:
        if set(sys.argv[1:]) <= set(row[:2]):
            print(*row, check(*row), flush=True)


if __name__ == "__main__":
    main()
