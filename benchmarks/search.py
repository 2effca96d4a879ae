"""How much `search:BOT` gains against BOT in all other seats. Name a game, a search or both, or get all.

The checks are small, since search is slow. Rummy is also judged by points, which search plays for.
"""

import sys
import time

from gris_race import race_free_payoff

from kortspill.agents.loading import variant_for
from kortspill.envs.spec.records import Floats
from kortspill.eval.match import rotation
from kortspill.eval.runner import Runner
from kortspill.eval.statistics import ANY, estimate_mean
from kortspill.eval.wording import estimate

SEED = 2
# The game, the search, the players and the number of games. In Gris a game is one deal.
CHECKS = [
    ("uno", "search:greedy", 4, 1600),
    ("uno", "search:expert", 2, 800),
    ("vri-atter", "search:greedy", 4, 400),
    ("glass", "search:greedy", 4, 200),
    ("idioten", "search:greedy", 3, 60),
    ("idioten", "search:expert", 3, 120),
    ("gris", "search:greedy", 3, 6000),
    ("remi", "search@256:expert-v1", 4, 240),
    ("remi", "search@64:greedy", 4, 60),
    ("liverpool", "search@64:greedy", 4, 60),
    ("kort-og-lang", "search@256:greedy", 4, 48),
]


def check(game: str, search: str, players: int, games: int) -> str:
    base, deals = search.partition(":")[2], games // players
    if game == "gris":
        return f"payoff {estimate(*race_free_payoff(search, base, players, deals, SEED), '+.3f')}"
    variant, bots = variant_for(game, [base, search], players, None)
    own_seat, numbers = rotation(players, deals)
    outcomes = Runner(variant, bots, SEED, hurried=True).play(own_seat.astype(int), numbers)

    def mean(by_seat: Floats, style: str) -> str:
        return estimate(*estimate_mean(by_seat[own_seat].reshape(deals, players).mean(axis=1), *ANY), style)

    text = f"payoff {mean(outcomes.payoffs, '+.3f')}"
    if variant.game.has_penalty_points:
        others = (outcomes.points.sum(axis=1, keepdims=True) - outcomes.points) / (players - 1)
        text += f", points fewer than an opponent {mean(others - outcomes.points, '+.1f')}"
    return text


def main() -> None:
    for row in CHECKS:
        if set(sys.argv[1:]) <= set(row[:2]):
            start = time.process_time()
            print(*row, f"{check(*row)}, {time.process_time() - start:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
