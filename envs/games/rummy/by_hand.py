"""The moves of the full mask. Each is legal only if the solver sees a way to finish what it begins."""

from kortspill.envs.games.rummy import cards, events, melds, slots
from kortspill.envs.games.rummy.cards import ALL_CARDS, BIT_OF, KINDS_OF_CARD, LONGEST_RUN, PLACES, RANK_OF, Hand
from kortspill.envs.games.rummy.contract import MOST_MELDS, Contract, least_length, naturals_needed
from kortspill.envs.games.rummy.fitting import fits_at
from kortspill.envs.games.rummy.lay_down import emit_meld, go_down, hand_in_turn, has_a_card_to_spare, lay_card
from kortspill.envs.games.rummy.lay_off import can_exchange, exchange, lay_off_at
from kortspill.envs.games.rummy.melds import FIRST_CARD, LENGTH, OWNER, RUN, SET, SHAPE, START, SUIT, WILDS
from kortspill.envs.games.rummy.moves import ADD, CLOSE, ENDS, ONTO, OPEN_RUN, OPEN_SET, TAKE_BACK
from kortspill.envs.games.rummy.piles import pick_up
from kortspill.envs.games.rummy.slots import COLUMNS
from kortspill.envs.games.rummy.solver import can_finish
from kortspill.envs.games.rummy.state import Phase, RummyState, contract_of
from kortspill.envs.rulekit import RANK_COUNT, SUIT_COUNT, emit, fill, rule, scratch, whole
from kortspill.envs.spec import NONE, Mask

END_COUNT = len(ENDS)


@rule
def _less(contract: Contract, is_set: bool, start: int) -> Contract:
    sets, runs, run_length, at_once, joker_limit, set_ranks, kept = contract
    ranks = set_ranks & ~cards.rank_bits(start) if is_set else set_ranks
    return Contract(sets - whole(is_set), runs - whole(not is_set), run_length, at_once, joker_limit, ranks, kept)


@rule
def still_to_open(s: RummyState) -> Contract:
    contract = contract_of(s)
    for index in range(melds.count_melds(s.melds)):
        if s.melds[index, OWNER] == s.turn:
            contract = _less(contract, s.melds[index, SHAPE] == SET, whole(s.melds[index, START]))
    return contract


@rule
def _can_complete(hand: Hand, rest: Contract, owed: int, meld: tuple[int, int, int, int, int]) -> bool:
    """Whether a meld with this shape, suit, start, length and wilds can be finished, and then the rest."""
    shape, suit, start, length, wilds = meld
    is_set, plan = shape == SET, scratch(MOST_MELDS, COLUMNS)
    longest = length + cards.count_among(hand, ALL_CARDS) + hand.jokers if is_set else min(LONGEST_RUN, PLACES - start)
    for total in range(max(length, least_length(rest, is_set)), longest + 1):
        need = max(0, naturals_needed(rest, is_set, total) - (length - wilds))
        slots.set_slot(plan[0], hand, is_set, suit, start if is_set else start + length, total - length, need)
        is_within_reach = need <= total - length and slots.missing_from(plan[0], hand) == 0
        if is_within_reach and can_finish(hand, rest, plan, True, owed):
            return True
    return False


@rule
def legal_openings(s: RummyState, mask: Mask) -> None:
    hand, rest, owed = hand_in_turn(s), still_to_open(s), whole(s.owed)
    for rank in range(RANK_COUNT if rest.sets else 0):
        if rest.set_ranks & cards.rank_bits(rank):
            mask[OPEN_SET + rank] = _can_complete(hand, _less(rest, True, rank), owed, (SET, 0, rank, 0, 0))
    for index in range(SUIT_COUNT * melds.RUN_STARTS if rest.runs else 0):
        suit, start = divmod(index, melds.RUN_STARTS)
        mask[OPEN_RUN + index] = _can_complete(hand, _less(rest, False, start), owed, (RUN, suit, start, 0, 0))


