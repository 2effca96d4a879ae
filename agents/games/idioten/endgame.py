"""What the last cards allow: going out for sure, and being left with only ranks that cannot finish."""

from kortspill.envs.games.idioten.cards import RANKS
from kortspill.envs.games.idioten.options import Power
from kortspill.envs.games.idioten.state import IdiotenKnowledge, Phase
from kortspill.envs.games.idioten.table import BURNING_ROW, beats, burns, is_transparent, to_beat_after
from kortspill.envs.rulekit import inlined, rule, total, whole
from kortspill.envs.spec import NONE

# In place of a rank: the last card is a face-down one.
UNSEEN = RANKS


@inlined
def is_near_the_end(k: IdiotenKnowledge) -> bool:
    """Whether the seat has nothing but its cards at hand, and at most one face down."""
    seat = k.seat
    return bool(
        k.stock_size == 0 and k.face_down[seat] <= 1 and k.cards_left[seat] == total(k.at_hand) + k.face_down[seat]
    )


@inlined
def goes_out(k: IdiotenKnowledge, rank: int, count: int) -> bool:
    return bool(count == k.cards_left[k.seat] and k.stock_size == 0 and not k.no_finish[rank])


@rule
def is_stranded(k: IdiotenKnowledge, rank: int, count: int) -> bool:
    """Whether the seat could not go out without a pick-up, once it had played so many of this rank."""
    if k.face_down[k.seat] > 0 or not is_near_the_end(k) or goes_out(k, rank, count):
        return False
    finishers = 0
    for other in range(RANKS):
        finishers += (k.at_hand[other] - count * (other == rank)) * (not k.no_finish[other])
    return finishers == 0


@inlined
def _skips_back(k: IdiotenKnowledge, rank: int) -> bool:
    return bool(k.powers[rank] == Power.SKIP and k.seats_in == 2)


@inlined
def _burns_alone(k: IdiotenKnowledge, rank: int) -> bool:
    return bool(k.powers[rank] == Power.BURN or k.at_hand[rank] >= BURNING_ROW)


@rule
def _next_that_keeps_the_turn(k: IdiotenKnowledge, ranks: int, to_beat: int) -> int:
    """Of these bits, the lowest skip that fits, or else a burn. Burns come last since they clear the way."""
    burning = NONE
    for rank in range(RANKS):
        if ranks >> rank & 1 and beats(k, rank, to_beat):
            if not _burns_alone(k, rank):
                return rank
            if burning == NONE or k.powers[burning] == Power.BURN:
                burning = rank
    return burning


@rule
def _ends_on(k: IdiotenKnowledge, last: int, ranks: int, to_beat: int) -> bool:
    """Whether these ranks, which all keep the turn, can be played in some order that the last one then fits."""
    while ranks:
        rank = _next_that_keeps_the_turn(k, ranks, to_beat)
        if rank == NONE:
            return False
        ranks ^= 1 << rank
        to_beat = NONE if _burns_alone(k, rank) else to_beat if is_transparent(k, rank) else rank
    if last != UNSEEN:
        return not k.no_finish[last] and beats(k, last, to_beat)
    return to_beat == NONE and total(k.no_finish) == 0


@rule
def starts_sure_way_out(k: IdiotenKnowledge, rank: int, count: int) -> bool:
    """Whether this play keeps the turn, and the rest of the cards can then follow before anyone else plays."""
    if k.phase != Phase.PLAY or count != k.at_hand[rank] or not is_near_the_end(k):
        return False
    is_burnt = burns(k, rank, count)
    if not (is_burnt or _skips_back(k, rank)):
        return False
    to_beat = NONE if is_burnt else to_beat_after(k, rank)
    keeping, last = 0, UNSEEN if k.face_down[k.seat] > 0 else NONE
    for other in range(RANKS):
        if other != rank and k.at_hand[other] > 0:
            if _burns_alone(k, other) or _skips_back(k, other):
                keeping |= 1 << other
            elif last != NONE:
                return False
            else:
                last = other
    if last != NONE:
        return _ends_on(k, whole(last), keeping, to_beat)
    is_sure = False
    for other in range(RANKS):
        is_sure |= keeping >> other & 1 == 1 and _ends_on(k, other, keeping ^ 1 << other, to_beat)
    return is_sure
