"""Which cards fit the melds on the table, or free their jokers."""

from kortspill.envs.games.rummy import cards, melds
from kortspill.envs.games.rummy.cards import BIT_OF, RANK_OF, TWO, is_wild
from kortspill.envs.games.rummy.melds import HIGH, INSIDE, LENGTH, LOW, RUN, SET, SHAPE, START, WILDS
from kortspill.envs.games.rummy.state import NO_EXCHANGE, RummyTable
from kortspill.envs.rulekit import rule, whole
from kortspill.envs.spec import NONE, Ints


@rule
def fits_at(t: RummyTable, meld: Ints, card: int, end: int) -> bool:
    if is_wild(card, t.rules.wild_twos):
        return melds.takes_a_joker(meld, end, t.joker_limit)
    if meld[SHAPE] == SET:
        return bool(end == INSIDE and RANK_OF[card] == meld[START])
    return end != INSIDE and melds.card_beyond(meld, end, 1) == card


@rule
def openings(t: RummyTable, count: int) -> tuple[int, bool, int]:
    """Of the first `count` melds: the natural cards that fit, whether a joker does, and the cards that free one."""
    fits, joker_fits, frees = 0, False, 0
    for index in range(count):
        meld = t.melds[index]
        if meld[SHAPE] == SET:
            fits |= cards.rank_bits(meld[START])
            joker_fits |= melds.takes_a_joker(meld, INSIDE, t.joker_limit)
            continue
        for end in (LOW, HIGH):
            # NONE is the last index, where the joker has no bit.
            fits |= whole(BIT_OF[melds.card_beyond(meld, end, 1)])
            joker_fits |= melds.takes_a_joker(meld, end, t.joker_limit)
        if meld[WILDS] and t.exchange != NO_EXCHANGE:
            for place in range(meld[LENGTH]):
                frees |= whole(BIT_OF[melds.stands_for(meld, place, t.rules.wild_twos)])
    return fits & ~cards.rank_bits(TWO) if t.rules.wild_twos else fits, joker_fits, frees


@rule
def joker_for(t: RummyTable, meld: Ints, card: int) -> int:
    """Where in the meld a joker stands for this card, or NONE."""
    for place in range(meld[LENGTH] if meld[SHAPE] == RUN else 0):
        if melds.stands_for(meld, place, t.rules.wild_twos) == card:
            return place
    return NONE
