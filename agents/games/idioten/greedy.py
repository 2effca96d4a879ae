"""The beginner: it lays its highest cards face up, plays all of its lowest rank that fits, and never chances."""

from kortspill.envs.games.idioten.rules import goes_on_anything
from kortspill.envs.games.idioten.state import BLIND, CHANCE, LAY_FACE_UP, TAKE, IdiotenKnowledge
from kortspill.envs.rulekit import RANK_COUNT, SUIT_COUNT, best_scoring, rule


@rule
def _value(k: IdiotenKnowledge, rank: int) -> int:
    return rank + RANK_COUNT * int(goes_on_anything(k, rank))


@rule
def _score(k: IdiotenKnowledge, move: int) -> float:
    if move >= LAY_FACE_UP:
        return _value(k, move - LAY_FACE_UP)
    if move < TAKE:
        return move % SUIT_COUNT - SUIT_COUNT * _value(k, move // SUIT_COUNT)
    return 0 if move == BLIND else -2000 if move == CHANCE else -1000


greedy = best_scoring(_score)
