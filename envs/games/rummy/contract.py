"""What a round asks for."""

from typing import NamedTuple

from kortspill.envs.rulekit import rule

SET_LENGTH = 3
MOST_MELDS = 4  # in one contract
# The limits on jokers in a meld.
ANY, HALF, ONE = range(3)
NO_LIMIT = 99


class Contract(NamedTuple):
    """All fields are whole numbers, so that compiled code has one type for it."""

    sets: int
    runs: int
    run_length: int
    at_once: int  # whether the melds must hold the whole hand
    joker_limit: int
    set_ranks: int  # the clubs' bits of the ranks that a set may have
    kept: int  # 1 if a card must stay in the hand, for the last discard


@rule
def contract_size(contract: Contract) -> int:
    return contract.sets * SET_LENGTH + contract.runs * contract.run_length


@rule
def least_length(contract: Contract, is_set: bool) -> int:
    return SET_LENGTH if is_set else contract.run_length


@rule
def naturals_needed(contract: Contract, is_set: bool, length: int) -> int:
    if contract.joker_limit == ANY:
        return min(3, least_length(contract, is_set) - 1)
    return (length + 1) // 2 if contract.joker_limit == HALF else length - 1


@rule
def room_for_jokers(joker_limit: int, naturals: int, wilds: int) -> int:
    """How many more the limit allows in a meld. Below zero, the meld has too many."""
    if joker_limit == ANY:
        return NO_LIMIT
    return (naturals if joker_limit == HALF else 1) - wilds
