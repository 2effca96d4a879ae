"""Who is still playing, and who comes next."""

from kortspill.envs.games.vri_atter.state import VriAtterTable
from kortspill.envs.rulekit import rule, seat_after


@rule
def next_holder(t: VriAtterTable, seat: int, direction: int) -> int:
    """The nearest other seat with cards in that direction, or else this one."""
    for steps in range(1, t.players):
        other = seat_after(t, seat, steps * direction)
        if t.hand_sizes[other] > 0:
            return other
    return seat


@rule
def next_in_play(t: VriAtterTable, seat: int) -> int:
    return next_holder(t, seat, t.direction)


@rule
def count_in_play(t: VriAtterTable) -> int:
    count = 0
    for seat in range(t.players):
        count += int(t.hand_sizes[seat] > 0)
    return count


@rule
def count_in_match(t: VriAtterTable) -> int:
    count = 0
    for seat in range(t.players):
        count += int(t.eliminated[seat] == 0)
    return count