@rule
def legal_in_meld(s: RummyState, mask: Mask) -> None:
    hand, rest, owed, meld = hand_in_turn(s), still_to_open(s), whole(s.owed), s.melds[melds.count_melds(s.melds) - 1]
    shape, suit, start = whole(meld[SHAPE]), whole(meld[SUIT]), whole(meld[START])
    is_set, length, wilds = shape == SET, whole(meld[LENGTH]), whole(meld[WILDS])
    joker_will_do = hand.jokers > 0 and _can_complete(
        cards.with_jokers(hand, -1), rest, max(0, owed - 1), (shape, suit, start, length + 1, wilds + 1)
    )
    for card in range(KINDS_OF_CARD):
        if not s.hands[s.turn, card]:
            continue
        if cards.is_wild(card, s.rules.wild_twos):
            mask[ADD + card] = joker_will_do
        elif RANK_OF[card] == start if is_set else card == melds.card_beyond(meld, melds.HIGH, 1):
            after = cards.without(hand, whole(BIT_OF[card]))
            mask[ADD + card] = _can_complete(after, rest, owed, (shape, suit, start, length + 1, wilds))
    is_whole = length >= least_length(rest, is_set) and length - wilds >= naturals_needed(rest, is_set, length)
    mask[CLOSE] = is_whole and can_finish(hand, rest, scratch(MOST_MELDS, COLUMNS), False, owed)


@rule
def can_place(s: RummyState, target: int, card: int) -> bool:
    index, end = divmod(target, END_COUNT)
    if not s.hands[s.turn, card]:
        return False
    if end == melds.INSIDE and s.melds[index, SHAPE] == RUN:
        return can_exchange(s, index, card)
    may_lay = s.down[s.turn] and has_a_card_to_spare(s) and (not s.owed or cards.is_wild(card, s.rules.wild_twos))
    return bool(may_lay and fits_at(s, s.melds[index], card, end))


@rule
def legal_targets(s: RummyState, mask: Mask) -> None:
    for target in range(END_COUNT * melds.count_melds(s.melds)):
        for card in range(KINDS_OF_CARD):
            if not mask[ONTO + target]:
                mask[ONTO + target] = can_place(s, target, card)


@rule
def legal_at_target(s: RummyState, mask: Mask) -> None:
    for card in range(KINDS_OF_CARD):
        mask[ADD + card] = can_place(s, whole(s.target), card)


@rule
def apply_by_hand(s: RummyState, move: int) -> None:
    if move < ONTO:
        suit, start = (0, move - OPEN_SET) if move < OPEN_RUN else divmod(move - OPEN_RUN, melds.RUN_STARTS)
        index = melds.open_meld(s.melds, s.turn, move < OPEN_RUN, suit, start)
        emit(s, events.OPENED, s.turn, cause=events.AS_SET if move < OPEN_RUN else events.AS_RUN, detail=index)
        s.phase = Phase.MELD.value
    elif move < ADD:
        s.phase, s.target = Phase.PLACE.value, move - ONTO
    elif move == TAKE_BACK:
        _take_back(s)
    elif move == CLOSE:
        rest = still_to_open(s)
        if rest.sets + rest.runs == 0:
            go_down(s)
        s.phase = Phase.PLAY.value if s.down[s.turn] else Phase.OPEN.value
    elif s.phase == Phase.MELD:
        index = melds.count_melds(s.melds) - 1
        lay_card(s, s.melds[index], move - ADD, melds.HIGH)
        emit(s, events.ADDED, s.turn, card=move - ADD, detail=index)
    else:
        index, end = divmod(whole(s.target), END_COUNT)
        if end == melds.INSIDE and s.melds[index, SHAPE] == RUN:
            exchange(s, index, move - ADD)
        else:
            lay_off_at(s, index, move - ADD, end)
        s.phase, s.target = Phase.PLAY.value, NONE


@rule
def _take_back(s: RummyState) -> None:
    for index in range(melds.count_melds(s.melds)):
        meld = s.melds[index]
        if meld[OWNER] == s.turn and not s.down[s.turn]:
            for place in range(meld[LENGTH]):
                pick_up(s, whole(s.turn), whole(meld[FIRST_CARD + place]))
            emit_meld(s, events.TOOK_BACK, index, NONE)
            fill(meld, 0)
    s.phase, s.target, s.owed = Phase.PLAY.value, NONE, 0
