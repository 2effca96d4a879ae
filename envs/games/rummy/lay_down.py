"""Laying the contract: in the solver's best way, unless only another lets the player go out."""

from kortspill.envs.games.rummy import drafts, events, melds, slots
from kortspill.envs.games.rummy.cards import (
    BIT_OF,
    KINDS_OF_CARD,
    WILD_CARDS,
    Hand,
    card_at,
    count_among,
    hand_of,
    is_wild,
    without,
)
from kortspill.envs.games.rummy.contract import MOST_MELDS, naturals_needed
from kortspill.envs.games.rummy.drafts import DRAFT_COLUMNS, MOST_DRAFTS
from kortspill.envs.games.rummy.going_out import can_go_out, plan_going_out
from kortspill.envs.games.rummy.melds import FIRST_CARD, HIGH, INSIDE, LENGTH, LOW, RUN, SET, SHAPE, START
from kortspill.envs.games.rummy.piles import part_with
from kortspill.envs.games.rummy.slots import COLUMNS
from kortspill.envs.games.rummy.solver import best_plan
from kortspill.envs.games.rummy.state import RummyState, cards_kept, contract_of
from kortspill.envs.rulekit import (
    CARD_COUNT,
    RANK_COUNT,
    SUIT_COUNT,
    Scratch,
    copy,
    count_bits,
    emit,
    fill,
    lowest_bit,
    rule,
    scratch,
    whole,
)
from kortspill.envs.spec import NONE, Ints


@rule
def hand_in_turn(s: RummyState) -> Hand:
    return hand_of(s.hands[s.turn], s.rules.wild_twos)


@rule
def has_a_card_to_spare(s: RummyState) -> bool:
    return bool(s.hand_sizes[s.turn] > cards_kept(s))


@rule
def lay_card(s: RummyState, meld: Ints, card: int, end: int) -> None:
    part_with(s, card)
    melds.add_card(meld, card, end, s.rules.wild_twos)
    s.owed -= s.owed > 0 and is_wild(card, s.rules.wild_twos)


@rule
def lay_down(s: RummyState) -> None:
    first, count = melds.count_melds(s.melds), whole(s.sets + s.runs)
    way_out, before = scratch(MOST_DRAFTS, DRAFT_COLUMNS), scratch(2, KINDS_OF_CARD)
    hand_size, owed = whole(s.hand_sizes[s.turn]), whole(s.owed)
    has_way_out = not s.at_once and plan_going_out(s, hand_in_turn(s), owed, False, way_out)
    copy(s.hands[s.turn], before[0])
    copy(s.known_cards[s.turn], before[1])
    _lay_best_plan(s)
    if has_way_out and not can_go_out(s, hand_in_turn(s)):
        copy(before[0], s.hands[s.turn])
        copy(before[1], s.known_cards[s.turn])
        s.hand_sizes[s.turn], s.owed = hand_size, owed
        for index in range(first, first + count):
            fill(s.melds[index], 0)
        for index in range(count):
            _lay_draft(s, way_out[index])
    if s.event_log:
        for index in range(first, first + count):
            emit_meld(s, events.MELDED, index, events.AS_SET if s.melds[index, SHAPE] == SET else events.AS_RUN)
    go_down(s)


@rule
def _lay_draft(s: RummyState, draft: Scratch) -> None:
    group = whole(draft[drafts.GROUP])
    if draft[drafts.IS_SET]:
        meld = s.melds[melds.open_meld(s.melds, s.turn, True, 0, group)]
        for suit in range(SUIT_COUNT):
            for _ in range(draft[drafts.BY_SUIT] >> 2 * suit & 3):
                lay_card(s, meld, RANK_COUNT * suit + group, HIGH)
        for _ in range(draft[drafts.JOKERS]):
            lay_card(s, meld, _first_wild(s), HIGH)
        return
    start = lowest_bit(draft[drafts.SPAN])
    meld = s.melds[melds.open_meld(s.melds, s.turn, False, group, start)]
    for place in range(start, start + count_bits(draft[drafts.SPAN])):
        lay_card(s, meld, card_at(group, place) if draft[drafts.SHOWN] >> place & 1 else _first_wild(s), HIGH)


