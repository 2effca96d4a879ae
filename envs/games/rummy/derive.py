"""What an exported bot works out from the view of an app that has its own engine."""

from kortspill.envs.games.rummy import melds
from kortspill.envs.games.rummy.cards import JOKER
from kortspill.envs.games.rummy.contract import MOST_MELDS
from kortspill.envs.games.rummy.hidden import read_hand, read_table
from kortspill.envs.games.rummy.house_rules import (
    HAND_OVER_LIMIT,
    NO_CONTRACT,
    NO_MELD,
    NO_ROUND,
    round_count,
    terms_of,
)
from kortspill.envs.games.rummy.lay_down import hand_in_turn, lay_down
from kortspill.envs.games.rummy.options import MOST_HELD
from kortspill.envs.games.rummy.outlook import read_outlook
from kortspill.envs.games.rummy.solver import can_lay
from kortspill.envs.games.rummy.state import Phase, RummyKnowledge, RummyState, contract_of
from kortspill.envs.rulekit import copy, fill, rule, total, whole
from kortspill.envs.spec import NONE, Ints, Preview


@rule
def _read_contract(k: RummyKnowledge, s: RummyState, numbers: Ints) -> int:
    numbers[0] = k.round_number
    if not 1 <= k.round_number <= round_count(s):
        return NO_ROUND
    terms = terms_of(s, whole(k.round_number))
    k.sets, k.runs, k.run_length, k.at_once = terms.sets, terms.runs, terms.run_length, terms.at_once != 0
    return HAND_OVER_LIMIT if total(k.hand) > MOST_HELD else NONE


@rule
def _read_contract_and_melds(k: RummyKnowledge, s: RummyState, numbers: Ints) -> int:
    refusal = _read_contract(k, s, numbers)
    if refusal != NONE:
        return refusal
    is_laying = k.phase == Phase.OPEN or k.phase == Phase.MELD
    for index in range(melds.count_melds(k.melds)):
        meld = k.melds[index]
        melds.complete(meld, k.rules.wild_twos)
        if meld[melds.START] < 0 or meld[melds.OWNER] >= k.players:
            numbers[0] = index
            return NO_MELD
        k.down[meld[melds.OWNER]] = not (is_laying and meld[melds.OWNER] == k.turn)
    return NONE


@rule
def derive(k: RummyKnowledge, s: RummyState, numbers: Ints) -> int:
    refusal = _read_contract_and_melds(k, s, numbers)
    if refusal != NONE:
        return refusal
    k.top, k.asked = k.pile[0], k.seat if k.to_move else k.turn
    k.packs, k.jokers_in_play = s.pack[0], s.pack[JOKER]
    read_table(k)
    read_outlook(k, *read_hand(k))
    return NONE


@rule
def _melds_to_lay(k: RummyKnowledge, s: RummyState, numbers: Ints) -> int:
    refusal = _read_contract_and_melds(k, s, numbers)
    if refusal != NONE:
        return refusal
    s.sets, s.runs, s.run_length, s.at_once = k.sets, k.runs, k.run_length, k.at_once
    s.turn, s.owed = k.seat, k.owed
    copy(k.hand, s.hands[s.turn])
    s.hand_sizes[s.turn] = total(k.hand)
    if not can_lay(hand_in_turn(s), contract_of(s), whole(s.owed)):
        return NO_CONTRACT
    # The others' melds decide whether the hand can go out.
    others = 0
    for index in range(melds.count_melds(k.melds)):
        if k.melds[index, melds.OWNER] != k.seat and others < melds.MOST_ON_TABLE - MOST_MELDS:
            copy(k.melds[index], s.melds[others])
            others += 1
        fill(k.melds[index], 0)
    lay_down(s)
    for index in range(k.sets + k.runs):
        copy(s.melds[others + index], k.melds[index])
    return NONE


PREVIEWS = (
    Preview("melds", _melds_to_lay, "The melds that `lay-down` lays. Throws if the hand does not hold the contract."),
)
