"""`expert-v1`, with habits of the trained bot: it turns play away from a leader, and lets an Inkast go when behind.

It chooses only among the moves that the restraint leaves.
"""

from kortspill.agents.games.glass.expert_v1 import _danger
from kortspill.agents.games.glass.expert_v1 import _score as first_score
from kortspill.agents.games.glass.restraint import restrain
from kortspill.agents.games.uno.colour_restraint import best_restrained
from kortspill.envs.games.glass.state import DECLINE, DRAW, NAME_COLOUR, GlassKnowledge
from kortspill.envs.games.uno.cards import REVERSE, card_played, face_of
from kortspill.envs.games.uno.play import count_colour, next_seat
from kortspill.envs.rulekit import rule

TURNS_AWAY = 5.0  # a Reverse: times how much nearer the next player is to going out than the one before
# An Inkast takes the turn from one player and gives it to the next after the bot. It declines when that one is the
# nearer to going out, and holds so many cards fewer than the bot.
BEHIND = 2
HOLD_BACK = 15.0


@rule
def _score(k: GlassKnowledge, move: int) -> float:
    if move >= NAME_COLOUR:
        return float(count_colour(k.hand, move - NAME_COLOUR))
    score = first_score(k, move)
    next_holds = k.hand_sizes[next_seat(k, k.seat, 1)]
    if move == DECLINE and next_holds < k.hand_sizes[k.turn] and k.hand_sizes[k.seat] - next_holds >= BEHIND:
        return score + HOLD_BACK
    if move < DRAW and face_of(card_played(move)) == REVERSE:
        return score + TURNS_AWAY * (_danger(k, 1) - _danger(k, -1))
    return score


expert = best_restrained(restrain, _score)
