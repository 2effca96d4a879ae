"""What a search gains over the bot that it searches with, against an opponent in all the other seats.

python benchmarks/search.py uno master hard-v1 --players 2 --games 1000 [--tables 12] [--seed S]

A search is slow, so it cannot play enough games for the payoff alone to show a small gain. The gain of any policy over
another is the sum of what its different moves gain, when the other plays on (Kakade and Langford, 2002). So each move
that differs is judged against the base bot's by playing the real cards out, which leaves out most of a game's luck.
"""

import argparse
import time
from statistics import fmean
from typing import Any

import numpy as np
from family_tables import settings

from kortspill.agents.bot import Bot
from kortspill.agents.loading import variant_for
from kortspill.agents.search.bot import SearchBot
from kortspill.envs.engine.seeds import PLAY, origins, seed_words
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.spec import Floats, Ints
from kortspill.eval.match import rotation
from kortspill.eval.statistics import ANY, PAYOFF, estimate_mean, mean_of_estimates
from kortspill.eval.wording import estimate

# For the published figures alone. Tune with any other.
SEED = 2031
# For each of the two moves, with the stock in another order each time.
PLAYOUTS = 24


def ahead(tables: Tables, seats: Ints) -> Floats:
    """A seat's payoff, or in a game of penalty points how many fewer it has than an opponent."""
    if not tables.game.has_penalty_points:
        return tables.payoffs(tables.rows)[tables.rows, seats]
    points = tables.states["scores"][:, : (players := tables.variant.players)]
    fewer: Floats = (points.sum(axis=1) - players * points[tables.rows, seats]) / (players - 1)
    return fewer


def moves_of(tables: Tables, rows: Rows, seats: Ints, bot: Bot, opponent: Bot) -> Rows:
    moves, is_own = np.empty(len(rows), np.int64), tables.actors(rows) == seats[rows]
    moves[is_own], moves[~is_own] = bot.choose(tables, rows[is_own]), opponent.choose(tables, rows[~is_own])
    return moves


def gains(real: Tables, rows: Rows, pairs: Ints, bots: tuple[Bot, Bot], random: np.random.Generator) -> Floats:
    """What the first of each pair of moves gains over the second."""
    tables = Tables(real.variant, len(rows) * PLAYOUTS * 2)
    states, sources = tables.states, np.repeat(rows, PLAYOUTS * 2)
    states[:], tables.masks[:] = real.states[sources], real.masks[sources]
    for stock, size, twin in zip(states["stock"][::2], states["stock_size"][::2], states["stock"][1::2], strict=True):
        stock[:size] = twin[:size] = random.permutation(stock[:size])
    for name in ("rng", "bot_rng", "origin"):
        states[name] = np.repeat(random.integers(2**32, size=(len(states) // 2, 4)), 2, axis=0)
    seats, deals, going = tables.actors(tables.rows), states["deals"].copy(), tables.rows
    moves = np.repeat(pairs, PLAYOUTS, axis=0).ravel()
    while len(going):
        tables.step(going, moves, skip_forced=True)
        going = going[~tables.over(going) & ~(tables.game.has_penalty_points & (states["deals"] != deals)[going])]
        moves = moves_of(tables, going, seats, *bots)
    return np.asarray(ahead(tables, seats).reshape(len(rows), PLAYOUTS, 2).mean(axis=1) @ [1, -1])


def measure(asked: argparse.Namespace, players: int | None, rules: Any, seed: int) -> tuple[Any, Any, list[float]]:
    """The payoff and the gain, each with its interval, and the seconds of each searched move."""
    variant, (search, opponent) = variant_for(asked.game, [asked.bot, asked.opponent], players, rules)
    assert isinstance(search, SearchBot)
    search = search.at(variant)
    own_seat, numbers = rotation(variant.players, max(asked.games // variant.players, 2))
    tables, seats, random = Tables(variant, len(numbers)), own_seat.argmax(axis=1), np.random.default_rng(seed)
    tables.start(tables.rows, origins(seed_words(seed, PLAY), numbers))
    gained, seconds, _ = np.zeros(len(tables)), [], search.searcher
    while len(rows := tables.rows[~tables.over(tables.rows)]):
        rng = tables.states["bot_rng"].copy()
        usual = moves_of(tables, rows, seats, search.base, opponent)
        moves = usual.copy()
        for index in np.flatnonzero(tables.actors(rows) == seats[rows]):
            tables.states["bot_rng"][rows[index]], start = rng[rows[index]], time.process_time()
            moves[index] = search.choose(tables, rows[index : index + 1])[0]
            seconds.append(time.process_time() - start)
        if (differs := moves != usual).any():
            pairs = np.stack([moves, usual], axis=1)[differs]
            gained[rows[differs]] += gains(tables, rows[differs], pairs, (search.base, opponent), random)
        tables.step(rows, moves, skip_forced=True)
    payoffs = tables.payoffs(tables.rows)[tables.rows, seats].reshape(-1, variant.players).mean(axis=1)
    return estimate_mean(payoffs, *PAYOFF), estimate_mean(gained, *ANY), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("game", "bot", "opponent"):
        parser.add_argument(name)
    for name, default in (("--players", None), ("--games", 1000), ("--tables", 0), ("--seed", SEED)):
        parser.add_argument(name, type=int, default=default)
    asked, results = parser.parse_args(), []
    default_table = {"players": asked.players, "rules": None, "seed": asked.seed}
    for table in settings(asked.game, asked.tables, asked.seed) if asked.tables else [default_table]:
        results.append(measure(asked, **table))
        if asked.tables:
            print(f"gain {estimate(*results[-1][1], '+.3f')}: {table['players']} players, {table['rules']}", flush=True)
    payoffs, gained, seconds = zip(*results, strict=True)
    times = [1000 * one for own in seconds for one in own]
    print(
        f"{asked.game}: payoff {estimate(*mean_of_estimates(payoffs), '+.3f')}, "
        f"gain {estimate(*mean_of_estimates(gained), '+.3f')}; {sum(high < 0 for _, (_, high) in gained)} below; "
        f"a move takes {fmean(times):.0f} ms, and 99% within {np.percentile(times, 99):.0f} ms"
    )


if __name__ == "__main__":
    main()
