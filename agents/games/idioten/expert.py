"""`expert-v1`, with a habit of the trained bot and an eye for the house rules.

One who holds many cards anyway saves the best of them. It takes every sure way out, and it keeps a card to finish on.
"""

from kortspill.agents.games.idioten.endgame import goes_out, is_stranded, starts_sure_way_out
from kortspill.agents.games.idioten.expert_v1 import (
    BURN_VALUE,
    BURNS_FOUR,
    BURNS_JUNK,
    CHANCE_FAILS,
    CHANCE_FITS,
    EXTRA_CARD,
    EXTRA_VALUE,
    FACE_UP_PAIR,
    LATE_EXTRA_VALUE,
    LATE_NEXT_STUCK,
    NEXT_STUCK,
    NOISE,
    PILE_CARD,
    PILE_VALUE,
    RESET_VALUE,
    STUCK_IN_DUEL,
    STUCK_NEAR_OUT,
    STUCK_PER_CARD,
    TAKE_PILE,
    _chance_stuck,
    _chance_that_unseen_fits,
)
from kortspill.agents.games.idioten.restraint import MOST_CHOSEN_TAKES
from kortspill.envs.games.idioten.cards import RANK_NAMES, RANKS, count_rank, rank_of
from kortspill.envs.games.idioten.moves import BLIND, CHANCE, COUNT_OF, PASS, RANK_OF
from kortspill.envs.games.idioten.options import Power
from kortspill.envs.games.idioten.state import MOST_WITH_ONE_PACK, ROW, IdiotenKnowledge, Phase
from kortspill.envs.games.idioten.table import (
    BURNING_ROW,
    beats,
    burns,
    follower,
    goes_on_anything,
    packs_of,
    to_beat_after,
)
from kortspill.envs.rulekit import best_scoring, rule, total, whole
from kortspill.envs.spec import NONE

GOES_OUT, SURE_WAY_OUT = 1000.0, 500.0

# What a card is worth keeping, on the scale of `expert-v1`. These weights too were tuned by play.
TRANSPARENT_VALUE = 16.5
LOWER_VALUE = -2.0  # on top of its rank
# Two players must follow their own skips, so a high one is a poor card to lay face up. For each rank above a jack:
HIGH_SKIP_VALUE = -3.5

SPENDS_RESET = -2.0  # with more cards than a refill gives
EXTRA_WITH_TWO_PACKS = 0.1  # of the worth of each more card: pairs are common then, and the low rank comes first
PLAYS_AGAIN = 6.0  # a skip with two players left, times the chance that the bot can follow it
STUCK_ON_OWN = -30.0  # and times the chance that it cannot
STUCK_ON_POWER = 10.0  # times the chance that the next player cannot follow a `lower` or a transparent card
SHEDS_NO_FINISH = 1.0  # for each card that cannot finish, when no face-down card is left to finish on
SPENDS_NO_FINISH = -1.5  # such a card otherwise, once the stock is gone
STRANDS = -40.0  # a play that leaves only such cards

# At a large table, a game is lost by being slow, and trouble for one other player is of little use.
EXTRA_AT_LARGE_TABLE = 1.0  # for each more of the rank, less a share of its value:
EXTRA_VALUE_AT_LARGE_TABLE = 0.05
CROWD = 0.5  # for each player beyond two: how much that trouble is thinned

# From so many cards in hand, a small pile of good cards is better taken than beaten with a high one.
MANY_CARDS = 5
TAKE_GOOD_PILE = -8.5
GOOD_PILE_CARD = -1.0
POOR_CARD = -6.0  # on top of that, for each below a queen
JACK, QUEEN = RANK_NAMES.index("J"), RANK_NAMES.index("Q")

# A card just drawn follows if its value is below this.
FOLLOWS_BELOW = 11.5

# In a long game the bot grows erratic, as `expert-v1` does. Many house rules make games longer, so it waits longer.
PATIENCE = 160  # turns for each pack
MOST_NOISE = 20.0


@rule
def _value(k: IdiotenKnowledge, rank: int) -> float:
    power = k.powers[rank]
    if power == Power.BURN:
        return BURN_VALUE
    if goes_on_anything(k, rank):
        return RESET_VALUE if power == Power.RESET else TRANSPARENT_VALUE
    if power == Power.SKIP and k.seats_in == 2 and k.phase == Phase.SWAP:
        return float(rank + HIGH_SKIP_VALUE * max(rank - JACK, 0))
    return float(rank + LOWER_VALUE * (power == Power.LOWER))


@rule
def _chance_to_follow_own(k: IdiotenKnowledge, rank: int, count: int) -> float:
    """Another skip of the rank would only put that off."""
    to_beat, left = to_beat_after(k, rank), total(k.at_hand) - count
    turns_to_table = left == 0 and k.stock_size == 0 and k.hand_sizes[k.seat] > 0
    for other in range(RANKS):
        held = count_rank(k.face_up[k.seat], other) if turns_to_table else k.at_hand[other]
        if held > 0 and other != rank and beats(k, other, to_beat):
            return 1.0
    if k.stock_size > 0:
        tries = whole(min(max(ROW - left, 0) + k.rules.chance, k.stock_size))
    else:
        tries = whole(left == 0 and not (turns_to_table and total(k.face_up[k.seat]) > 0))
    misses, chance = 1 - _chance_that_unseen_fits(k, to_beat), 1.0
    for _ in range(tries):
        chance *= misses
    return 1 - chance


