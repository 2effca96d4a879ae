"""Whether the seat in turn can be rid of a hand in this turn, as things stand or after one more move.

A move is tried on the table's own melds, which are then put back as they were.
"""

from kortspill.envs.games.rummy import cards, melds
from kortspill.envs.games.rummy.cards import BIT_OF, JOKER, Hand
from kortspill.envs.games.rummy.contract import Contract
from kortspill.envs.games.rummy.drafts import DRAFT_COLUMNS, MOST_DRAFTS, start_drafts
from kortspill.envs.games.rummy.fitting import fits_at, joker_for
from kortspill.envs.games.rummy.melds import FIRST_CARD, HIGH, INSIDE, LOW, MELD_CELLS, WILDS
from kortspill.envs.games.rummy.state import LAY_AGAIN, NO_EXCHANGE, TO_HAND, RummyTable, contract_of
from kortspill.envs.games.rummy.way_out import BEFOREHAND, NEVER, ONCE_DOWN, find_way_out
from kortspill.envs.rulekit import Scratch, copy, rule, scratch, whole
from kortspill.envs.spec import NONE


@rule
def _freeing(t: RummyTable, may_wait: bool) -> int:
    if t.exchange == NO_EXCHANGE:
        return NEVER
    return BEFOREHAND if may_wait and t.exchange != TO_HAND else ONCE_DOWN


@rule
def plan_going_out(t: RummyTable, hand: Hand, owed: int, may_wait: bool, drafts: Scratch) -> bool:
    """For a seat that is not down, in a round that is not laid at once. If it `may_wait`, it can first free jokers."""
    contract = contract_of(t)
    return find_way_out(drafts, start_drafts(t, contract, drafts), hand, contract, owed, _freeing(t, may_wait))


@rule
def can_go_down_and_out(t: RummyTable, hand: Hand, owed: int, may_wait: bool) -> bool:
    return plan_going_out(t, hand, owed, may_wait, scratch(MOST_DRAFTS, DRAFT_COLUMNS))


@rule
def can_go_out(t: RummyTable, hand: Hand) -> bool:
    """For a seat that has laid its contract."""
    _, _, run_length, _, joker_limit, set_ranks, kept = contract_of(t)
    rest, drafts = Contract(0, 0, run_length, 0, joker_limit, set_ranks, kept), scratch(MOST_DRAFTS, DRAFT_COLUMNS)
    return find_way_out(drafts, start_drafts(t, rest, drafts), hand, rest, 0, _freeing(t, False))


@rule
def goes_out_after_placing(t: RummyTable, hand: Hand, card: int, index: int, end: int) -> bool:
    """For a card that fits there."""
    meld, saved = t.melds[index], scratch(1, MELD_CELLS)[0]
    copy(meld, saved)
    melds.add_card(meld, card, end, t.rules.wild_twos)
    is_wild = cards.is_wild(card, t.rules.wild_twos)
    goes_out = can_go_out(t, cards.with_jokers(hand, -1) if is_wild else cards.without(hand, whole(BIT_OF[card])))
    copy(saved, meld)
    return goes_out


@rule
def goes_out_after_laying_off(t: RummyTable, hand: Hand, card: int) -> bool:
    for index in range(melds.count_melds(t.melds)):
        for end in (INSIDE, HIGH, LOW):
            if fits_at(t, t.melds[index], card, end) and goes_out_after_placing(t, hand, card, index, end):
                return True
    return False


@rule
def run_to_go_out_from(t: RummyTable, hand: Hand, card: int) -> int:
    """The first run in which the seat can exchange this card and then go out, or NONE."""
    after = cards.with_jokers(cards.without(hand, whole(BIT_OF[card])), 1)
    for index in range(melds.count_melds(t.melds)):
        meld = t.melds[index]
        place = joker_for(t, meld, card)
        if place == NONE:
            continue
        joker, meld[FIRST_CARD + place] = meld[FIRST_CARD + place], card
        meld[WILDS] -= 1
        if not t.down[t.turn]:
            goes_out = can_go_down_and_out(t, after, whole(t.owed) + whole(t.exchange == LAY_AGAIN), True)
        elif t.exchange == LAY_AGAIN:
            goes_out = goes_out_after_laying_off(t, after, JOKER)
        else:
            goes_out = can_go_out(t, after)
        meld[FIRST_CARD + place] = joker
        meld[WILDS] += 1
        if goes_out:
            return index
    return NONE