@rule
def _lay_best_plan(s: RummyState) -> None:
    """Lay the best plan's melds, and then the natural cards that go on them."""
    contract, hand, plan = contract_of(s), hand_in_turn(s), scratch(MOST_MELDS, COLUMNS)
    count, first = contract.sets + contract.runs, melds.count_melds(s.melds)
    best_plan(hand, contract, whole(s.owed), s.points, plan)
    # Owed jokers that no gap asks for go in place of natural cards, in the first melds that allow it.
    surplus = max(0, whole(s.owed) - slots.shortfall(hand, plan, count, 1)[0])
    for index in range(count):
        is_set, length = plan[index, slots.IS_SET] != 0, whole(plan[index, slots.LENGTH])
        meld = s.melds[melds.open_meld(s.melds, s.turn, is_set, plan[index, slots.SUIT], plan[index, slots.START])]
        cards = whole(plan[index, slots.BITS]) if is_set else _claim_run(hand, plan[index:], count - index)
        held = min(length, count_among(hand, cards)) if is_set else count_bits(cards)
        naturals = max(held - surplus, naturals_needed(contract, is_set, length))
        surplus -= held - naturals
        hand, start = without(hand, cards), whole(meld[START])
        for place in range(length):
            card = _held_of_rank(s, start) if is_set else card_at(plan[index, slots.SUIT], start + place)
            is_natural = naturals > 0 and cards & BIT_OF[card] != 0
            lay_card(s, meld, card if is_natural else _first_wild(s), HIGH)
            naturals -= is_natural
    _lay_the_rest(s, s.melds[first : first + count])


@rule
def emit_meld(s: RummyState, event: int, index: int, cause: int) -> None:
    for place in range(s.melds[index, LENGTH]):
        emit(s, event, s.turn, card=s.melds[index, FIRST_CARD + place], cause=cause, detail=index)


@rule
def go_down(s: RummyState) -> None:
    s.down[s.turn] = True
    emit(s, events.WENT_DOWN, s.turn, count=1)


@rule
def _claim_run(hand: Hand, plan: Scratch, count: int) -> int:
    """The natural cards for the plan's first slot: from low to high, each that the later ones can do without."""
    run, claimed = plan[0], 0
    gaps = slots.shortfall(hand, plan, count, 1)[0]
    for place in range(run[slots.START], run[slots.START] + run[slots.LENGTH]):
        bit = whole(BIT_OF[card_at(run[slots.SUIT], place)])
        run[slots.BITS] &= ~bit
        if hand.once & bit:
            run[slots.LENGTH] -= 1
            run[slots.NEED] -= 1
            if slots.shortfall(without(hand, bit), plan, count, 1) == (gaps, 0):
                hand = without(hand, bit)
                claimed |= bit
            else:
                run[slots.LENGTH] += 1
                run[slots.NEED] += 1
    return claimed


@rule
def _held_of_rank(s: RummyState, rank: int) -> int:
    for card in range(rank, CARD_COUNT, RANK_COUNT):
        if s.hands[s.turn, card]:
            return card
    return NONE


@rule
def _first_wild(s: RummyState) -> int:
    for card in WILD_CARDS:
        if s.hands[s.turn, card]:
            return card
    return NONE


@rule
def _lay_the_rest(s: RummyState, laid: Ints) -> None:
    for index in range(len(laid)):
        meld = laid[index]
        while meld[SHAPE] == SET and has_a_card_to_spare(s) and _held_of_rank(s, whole(meld[START])) != NONE:
            lay_card(s, meld, _held_of_rank(s, whole(meld[START])), INSIDE)
    for index in range(len(laid)):
        meld = laid[index]
        for end in (HIGH, LOW):
            while meld[SHAPE] == RUN and has_a_card_to_spare(s) and holds_natural(s, melds.card_beyond(meld, end, 1)):
                lay_card(s, meld, melds.card_beyond(meld, end, 1), end)


@rule
def holds_natural(s: RummyState, card: int) -> bool:
    return card != NONE and s.hands[s.turn, card] > 0 and not is_wild(card, s.rules.wild_twos)