@rule
def _pressure(k: IdiotenKnowledge, rank: int, count: int) -> float:
    """What the play is worth for the trouble that it gives whoever must follow it."""
    following = follower(k, k.seat, rank)
    if following == k.seat:
        follows = _chance_to_follow_own(k, rank, count)
        return follows * PLAYS_AGAIN + (1 - follows) * STUCK_ON_OWN
    stake = NEXT_STUCK + LATE_NEXT_STUCK * (k.stock_size == 0) + STUCK_PER_CARD * (k.pile_size + count)
    stake += (STUCK_NEAR_OUT + STUCK_IN_DUEL * (k.seats_in == 2)) / max(k.cards_left[following], 1)
    stake += STUCK_ON_POWER * (k.powers[rank] == Power.LOWER or k.powers[rank] == Power.TRANSPARENT)
    if k.players > MOST_WITH_ONE_PACK:
        stake /= 1 + CROWD * (k.seats_in - 2)
    return float(stake) * _chance_stuck(k, following, to_beat_after(k, rank))


@rule
def _worth_of_one_more(k: IdiotenKnowledge, value: float) -> float:
    """Of playing another card of a rank with this value."""
    if k.players > MOST_WITH_ONE_PACK:
        return EXTRA_AT_LARGE_TABLE - EXTRA_VALUE_AT_LARGE_TABLE * value
    share = EXTRA_VALUE if k.stock_size > 0 else LATE_EXTRA_VALUE
    return (EXTRA_CARD - value * share) * (EXTRA_WITH_TWO_PACKS if packs_of(k) > 1 else 1.0)


@rule
def _play_score(k: IdiotenKnowledge, rank: int, count: int) -> float:
    if goes_out(k, rank, count):
        return GOES_OUT
    if starts_sure_way_out(k, rank, count):
        return SURE_WAY_OUT
    value, pile = _value(k, rank), k.pile_size + count
    score = -value + (count - 1) * _worth_of_one_more(k, value)
    score += SPENDS_RESET * (k.hand_sizes[k.seat] > ROW and k.powers[rank] == Power.RESET)
    if k.no_finish[rank] and k.stock_size == 0:
        score += SHEDS_NO_FINISH * count if k.face_down[k.seat] == 0 else SPENDS_NO_FINISH
    if is_stranded(k, rank, count):
        score += STRANDS
    if not burns(k, rank, count):
        return float(score) + _pressure(k, rank, count)
    in_a_row = count + (k.matching + 1 if k.top != NONE and rank_of(k.top) == rank else 0)
    return float(score + BURNS_FOUR * (in_a_row >= BURNING_ROW) + BURNS_JUNK * pile)


@rule
def _pile_score(k: IdiotenKnowledge) -> float:
    value = 0.0
    for rank in range(RANKS):
        value += _value(k, rank) * count_rank(k.pile, rank)
    return TAKE_PILE + PILE_VALUE * value / max(k.pile_size, 1) + PILE_CARD * k.pile_size


@rule
def _take_score(k: IdiotenKnowledge) -> float:
    if k.hand_sizes[k.seat] < MANY_CARDS or k.chosen_takes >= MOST_CHOSEN_TAKES:
        return _pile_score(k)
    poor = 0
    for rank in range(QUEEN):
        poor += count_rank(k.pile, rank) * int(not goes_on_anything(k, rank))
    return max(_pile_score(k), TAKE_GOOD_PILE + GOOD_PILE_CARD * k.pile_size + POOR_CARD * poor)


@rule
def _score(k: IdiotenKnowledge, move: int) -> float:
    rank, count = RANK_OF[move], COUNT_OF[move]
    if move == PASS:
        return 0.0
    if count and k.phase == Phase.FOLLOW:
        return GOES_OUT if goes_out(k, rank, count) else count * (FOLLOWS_BELOW - _value(k, rank))
    if count:
        return _play_score(k, rank, count)
    if rank != NONE:
        return _value(k, rank) + FACE_UP_PAIR * float(k.at_hand[rank] + count_rank(k.face_up[k.seat], rank))
    if move == CHANCE:
        fits = _chance_that_unseen_fits(k, k.to_beat)
        return fits * CHANCE_FITS + (1 - fits) * (_pile_score(k) + CHANCE_FAILS)
    return GOES_OUT if move == BLIND else _take_score(k)


@rule
def _noise(k: IdiotenKnowledge) -> float:
    return min(NOISE * max(k.turns - PATIENCE * packs_of(k), 0), MOST_NOISE)


expert = best_scoring(_score, _noise)
