"""What a round asks for."""

from typing import NamedTuple

from kortspill.envs.rulekit import rule

SET_LENGTH = 3
MOST_MELDS = 4  # in one contract


class Contract(NamedTuple):
    """All fields are whole numbers, so that compiled code has one type for it."""

    sets: int
    runs: int
    run_length: int
    at_once: int  # whether the melds must hold the whole hand
    half_natural: int  # whether a meld may hold no more jokers than natural cards
    set_ranks: int  # the clubs' bits of the ranks that a set may have


@rule
def contract_size(contract: Contract) -> int:
    return contract.sets * SET_LENGTH + contract.runs * contract.run_length


@rule
def least_length(contract: Contract, is_set: bool) -> int:
    return SET_LENGTH if is_set else contract.run_length


@rule
def naturals_needed(contract: Contract, is_set: bool, length: int) -> int:
    if contract.half_natural:
        return (length + 1) // 2
    return min(3, least_length(contract, is_set) - 1)
