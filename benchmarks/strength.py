"""The strength of the shipped bots, as rows for docs/figures.md. Name games or parts, or get them all.

families  `expert` against `greedy` and `hard` against `expert` at 30 family tables, and how often each bot stalls there
defaults  `hard` against `hard-v1` and `expert-v1`, under the default rules
levels    points on the dial of skill against `greedy`, at the default table
restraint `hard-v1` with the restraint against itself without, at the smallest and the default table
adapting  what one and five minutes of `train --from hard` gain at one family's table
responses what `exploit` gains against `hard` at the default table, with a minute of training and as long a search
"""

import dataclasses
import sys
import tempfile
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from family_tables import settings, summary

import kortspill
from kortspill.agents.loading import load_checkpoint
from kortspill.agents.neural.bot import TrainedBot
from kortspill.envs.engine.registry import LISTINGS, find_game
from kortspill.envs.spec.game import Game
from kortspill.eval.wording import estimate

# Neither training nor its choice of checkpoint sees these deals.
SEED = 2027
# The smaller the edge, the more games it takes to show.
GAMES = {"uno": 30_000, "vri-atter": 30_000, "idioten": 9_000, "glass": 30_000, "gris": 30_000}
RUMMY_MATCHES = 2_400
SKILLS = (0, 0.2, 0.4, 0.7, 0.85, 1)
FAMILY_TABLES = {
    "idioten": {
        "players": 3,
        "rules": {
            "powers": {"2": "reset", "10": "burn", "7": "lower", "3": "transparent", "8": "skip"},
            "no_finish": ["2", "10", "A"],
        },
    },
    "uno": {"players": 2, "rules": {"stacking": True, "several_at_once": True, "max_draws": 3, "challenge": False}},
}

Rows = Iterator[str]


def games_of(game: Game) -> int:
    return GAMES.get(game.name, RUMMY_MATCHES)


def row(game: Game, *cells: object) -> str:
    return f"| {' | '.join(map(str, (game.title, *cells)))} |"


def payoff(game: Game, bot: Any, opponent: str, share: float = 1, **table: Any) -> str:
    result = kortspill.match(game.name, bot, opponent, games=int(share * games_of(game)), seed=SEED, **table)
    return estimate(result.payoff, result.payoff_ci, "+.3f")


def families(game: Game) -> Rows:
    tables, games = list(settings(game.name)), games_of(game) // 15
    pairs = ("expert", "greedy"), ("hard", "expert")
    edges = [summary([kortspill.match(game.name, *pair, games=games, **table) for table in tables]) for pair in pairs]
    capped = [
        fmean(kortspill.simulate(game.name, bot, games=games // 4, **table).capped for table in tables)
        for bot in ("greedy", "expert", "hard")
    ]
    yield row(game, f"{games:,}", *edges, ", ".join(f"{share:.2%}" for share in capped))


def defaults(game: Game) -> Rows:
    for players in dict.fromkeys((game.default_players, game.players[0])):
        if game.has_penalty_points and players != game.default_players:
            continue
        # A rummy's usual number leaves a margin wider than the differences here.
        share = 4 if game.has_penalty_points else 1
        edges = (payoff(game, "hard", opponent, share, players=players) for opponent in ("hard-v1", "expert-v1"))
        yield row(game, players, f"{share * games_of(game):,}", *edges)


def levels(game: Game) -> Rows:
    results = [
        kortspill.match(game.name, f"skill@{skill}", "greedy", games=games_of(game) // 3, seed=SEED) for skill in SKILLS
    ]
    margin = max(result.payoff_ci[1] - result.payoff for result in results)
    yield row(game, *(f"{result.payoff:+.3f}" for result in results), f"{margin:.3f}")


def restraint(game: Game) -> Rows:
    free = load_checkpoint("hard-v1", game)
    held = dataclasses.replace(free, metadata=free.metadata.model_copy(update={"restrained": True}))
    counts = min(free.metadata.players, *free.metadata.other_players), game.default_players
    yield row(
        game, *(f"{n}: {payoff(game, TrainedBot.of('restrained', held), 'hard-v1', 1 / 3, players=n)}" for n in counts)
    )


def adapting(game: Game) -> Rows:
    def gain(minutes: int) -> str:
        with tempfile.TemporaryDirectory() as folder:
            run = kortspill.train(game.name, folder, start_from="hard", minutes=minutes, **table)
            return payoff(game, run.folder, "hard", **table)

    if table := FAMILY_TABLES.get(game.name, {}):
        yield row(game, payoff(game, "hard", "expert", **table), gain(1), gain(5))


def responses(game: Game) -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        result = kortspill.exploit(game.name, "hard", f"{folder}/run", minutes=1, games=games_of(game), seed=SEED)
    found = (estimate(one.payoff, one.payoff_ci, "+.3f") if one else "" for one in (result.match, result.search))
    yield row(game, game.default_players, *found, result.search.games if result.search else 0)


def main() -> None:
    games = {listing.name: game for listing in LISTINGS if (game := find_game(listing.name)).has_choices}
    parts = {part.__name__: part for part in (families, defaults, levels, restraint, adapting, responses)}
    if unknown := set(sys.argv[1:]) - games.keys() - parts.keys():
        sys.exit(f"{', '.join(unknown)}: choose from {', '.join([*games, *parts])}.")
    for part in [name for name in parts if name in sys.argv] or parts:
        for game in [name for name in games if name in sys.argv] or games:
            for line in parts[part](games[game]):
                print(line, flush=True)


if __name__ == "__main__":
    main()
