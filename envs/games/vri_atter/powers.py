"""Which ranks have a power under a table's house rules."""

from kortspill.envs.games.vri_atter.cards import ACE, TWO
from kortspill.envs.games.vri_atter.state import VriAtterTable
from kortspill.envs.rulekit import rule


@rule
def costs_two(t: VriAtterTable, rank: int) -> bool:
    return rank == TWO and bool(t.rules.twos_draw_two or t.rules.stack_twos)


@rule
def costs_all_one(t: VriAtterTable, rank: int) -> bool:
    return rank == ACE and bool(t.rules.ace_all_draw)


@rule
def is_skip_rank(t: VriAtterTable, rank: int) -> bool:
    return t.skip_rank == rank + 1


@rule
def skips_at_once(t: VriAtterTable, rank: int) -> bool:
    """A two that can be answered skips only the player who accepts the sum."""
    return is_skip_rank(t, rank) and not (rank == TWO and t.rules.stack_twos)


@rule
def reverses(t: VriAtterTable, rank: int) -> bool:
    return t.reverse_rank == rank + 1
