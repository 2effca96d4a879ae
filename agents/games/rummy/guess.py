"""Make a redeal more like what play leads to, for search.

A plain redeal gives the others random hands, as if they had just been dealt. In truth a seat that is down holds nothing
that it could have laid off, and the rest have kept the best of all that they drew. So each of those draws again, from
the stock and back into it.
"""

from kortspill.envs.games.rummy.cards import ALL_CARDS, BIT_OF, JOKER, KINDS_OF_CARD, RANK_OF, hand_of, is_wild
from kortspill.envs.games.rummy.fitting import openings
from kortspill.envs.games.rummy.melds import count_melds
from kortspill.envs.games.rummy.options import MOST_HELD
from kortspill.envs.games.rummy.solver import can_lay
from kortspill.envs.games.rummy.state import RummyState, contract_of
from kortspill.envs.games.rummy.survey import survey
from kortspill.envs.rulekit import below, rule, whole
from kortspill.envs.spec import NONE

# Fitted to the hands that `expert-v1` holds. In each round of turns a seat also sees the others' discards.
DRAWS_A_TURN, MOST_DRAWS = 2, 24
TRIES = 4


@rule
def _swap(s: RummyState, holder: int, card: int, place: int) -> None:
    s.hands[holder, card] -= 1
    s.hands[holder, s.stock[place]] += 1
    s.stock[place] = card


@rule
def _is_unseen(s: RummyState, holder: int, card: int) -> bool:
    return bool(s.hands[holder, card] > s.known_cards[holder, card])


@rule
def _dearest_unseen(s: RummyState, holder: int, among: int) -> int:
    """NONE if the holder has no such card. Jokers do not count."""
    chosen = NONE
    for card in range(JOKER):
        is_dearer = chosen == NONE or s.points[RANK_OF[card]] > s.points[RANK_OF[chosen]]
        chosen = card if is_dearer and among & BIT_OF[card] and _is_unseen(s, holder, card) else chosen
    return chosen


@rule
def _draw_again(s: RummyState, holder: int) -> None:
    place = below(s.rng, s.stock_size)
    drawn = whole(s.stock[place])
    s.hands[holder, drawn] += 1
    hand, contract = hand_of(s.hands[holder], s.rules.wild_twos), contract_of(s)
    best = survey(hand, contract, MOST_HELD)
    card = _dearest_unseen(s, holder, hand.once & ~best.used)
    card = _dearest_unseen(s, holder, best.spare) if card == NONE else card
    s.hands[holder, drawn] -= 1
    # With a joker more, or with the whole contract, it would most likely have gone down.
    if card != NONE and not is_wild(drawn, s.rules.wild_twos) and not can_lay(hand, contract, 0):
        _swap(s, holder, card, place)


@rule
def _break_contract(s: RummyState, holder: int) -> None:
    for _ in range(TRIES):
        hand, contract = hand_of(s.hands[holder], s.rules.wild_twos), contract_of(s)
        if can_lay(hand, contract, 0):
            used = survey(hand, contract, MOST_HELD).used
            card = JOKER if _is_unseen(s, holder, JOKER) else _dearest_unseen(s, holder, used)
            if card != NONE:
                _swap(s, holder, card, below(s.rng, s.stock_size))


@rule
def _shed(s: RummyState, holder: int) -> None:
    """What fits a meld, and its dearest card."""
    fits, joker_fits, _ = openings(s, count_melds(s.melds))
    dearest = _dearest_unseen(s, holder, ALL_CARDS)
    if dearest != NONE:
        _swap(s, holder, dearest, below(s.rng, s.stock_size))
    for _ in range(TRIES):
        for card in range(KINDS_OF_CARD):
            can_go = joker_fits if is_wild(card, s.rules.wild_twos) else fits & BIT_OF[card] != 0
            if can_go and _is_unseen(s, holder, card):
                _swap(s, holder, card, below(s.rng, s.stock_size))


@rule
def guess(s: RummyState, seat: int) -> None:
    for holder in range(s.players):
        if holder == seat or s.stock_size == 0:
            continue
        if s.down[holder]:
            _shed(s, holder)
        elif s.turns > (holder - s.dealer - 1) % s.players:
            _break_contract(s, holder)
            for _ in range(min(DRAWS_A_TURN * s.turns // s.players + s.buys[holder], MOST_DRAWS)):
                _draw_again(s, holder)
