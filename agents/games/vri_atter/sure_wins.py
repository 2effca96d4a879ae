"""Moves that win the deal whatever the others hold."""

from kortspill.envs.games.vri_atter.cards import CARD_PLAYED, DRAW, EIGHT, SUIT_PLAYED, is_eight
from kortspill.envs.games.vri_atter.powers import skips_at_once
from kortspill.envs.games.vri_atter.seats import count_in_play
from kortspill.envs.games.vri_atter.state import Phase, VriAtterKnowledge
from kortspill.envs.rulekit import CARD_COUNT, RANK_COUNT, count_rank, rank_of, rule, suit_of


@rule
def goes_out(k: VriAtterKnowledge, move: int) -> bool:
    """Whether this legal move starts to empty the hand before any other seat has a move.

    That takes cards of one rank, or cards that skip all the others and then cards of one rank.
    """
    if move >= DRAW:
        return False
    rank = rank_of(CARD_PLAYED[move])
    same = count_rank(k.hand, rank)
    rest = k.hand_sizes[k.seat] - same
    if rest > 0:
        return _comes_back(k, rank, same) and _rest_follows(k, move, same, rest)
    if rank == EIGHT and not k.rules.finish_on_eight:
        return False
    return same == 1 or bool(k.rules.several_at_once) or _comes_back(k, rank, same)


@rule
def _comes_back(k: VriAtterKnowledge, rank: int, same: int) -> bool:
    """Whether the seat can play all its cards of this rank, and then be the next to move."""
    if not skips_at_once(k, rank):
        return False
    others = count_in_play(k) - 1
    if k.rules.several_at_once:
        return k.skips + same >= others
    return others == 1 and (same == 1 or rank != EIGHT or bool(k.rules.eight_on_eight))


@rule
def _rest_follows(k: VriAtterKnowledge, move: int, same: int, rest: int) -> bool:
    """Whether the other cards can go in one play, on the last card of this move's rank."""
    card = CARD_PLAYED[move]
    for last in range(CARD_COUNT):
        if k.hand[last] and rank_of(last) != rank_of(card):
            if count_rank(k.hand, rank_of(last)) < rest or (rest > 1 and not k.rules.several_at_once):
                return False
            if is_eight(last):
                return bool(k.rules.finish_on_eight)
            if is_eight(card) or same == 1:
                if SUIT_PLAYED[move] == suit_of(last):
                    return True
            elif suit_of(last) != suit_of(card) and k.hand[suit_of(last) * RANK_COUNT + rank_of(card)]:
                return True
    return False


@rule
def wins_by_passing(k: VriAtterKnowledge) -> bool:
    """Whether a pass ends a blocked deal in which the seat has the fewest cards, and those cards cost it nothing."""
    if k.phase != Phase.PLAY or k.passes + 1 < count_in_play(k) or k.rules.eliminate_at:
        return False
    rivals = 0
    for other in range(k.players):
        rivals += int(other != k.seat and 0 < k.hand_sizes[other] <= k.hand_sizes[k.seat])
    return rivals == 0
