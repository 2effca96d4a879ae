"""What a seat knows, what the solver makes of that, and how the rest is shuffled."""

import numpy as np

from kortspill.envs import rulekit
from kortspill.envs.games.rummy import cards
from kortspill.envs.games.rummy.buying import time_shout
from kortspill.envs.games.rummy.cards import BIT_OF, JOKER, KINDS_OF_CARD, TWO, WILD_CARDS, Hand
from kortspill.envs.games.rummy.contract import Contract, contract_size
from kortspill.envs.games.rummy.fitting import openings
from kortspill.envs.games.rummy.melds import count_melded, count_melds
from kortspill.envs.games.rummy.options import MOST_HELD
from kortspill.envs.games.rummy.outlook import read_outlook
from kortspill.envs.games.rummy.rounds import points_of
from kortspill.envs.games.rummy.solver import cards_short
from kortspill.envs.games.rummy.state import Phase, RummyKnowledge, RummyState, contract_of, most_bought
from kortspill.envs.games.rummy.survey import Survey, survey
from kortspill.envs.rulekit import copy, fill, inlined, rule, total, whole
from kortspill.envs.spec import NONE, Ints


@rule
def under_the_top_cards(s: RummyState) -> int:
    return whole(max(s.made_up, s.pile_size - most_bought(s) - 1))


@rule
def know(s: RummyState, seat: int, k: RummyKnowledge) -> None:
    _know(s, seat, k, True)


@rule
def know_without_outlook(s: RummyState, seat: int, k: RummyKnowledge) -> None:
    _know(s, seat, k, False)


@inlined
def _know(s: RummyState, seat: int, k: RummyKnowledge, with_outlook: bool) -> None:
    copy(s.hands[seat], k.hand)
    under = under_the_top_cards(s)
    fill(k.discards, 0)
    for index in range(s.made_up, under):
        k.discards[s.pile_cards[index]] += 1
    fill(k.pile, NONE)
    for depth in range(s.pile_size - under):
        k.pile[depth] = s.pile_cards[s.pile_size - 1 - depth]
    k.top, k.asked, k.packs, k.jokers_in_play = k.pile[0], s.actor, s.pack[0], s.pack[JOKER]
    read_table(k)
    hand, contract, best = read_hand(k)
    if with_outlook:
        read_outlook(k, hand, contract, best)
    # They come last, so that the outs are the same as those of the view that forgot them.
    for index in range(s.made_up):
        k.discards[s.pile_cards[index]] += 1


@rule
def _mark(bits: int, flags: Ints) -> None:
    for card in range(KINDS_OF_CARD):
        flags[card] = bits & BIT_OF[card] != 0


@rule
def read_table(k: RummyKnowledge) -> None:
    fill(k.melded, 0)
    count_melded(k.melds, k.melded)
    fits, joker_fits, frees = openings(k, count_melds(k.melds) - whole(k.phase == Phase.MELD))
    _mark(fits, k.fits)
    _mark(frees, k.frees)
    for card in WILD_CARDS:
        if cards.is_wild(card, k.rules.wild_twos):
            k.fits[card] = joker_fits


@rule
def read_hand(k: RummyKnowledge) -> tuple[Hand, Contract, Survey]:
    hand, contract = cards.hand_of(k.hand, k.rules.wild_twos), contract_of(k)
    k.hand_points, k.wilds = points_of(k, k.hand), hand.jokers
    best = Survey(0, 0, 0, hand.once, 0)
    k.short = k.to_buy = 0
    is_laying = k.seat == k.turn and (k.phase == Phase.OPEN or k.phase == Phase.MELD)
    if not (k.down[k.seat] or is_laying):
        best = survey(hand, contract, MOST_HELD)
        k.short = cards_short(hand, contract, best)
        has_drawn = k.seat == k.turn and k.phase >= Phase.PLAY
        k.to_buy = max(0, contract_size(contract) + contract.kept - k.hand_sizes[k.seat] - whole(not has_drawn))
    wanted = best.wanted & ~cards.rank_bits(TWO) if k.rules.wild_twos else best.wanted
    k.gaps, k.wanted_count = best.gaps, rulekit.count_bits(wanted)
    _mark(best.used, k.used)
    _mark(hand.once & ~best.spare, k.needed)
    _mark(wanted, k.wanted)
    fill(k.gains, NONE)
    gains = 0
    for depth in range(most_bought(k)):
        card = k.pile[depth]
        if card != NONE:
            gains += whole(cards.is_wild(card, k.rules.wild_twos) or wanted & BIT_OF[card] != 0)
            wanted &= ~whole(BIT_OF[card])
            k.gains[depth] = gains
    return hand, contract, best


@rule
def redeal(s: RummyState, seat: int) -> None:
    """The order of the discards under the top ones counts as forgotten."""
    for holder in range(s.players):
        if holder != seat:
            for card in range(KINDS_OF_CARD):
                rulekit.put_in_stock(s, card, whole(s.hands[holder, card] - s.known_cards[holder, card]))
                s.hands[holder, card] = s.known_cards[holder, card]
    for index in range(s.made_up):
        rulekit.put_in_stock(s, whole(s.pile_cards[index]), 1)
    rulekit.sort_and_shuffle(s.rng, s.stock, s.stock_size)
    for index in range(s.made_up):
        s.pile_cards[index] = rulekit.pop_stock(s)
    rulekit.sort_and_shuffle(s.rng, s.pile_cards[s.made_up :], under_the_top_cards(s) - s.made_up)
    fill_hands(s)
    for holder in range(s.players):
        if s.phase == Phase.BUY and s.request[holder]:
            time_shout(s, holder)


@rule
def fill_hands(s: RummyState) -> None:
    for holder in range(s.players):
        for _ in range(s.hand_sizes[holder] - total(s.hands[holder])):
            s.hands[holder, rulekit.pop_stock(s)] += 1


def count_cards(s: RummyState) -> Ints:
    lying = np.concatenate([s.stock[: s.stock_size], s.pile_cards[: s.pile_size]])
    counts: Ints = s.hands.sum(axis=0) + np.bincount(lying, minlength=KINDS_OF_CARD)
    count_melded(s.melds, counts)
    return counts
