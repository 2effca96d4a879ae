"""A bot's payoff in Gris, without the luck of the race for the letter. That luck is most of the noise in a match.

Single deals are played, and each seat that did not sign gets an equal share of the letter. Bots that do not look at the
letters play every deal alike, so the mean shares give the chance of being first to a whole word.
"""

import numpy as np
from scipy.stats import gamma

from kortspill.agents.heuristic.play import play_on
from kortspill.agents.loading import load_bot
from kortspill.envs.engine.seeds import PLAY, origins, seed_words
from kortspill.envs.engine.tables import Tables
from kortspill.envs.engine.variant import Rules, Variant
from kortspill.envs.games.gris import GAME
from kortspill.envs.rulekit.pack import RANK_COUNT, SUIT_COUNT
from kortspill.envs.spec.records import Floats
from kortspill.eval.match import rotation
from kortspill.eval.statistics import PAYOFF, Interval, estimate_mean

DEALS_AT_ONCE = 250
NUDGE = 1e-5


def letter_shares(bot: str, opponent: str, players: int, deals: int, seed: int, rules: Rules) -> Floats:
    """By deal and by steps from the bot, which plays each deal once from every seat. `opponent` is rule-based."""
    bots = [load_bot(name, GAME) for name in (opponent, bot)]
    variant = Variant.of(GAME, players, {**rules, "letters": 1})
    by_suit = variant.rules["goal"] == "suit"
    complete = variant.rules["hand_size"] if by_suit else SUIT_COUNT
    tables, shares = Tables(variant, DEALS_AT_ONCE * players), []
    is_own, numbers = rotation(players, DEALS_AT_ONCE)
    own_seats, seating = is_own.argmax(axis=1), is_own.astype(np.int64)
    for first in range(0, deals, DEALS_AT_ONCE):
        rows = tables.rows
        tables.start(rows, origins(seed_words(seed, PLAY), first + numbers))
        while len(rows := rows[~tables.over(rows)]):
            asked = rows[tables.actors(rows) == own_seats[rows]]
            tables.step(asked, bots[1].choose(tables, asked), skip_forced=True)
            play_on(tables, rows, bots, seating[rows])
        hands = tables.states["hands"][:, :players].reshape(len(tables), players, SUIT_COUNT, RANK_COUNT)
        longest = hands.sum(axis=3 if by_suit else 2).max(axis=2)
        # At the turn cap nobody has signed, and the letter goes to one of those furthest from it.
        furthest = longest == longest.min(axis=1, keepdims=True)
        at_risk = np.where(tables.states["capped"][:, None], furthest, longest < complete)
        at_risk = np.take_along_axis(at_risk, (own_seats[:, None] + np.arange(players)) % players, axis=1)
        # If all sign together the deal is played again, which favours nobody.
        at_risk |= ~at_risk.any(axis=1, keepdims=True)
        by_game = at_risk / at_risk.sum(axis=1, keepdims=True)
        shares.append(by_game.reshape(-1, players, players).mean(axis=1))
    return np.concatenate(shares)[:deals]


def payoff_of(shares: Floats, letters: int) -> float:
    """The first seat's. If letters come at these rates, the time to a seat's last one has a gamma distribution."""
    players = len(shares)
    times, step = np.linspace(0, 20 * letters * players, 20_000, retstep=True)
    still_in = gamma.sf(times[:, None], letters, scale=1 / shares[1:]).prod(axis=1)
    loses = (gamma.pdf(times, letters, scale=1 / shares[0]) * still_in).sum() * step
    return float((1 - players * loses) / (players - 1))


def race_free_payoff(
    bot: str, opponent: str, players: int, deals: int, seed: int, rules: Rules | None = None
) -> tuple[float, Interval]:
    """The interval is by the delta method."""
    shares = letter_shares(bot, opponent, players, deals, seed, rules or {})
    mean, letters = shares.mean(axis=0), Variant.of(GAME, players, rules).rules["letters"]
    payoff = payoff_of(mean, letters)
    slopes = [(payoff_of(mean + nudge, letters) - payoff) / NUDGE for nudge in NUDGE * np.eye(players)]
    return estimate_mean(payoff + (shares - mean) @ slopes, *PAYOFF)
