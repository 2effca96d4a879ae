"""The yardstick that strength is measured against. It is frozen: a better expert goes in a file of its own.

It scores each legal move by a few habits of good players. Their weights were tuned by play.
"""

from kortspill.envs.games.idioten.cards import RANKS, count_rank, rank_of
from kortspill.envs.games.idioten.moves import BLIND, CHANCE, COUNT_OF, PASS, RANK_OF
from kortspill.envs.games.idioten.options import Power
from kortspill.envs.games.idioten.state import IdiotenKnowledge
from kortspill.envs.games.idioten.table import (
    beats,
    cards_left,
    count_out,
    goes_on_anything,
    next_in_play,
    to_beat_after,
)
from kortspill.envs.rulekit import SUIT_COUNT, best_scoring, rule, total
from kortspill.envs.spec import NONE

# What a card is worth keeping: its rank from 1 for a 3 up to 12, or one of these
RESET_VALUE = 8.3
BURN_VALUE = 24.6

# A play costs the value of its card
EXTRA_CARD = 11.7  # for each more of the rank, less a share of its value:
EXTRA_VALUE = 1.1  # while the stock lasts
LATE_EXTRA_VALUE = 1.4  # and after
BURNS_FOUR = 3.3
BURNS_JUNK = 0.34  # for each card that a burn takes out of play
NEXT_STUCK = -0.98  # times the chance that the next player cannot follow
LATE_NEXT_STUCK = -1.4  # more once the stock is gone
STUCK_PER_CARD = 0.17  # and more for each card in the pile
STUCK_NEAR_OUT = 9.7  # and more the nearer the next player is to going out
STUCK_IN_DUEL = 4.8  # all the more when only two are left
GOES_OUT = 100.0

# Not playing
TAKE_PILE = -53.3
PILE_VALUE = 0.34  # times the mean value of its cards
PILE_CARD = -1.4  # for each of them
CHANCE_FITS = -6.6  # against what taking is worth, by the chance that the card fits
CHANCE_FAILS = -0.52

# The swap
FACE_UP_PAIR = 2.0

# In a long game the bot grows erratic, which breaks the cycles that two fixed players fall into.
PATIENCE = 120
NOISE = 0.2  # for each turn beyond that


@rule
def _value(k: IdiotenKnowledge, rank: int) -> float:
    if goes_on_anything(k, rank):
        return BURN_VALUE if k.powers[rank] == Power.BURN else RESET_VALUE
    return float(rank)


@rule
def _chance_that_unseen_fits(k: IdiotenKnowledge, to_beat: int) -> float:
    fitting, unseen = 0, 0
    for rank in range(RANKS):
        unseen += k.unseen[rank]
        fitting += k.unseen[rank] * int(beats(k, rank, to_beat))
    return fitting / max(unseen, 1)


@rule
def _chance_stuck(k: IdiotenKnowledge, seat: int, to_beat: int) -> float:
    """The chance that the seat has nothing to play on this rank."""
    visible = k.known_cards[seat] if k.hand_sizes[seat] > 0 else k.face_up[seat]
    for rank in range(RANKS):
        if beats(k, rank, to_beat) and count_rank(visible, rank) > 0:
            return 0.0
    unknown = k.hand_sizes[seat] - total(visible) if k.hand_sizes[seat] > 0 else int(total(visible) == 0)
    return float((1 - _chance_that_unseen_fits(k, to_beat)) ** unknown)


@rule
def _play_score(k: IdiotenKnowledge, rank: int, count: int) -> float:
    if count == cards_left(k, k.seat):
        return -GOES_OUT if k.no_finish[rank] else GOES_OUT
    value, pile = _value(k, rank), total(k.pile) + count
    score = -value + (count - 1) * (EXTRA_CARD - value * (EXTRA_VALUE if k.stock_size > 0 else LATE_EXTRA_VALUE))
    in_a_row = count + (k.matching + 1 if k.top != NONE and rank_of(k.top) == rank else 0)
    if k.powers[rank] == Power.BURN or in_a_row >= SUIT_COUNT:
        return score + BURNS_FOUR * (in_a_row >= SUIT_COUNT) + BURNS_JUNK * pile
    following = next_in_play(k, k.seat)
    stake = NEXT_STUCK + LATE_NEXT_STUCK * (k.stock_size == 0) + STUCK_PER_CARD * pile
    stake += (STUCK_NEAR_OUT + STUCK_IN_DUEL * (count_out(k) == k.players - 2)) / cards_left(k, following)
    return score + stake * _chance_stuck(k, following, to_beat_after(k, rank))


@rule
def _take_score(k: IdiotenKnowledge) -> float:
    value, size = 0.0, total(k.pile)
    for rank in range(RANKS):
        value += _value(k, rank) * count_rank(k.pile, rank)
    return TAKE_PILE + PILE_VALUE * value / max(size, 1) + PILE_CARD * size


@rule
def _score(k: IdiotenKnowledge, move: int) -> float:
    rank = RANK_OF[move]
    if COUNT_OF[move]:
        return _play_score(k, rank, COUNT_OF[move])
    if rank != NONE:
        return _value(k, rank) + FACE_UP_PAIR * (count_rank(k.hand, rank) + count_rank(k.face_up[k.seat], rank))
    if move == PASS:
        return -GOES_OUT
    if move == CHANCE:
        fits = _chance_that_unseen_fits(k, k.to_beat)
        return fits * CHANCE_FITS + (1 - fits) * (_take_score(k) + CHANCE_FAILS)
    return GOES_OUT if move == BLIND else _take_score(k)


@rule
def _noise(k: IdiotenKnowledge) -> float:
    return NOISE * min(max(k.turns - PATIENCE, 0), 100)


expert_v1 = best_scoring(_score, _noise)
