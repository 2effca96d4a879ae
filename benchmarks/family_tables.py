"""One bot against another at tables drawn from a game's `families`, and how often it stalls against itself there.

python benchmarks/family_tables.py uno hard expert [--tables 30] [--games 2000] [--seed S]
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

import kortspill
from kortspill.envs.engine.families import family_tables
from kortspill.envs.engine.registry import find_game
from kortspill.eval.statistics import mean_of_estimates
from kortspill.eval.wording import estimate

# For the published figures alone. Tune with any other.
SEED = 20_280
# A game gets a new seed when a fault that showed at its published tables is mended.
SEEDS = {"idioten": 20_380, "liverpool": 20_480, "remi": 20_480, "kort-og-lang": 20_480}
TABLES = 30
REPLAY = 10  # times the games


def settings(game: str, tables: int = TABLES, seed: int | None = None) -> Iterator[dict[str, Any]]:
    seed = SEEDS.get(game, SEED) if seed is None else seed
    for number, table in enumerate(islice(family_tables(find_game(game), Random(seed)), tables)):
        yield {"players": table.players, "rules": table.changed_rules, "seed": seed + number}


def _replayed(first: kortspill.MatchResult) -> str:
    """On new deals, since among 30 tables one is now and then below zero by chance."""
    table = {"players": first.players, "rules": first.rules, "seed": first.seed + 10**6}
    match = kortspill.match(first.game, first.bot, first.opponent, games=REPLAY * first.games, **table)
    return estimate(match.payoff, match.payoff_ci, "+.3f")


def summary(matches: list[kortspill.MatchResult]) -> str:
    """The mean payoff, how many tables are clearly above and below zero, and what those below give in more games."""
    mean = mean_of_estimates([(match.payoff, match.payoff_ci) for match in matches])
    above = sum(match.payoff_ci[0] > 0 for match in matches)
    below = [_replayed(match) for match in matches if match.payoff_ci[1] < 0]
    again = f", and replayed {', '.join(below)}" if below else ""
    return f"{estimate(*mean, '+.3f')}; {above} above, {len(below)} below{again}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("game", "bot", "opponent"):
        parser.add_argument(name)
    for name, default in (("--tables", TABLES), ("--games", 2000), ("--seed", None)):
        parser.add_argument(name, type=int, default=default)
    asked, matches = parser.parse_args(), []
    for setting in settings(asked.game, asked.tables, asked.seed):
        matches.append(match := kortspill.match(asked.game, asked.bot, asked.opponent, games=asked.games, **setting))
        capped = kortspill.simulate(asked.game, asked.bot, games=max(asked.games // 4, 1), **setting).capped
        result = f"{estimate(match.payoff, match.payoff_ci, '+.3f')}, capped {capped:.1%}"
        print(f"{result}: {setting['players']} players, {setting['rules']}", flush=True)
    print(summary(matches))


if __name__ == "__main__":
    main()
