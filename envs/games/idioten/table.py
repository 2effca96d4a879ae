"""What follows from the open table: the pack, which ranks fit, and who plays next. Rules and bots share it."""

from kortspill.envs.games.idioten.cards import JOKER, JOKER_RANK, MOST_PACKS, rank_of
from kortspill.envs.games.idioten.options import Power
from kortspill.envs.games.idioten.state import MOST_WITH_ONE_PACK, IdiotenTable
from kortspill.envs.rulekit import CARD_COUNT, inlined, rule, seat_after, total, whole
from kortspill.envs.spec import NONE

BURNING_ROW = 4  # cards of a rank


@inlined
def packs_of(t: IdiotenTable) -> int:
    return MOST_PACKS if t.rules.packs == MOST_PACKS or t.players > MOST_WITH_ONE_PACK else 1


@rule
def pack_size(t: IdiotenTable) -> int:
    return packs_of(t) * CARD_COUNT + whole(t.rules.jokers)


@rule
def copies_of(t: IdiotenTable, card: int) -> int:
    return whole(t.rules.jokers) if card == JOKER else packs_of(t)


@inlined
def goes_on_anything(t: IdiotenTable, rank: int) -> bool:
    return bool(rank == JOKER_RANK or (t.powers[rank] != NONE and t.powers[rank] < Power.LOWER.value))


@inlined
def is_transparent(t: IdiotenTable, rank: int) -> bool:
    """A joker has no place in the order, so the card under it counts even if it skips or reverses."""
    return bool(t.powers[rank] != Power.RESET if rank == JOKER_RANK else t.powers[rank] == Power.TRANSPARENT)


@inlined
def beats(t: IdiotenTable, rank: int, to_beat: int) -> bool:
    if to_beat == NONE or goes_on_anything(t, rank) or t.powers[to_beat] == Power.RESET:
        return True
    return rank <= to_beat if t.powers[to_beat] == Power.LOWER else rank >= to_beat


@inlined
def to_beat_after(t: IdiotenTable, rank: int) -> int:
    return whole(t.to_beat) if is_transparent(t, rank) else rank


@rule
def burns(t: IdiotenTable, rank: int, count: int) -> bool:
    """Whether so many more cards of this rank burn the pile."""
    in_a_row = count + (t.matching + 1 if t.top != NONE and rank_of(t.top) == rank else 0)
    return bool(t.powers[rank] == Power.BURN or in_a_row >= BURNING_ROW)


@rule
def cards_left(t: IdiotenTable, seat: int) -> int:
    return int(t.hand_sizes[seat] + t.face_down[seat] + total(t.face_up[seat]))


@rule
def count_out(t: IdiotenTable) -> int:
    count = 0
    for seat in range(t.players):
        count += int(t.gone_out[seat] > 0)
    return count


@rule
def _next_towards(t: IdiotenTable, seat: int, direction: int) -> int:
    for steps in range(1, t.players):
        other = seat_after(t, seat, steps * direction)
        if not t.gone_out[other]:
            return other
    return seat


@rule
def next_in_play(t: IdiotenTable, seat: int) -> int:
    return _next_towards(t, seat, whole(t.direction))


@rule
def follower(t: IdiotenTable, seat: int, rank: int) -> int:
    """Who would have to play on this rank, if the seat played it and the pile did not burn."""
    following = _next_towards(t, seat, whole(-t.direction if t.powers[rank] == Power.REVERSE else t.direction))
    return next_in_play(t, following) if t.powers[rank] == Power.SKIP else following
