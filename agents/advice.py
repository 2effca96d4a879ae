"""A bot's move for one position, with each legal move's probability."""

from dataclasses import dataclass

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.agents.rule_bot import RuleBot
from kortspill.envs.errors import KortspillError
from kortspill.envs.records import Floats
from kortspill.envs.views import Position

TRIES = 100


@dataclass(frozen=True)
class Advice:
    """
    For a trained bot the probabilities are its policy at temperature 1. For a rule-based one they are how often it
    makes each move in 100 tries, and for any other 1 for its move. They are not chances to win.
    """

    game: str
    bot: str
    move: str
    probabilities: dict[str, float]  # of each legal move, the likeliest first


def advise(bot: Bot, position: Position) -> Advice:
    game = position.variant.game
    if game is not bot.game:
        raise KortspillError(f"{bot.name} plays {bot.game.name}, but the view is of {game.name}.")
    if not position.mask.any():
        raise KortspillError("The view has no legal move: it is not this seat's move.")
    move, probabilities = _weigh(bot, position)
    legal = sorted(np.flatnonzero(position.mask), key=lambda one: -probabilities[one])
    names = game.moves.names
    return Advice(game.name, bot.name, names[move], {names[one]: float(probabilities[one]) for one in legal})


def _weigh(bot: Bot, position: Position) -> tuple[int, Floats]:
    if hasattr(bot, "weigh"):
        weighed: tuple[int, Floats] = bot.weigh(position)
        return weighed
    if isinstance(bot, RuleBot):
        moves = bot._moves(position.knowledge.repeat(TRIES), np.zeros(TRIES, np.int64), position.mask[None], bot._dice)
    else:
        moves = np.array([bot.answer(position)])
    return int(moves[0]), np.bincount(moves, minlength=len(position.mask)) / len(moves)
