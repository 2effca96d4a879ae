"""The strength of the shipped bots, as rows for docs/figures.md. Name games or parts, or get them all.

tables    `hard` against `expert` at every player count, and against `expert-v1` where that is another bot
levels    `easy` and `medium` against `expert-v1`, at the default table
others    `hard` with no memory, Uno's with no challenge, and how often a table of `hard` stalls
race      Gris's `hard` against `expert` at every player count, without the luck of the race for the letter
responses what five minutes of `exploit` gain against `hard` and against `expert`, at the default table
"""

import dataclasses
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

from gris_race import race_free_payoff

import kortspill
from kortspill.agents.heuristic.bot import strategies
from kortspill.agents.loading import load_checkpoint
from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.levels import Level
from kortspill.envs.engine.registry import LISTINGS, find_game
from kortspill.envs.spec.game import Game
from kortspill.eval.wording import estimate

# Neither training nor its choice of checkpoint sees these deals.
SEED = 2027
# The smaller the edge, the more games it takes to show.
GAMES = {"uno": 40_000, "vri-atter": 40_000, "idioten": 6_000, "glass": 40_000, "gris": 60_000}
RUMMY_MATCHES = 2_400
AT_A_CLOSE_TABLE = {("liverpool", 3): 12_000}
YARDSTICK_TABLES = {"vri-atter": [2, 4]}
GRIS_DEALS = 60_000

Rows = Iterator[str]


def games_of(game: Game) -> int:
    return GAMES.get(game.name, RUMMY_MATCHES)


def row(game: Game, bot: Any, opponent: str, players: int, label: str = "", **rules: Any) -> str:
    games = AT_A_CLOSE_TABLE.get((game.name, players), games_of(game))
    result = kortspill.match(game.name, bot, opponent, players=players, rules=rules, games=games, seed=SEED)
    verb, *rate = (
        ("loses", result.loss_rate, result.loss_rate_ci)
        if game.has_loser
        else ("wins", result.win_rate, result.win_rate_ci)
    )
    payoff = estimate(result.payoff, result.payoff_ci, "+.3f")
    cells = (
        game.title,
        players,
        label or f"`{bot}`",
        f"`{opponent}`",
        f"{result.games:,}",
        f"{verb} {estimate(*rate)}",
        payoff,
    )
    return f"| {' | '.join(map(str, cells))} |"


def tables(game: Game) -> Rows:
    # Gris's edge at a larger table is too small for a match to show. `race` has it.
    counts = range(game.players[0], game.default_players + 1) if game.name == "gris" else game.players
    yield from (row(game, "hard", "expert", players) for players in counts)
    if strategies(game)["expert"] is not strategies(game)["expert-v1"]:
        yield from (row(game, "hard", "expert-v1", n) for n in YARDSTICK_TABLES.get(game.name, [game.default_players]))


def levels(game: Game) -> Rows:
    return (row(game, level, "expert-v1", game.default_players) for level in ("easy", "medium"))


def others(game: Game) -> Rows:
    checkpoint = load_checkpoint("hard", game)
    # A lapse blanks what a view with no memories leaves blank.
    metadata = checkpoint.metadata.model_copy(update={"levels": checkpoint.metadata.levels | {"hard": Level(lapse=1)}})
    forgetful = TrainedBot.of("hard", dataclasses.replace(checkpoint, metadata=metadata))
    yield row(game, forgetful, "expert-v1", game.default_players, "`hard`, no memory")
    if game.name == "uno":
        yield from (row(game, "hard", "expert-v1", count, "`hard`, no challenge", challenge=False) for count in (2, 4))
    games = games_of(game) // 40
    capped = {
        count: kortspill.simulate(game.name, "hard", players=count, games=games, seed=SEED).capped
        for count in game.players
    }
    yield f"{game.title}, capped of {games:,} by players: " + ", ".join(
        f"{count}: {share:.1%}" for count, share in capped.items()
    )


def race(game: Game) -> Rows:
    if game.name != "gris":
        return
    checks = [(count, "hard", "expert", GRIS_DEALS) for count in game.players]
    # It trained against `expert`, so another opponent is the fairer test.
    checks += [(count, bot, "greedy", GRIS_DEALS // 3) for count in (4, 8) for bot in ("hard", "expert")]
    for players, bot, opponent, deals in checks:
        payoff = estimate(*race_free_payoff(bot, opponent, players, deals, SEED), "+.4f")
        yield f"| {players} | `{bot}` | `{opponent}` | {deals:,} | {payoff} |"


def response(game: Game, bot: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        result = kortspill.exploit(game.name, bot, f"{folder}/run", minutes=5, games=games_of(game), seed=SEED)
    return f"{estimate(result.edge, result.edge_ci, '+.3f')} | {result.decisions / 1e6:.1f}"


def responses(game: Game) -> Rows:
    yield f"| {game.title} | {game.default_players} | {response(game, 'hard')} | {response(game, 'expert')} |"


def main() -> None:
    games = {listing.name: game for listing in LISTINGS if (game := find_game(listing.name)).has_choices}
    parts = {part.__name__: part for part in (tables, levels, others, race, responses)}
    if unknown := set(sys.argv[1:]) - games.keys() - parts.keys():
        sys.exit(f"{', '.join(unknown)}: choose from {', '.join([*games, *parts])}.")
    for part in [name for name in parts if name in sys.argv] or parts:
        for game in [name for name in games if name in sys.argv] or games:
            for line in parts[part](games[game]):
                print(line, flush=True)


if __name__ == "__main__":
    main()
