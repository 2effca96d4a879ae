"""One bot against another at tables drawn from a game's `families`, and how often the first stalls against itself.

python benchmarks/any_rules.py uno hard expert [--tables 30] [--games 2000] [--seed S] [--each]
"""

import argparse
import math
from itertools import islice
from random import Random
from statistics import NormalDist

import numpy as np

import kortspill
from kortspill.envs.engine.families import family_tables
from kortspill.envs.engine.registry import find_game
from kortspill.eval.wording import estimate

# For the published figures alone. Tune with any other.
SEED = 20_280
# A table is clearly below when its interval lies under zero, with this chance of an error among all tables together.
ERROR = 0.05


def measure(game: str, bot: str, opponent: str, tables: int, games: int, seed: int, each: bool = False) -> str:
    payoffs, margins, capped = np.zeros((3, tables))
    for number, table in enumerate(islice(family_tables(find_game(game), Random(seed)), tables)):
        setting = {"players": table.players, "rules": table.rules, "seed": seed + number}
        match = kortspill.match(game, bot, opponent, games=games, **setting)
        payoffs[number], margins[number] = match.payoff, np.ptp(match.payoff_ci) / 2
        capped[number] = kortspill.simulate(game, bot, games=max(games // 4, 1), **setting).capped
        if each:
            result = f"{match.payoff:+.3f} ±{margins[number]:.3f}, capped {capped[number]:.1%}"
            print(f"{result}: {table.players} players, {table.changed_rules}", flush=True)
    mean, margin = payoffs.mean(), math.hypot(*margins) / tables
    widening = NormalDist().inv_cdf(1 - ERROR / 2 / tables) / NormalDist().inv_cdf(1 - ERROR / 2)
    cells = (
        game,
        f"`{bot}`",
        f"`{opponent}`",
        estimate(mean, (mean - margin, mean + margin), "+.3f"),
        f"{(payoffs > margins).sum()} above",
        f"{(payoffs < -margins).sum()} below ({(payoffs < -margins * widening).sum()} clearly)",
        f"worst {payoffs.min():+.3f}",
        f"capped {capped.mean():.2%} (worst {capped.max():.1%})",
    )
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("game", "bot", "opponent"):
        parser.add_argument(name)
    for name, default in (("--tables", 30), ("--games", 2000), ("--seed", SEED)):
        parser.add_argument(name, type=int, default=default)
    parser.add_argument("--each", action="store_true", help="print a line for each table")
    print(measure(**vars(parser.parse_args())))
