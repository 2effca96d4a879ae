"""A bot's move for one position, with each legal move's probability."""

from dataclasses import dataclass

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.envs.views.view import Position


@dataclass(frozen=True)
class Advice:
    """A move, with each legal move's probability.

    For a trained bot the probabilities are its policy at temperature 1. For a rule-based one they are how often it
    makes each move in 100 tries, and for any other 1 for its move. They are not chances to win.
    """

    game: str
    bot: str
    move: str
    probabilities: dict[str, float]  # each legal move's probability, the likeliest first
    warning: str | None = None  # a sentence, if the bot was not trained for these players and rules


def advise(bot: Bot, position: Position) -> Advice:
    move, probabilities = bot.weigh(bot.checked(position))
    legal = sorted(np.flatnonzero(position.mask), key=lambda one: -probabilities[one])
    names = bot.game.moves.names
    by_name = {names[one]: float(probabilities[one]) for one in legal}
    return Advice(bot.game.name, bot.name, names[move], by_name, bot.untrained(position.variant))
