"""The beginner: it lays its highest cards face up, plays all of its lowest rank that fits, and never chances.

It stacks and follows whenever it can, and keeps a card to finish on.
"""

from kortspill.agents.games.idioten.endgame import is_stranded
from kortspill.envs.games.idioten.cards import MOST_OF_RANK, RANKS
from kortspill.envs.games.idioten.moves import BLIND, CHANCE, COUNT_OF, RANK_OF
from kortspill.envs.games.idioten.state import IdiotenKnowledge
from kortspill.envs.games.idioten.table import goes_on_anything, packs_of
from kortspill.envs.rulekit import best_scoring, rule
from kortspill.envs.spec import NONE

# Beyond any difference in value, and still better than taking the pile.
STRANDS = -500
# In a game this long the same cards are going round, so now and then the bot plays any card that fits.
PATIENCE = 200  # turns for each pack
ERRATIC_EVERY = 11  # turns, which no number of players divides
NOISE = 200.0


@rule
def _value(k: IdiotenKnowledge, rank: int) -> int:
    return rank + RANKS * int(goes_on_anything(k, rank))


@rule
def _score(k: IdiotenKnowledge, move: int) -> float:
    rank, count = RANK_OF[move], COUNT_OF[move]
    if count:
        return float(count - MOST_OF_RANK * _value(k, rank) + STRANDS * is_stranded(k, rank, count))
    if rank != NONE:
        return _value(k, rank)
    return 0 if move == BLIND else -2000 if move == CHANCE else -1000


@rule
def _noise(k: IdiotenKnowledge) -> float:
    return NOISE if k.turns > PATIENCE * packs_of(k) and k.turns % ERRATIC_EVERY == 0 else 0.0


greedy = best_scoring(_score, _noise)
