"""When a hand is better off without a joker."""

from kortspill.envs.games.rummy.cards import JOKER
from kortspill.envs.games.rummy.contract import HALF, ONE, SET_LENGTH, contract_size, naturals_needed
from kortspill.envs.games.rummy.state import Phase, RummyKnowledge, contract_of
from kortspill.envs.rulekit import rule, whole


@rule
def has_too_many_jokers(k: RummyKnowledge, more: int) -> bool:
    """With so many more: whether they leave no room for the contract's natural cards, or once down fit nowhere."""
    if k.down[k.seat]:
        return not k.fits[JOKER]
    contract, wilds = contract_of(k), k.wilds + more
    size = max(contract_size(contract), k.hand_sizes[k.seat] + whole(k.phase < Phase.PLAY) - contract.kept)
    if contract.at_once and k.joker_limit == ONE:
        return wilds > contract.sets + contract.runs
    if contract.at_once and k.joker_limit == HALF:
        return bool(2 * wilds > size)
    in_sets = contract.sets * naturals_needed(contract, True, SET_LENGTH)
    return bool(wilds > size - in_sets - contract.runs * naturals_needed(contract, False, contract.run_length))
