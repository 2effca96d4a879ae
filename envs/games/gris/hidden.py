"""What a seat knows in Gris, and how the rest is shuffled or filled in."""

import numpy as np

from kortspill.envs import rulekit
from kortspill.envs.games.gris.goal import cards_short
from kortspill.envs.games.gris.pack import is_in_pack, pack_size
from kortspill.envs.games.gris.state import CARDS, SIGN, Goal, GrisKnowledge, GrisState
from kortspill.envs.rulekit import (
    CARD_COUNT,
    RANK_COUNT,
    SUIT_COUNT,
    copy,
    count_rank,
    fill,
    rank_of,
    rule,
    seat_after,
    total,
)
from kortspill.envs.spec import NONE, Ints, KortspillError

# After a pass nobody holds a complete hand, or the deal would have ended. A redeal tries so often for that.
MOST_TRIES = 1000


@rule
def know(s: GrisState, seat: int, k: GrisKnowledge) -> None:
    copy(s.hands[seat], k.hand)
    copy(s.came_from_right[seat], k.from_right)
    copy(s.suits_received[seat], k.received)
    k.chosen = NONE if s.choices[seat] == SIGN else s.choices[seat]
    k.last_card = s.last_received[seat]
    passed_in, last_turn = s.passed_in[seat], s.turns - 1
    for card in range(CARD_COUNT):
        k.passed[card] = NONE if passed_in[card] == NONE else last_turn - passed_in[card]
    fill(k.ranks_passed, NONE)
    fill(k.ranks_received, NONE)
    if s.goal != Goal.SUIT:
        for card in range(CARD_COUNT):
            if passed_in[card] != NONE:
                k.ranks_passed[rank_of(card)] = max(k.ranks_passed[rank_of(card)], 0) + 1
        for rank in range(RANK_COUNT):
            if s.received_by_rank[seat, rank]:
                k.ranks_received[rank] = s.received_by_rank[seat, rank]
    read_hand(k)


@rule
def read_hand(k: GrisKnowledge) -> None:
    k.cards_short = cards_short(k, k.hand)
    for rank in range(RANK_COUNT):
        held = 0 if k.goal == Goal.SUIT else count_rank(k.hand, rank)
        k.ranks_held[rank] = held if held else NONE


@rule
def derive(k: GrisKnowledge, s: GrisState, numbers: Ints) -> int:
    read_hand(k)
    return NONE


@rule
def redeal(s: GrisState, seat: int) -> None:
    for _ in range(MOST_TRIES):
        scatter(s, seat)
        nearest = 1
        for steps in range(1, s.players):
            nearest = min(nearest, cards_short(s, s.hands[seat_after(s, seat, steps)]))
        if nearest > 0 or s.turns == 0 or s.over:
            break
    choose_for_others(s, seat)


@rule
def scatter(s: GrisState, seat: int) -> None:
    """Deal all but the seat's hand and the shown cards anew, with the cards that it passed within their reach."""
    for other in range(s.players):
        if other != seat:
            fill(s.hands[other], 0)
            fill(s.came_from_right[other], 0)
            fill(s.passed_in[other], NONE)
            fill(s.suits_received[other], 0)
            fill(s.received_by_rank[other], 0)
            s.last_received[other] = NONE
    # The latest first, since they have the fewest places to be.
    for reach in range(1, s.players):
        for card in range(CARD_COUNT):
            if s.passed_in[seat, card] != NONE and min(s.turns - s.passed_in[seat, card], s.players - 1) == reach:
                place_passed(s, seat, card, reach)
    loose = 0
    for card in range(CARD_COUNT):
        if s.came_from_right[seat, card]:
            make_up_pass(s.passed_in[seat_after(s, seat, -1)], card, s.turns - 1)
        is_seen = s.hands[seat, card] > 0 or s.passed_in[seat, card] != NONE or s.shown[card] != NONE
        if is_in_pack(s, card) and not is_seen:
            s.stock[loose] = card
            loose += 1
    rulekit.shuffle(s.rng, s.stock, loose)
    for other in range(s.players):
        for _ in range(s.hand_sizes[other] - total(s.hands[other])):
            loose -= 1
            s.hands[other, s.stock[loose]] = 1
    for card in range(CARD_COUNT):
        if s.shown[card] != NONE:
            s.stock[s.shown[card]] = card


@rule
def place_passed(s: GrisState, seat: int, card: int, reach: int) -> None:
    distance, places = 0, 0
    for steps in range(1, s.players):
        other = seat_after(s, seat, steps)
        room = s.hand_sizes[other] - total(s.hands[other])
        # Beyond its reach only if a view from outside leaves no other place.
        if room > 0 and (steps <= reach or places == 0):
            places += room
            distance = steps if rulekit.below(s.rng, places) < room else distance
    s.hands[seat_after(s, seat, distance), card] = 1
    for steps in range(1, distance):
        make_up_pass(s.passed_in[seat_after(s, seat, steps)], card, min(s.passed_in[seat, card] + steps, s.turns - 1))


@rule
def make_up_pass(passed_in: Ints, card: int, latest: int) -> None:
    """A seat passes one card a turn, so take the latest turn that is free."""
    for turn in range(max(latest, 0), -1, -1):
        is_taken = False
        for other in range(CARD_COUNT):
            is_taken |= passed_in[other] == turn
        if not is_taken or turn == 0:
            passed_in[card] = turn
            return


@rule
def choose_for_others(s: GrisState, seat: int) -> None:
    """The seats before the one in turn have chosen, and the viewer does not know what."""
    s.false_signs &= 1 << seat
    other = seat_after(s, s.dealer, 1)
    while other != s.turn:
        if s.turns == 0 and cards_short(s, s.hands[other]) == 0:
            s.choices[other] = SIGN
        elif other != seat:
            skipped = rulekit.below(s.rng, s.hand_sizes[other])
            for card in range(CARD_COUNT):
                if s.hands[other, card] and skipped == 0:
                    s.choices[other] = card
                skipped -= int(s.hands[other, card])
        other = seat_after(s, other, 1)


def count_cards(s: GrisState) -> Ints:
    counts: Ints = s.hands.sum(axis=0) + np.bincount(s.stock[: s.stock_size], minlength=CARD_COUNT)
    return counts


def restore(k: GrisKnowledge, s: GrisState) -> None:
    rulekit.check_hand(k)
    rulekit.check_in_turn(k)
    sizes = k.hand_sizes[: k.players]
    if k.goal == Goal.SUIT and (sizes != k.rules.hand_size).any():
        raise KortspillError(f"The view's 'hand_sizes' must all be {k.rules.hand_size}.")
    if k.goal != Goal.SUIT and (sizes.sum() != pack_size(k) or np.ptp(sizes) > 1):
        raise KortspillError(f"The view's 'hand_sizes' must share all {pack_size(k)} cards as evenly as possible.")
    has_moved = (k.seat - k.dealer - 1) % k.players < (k.turn - k.dealer - 1) % k.players
    if has_moved and k.chosen == NONE and cards_short(k, k.hand) > 0:
        raise KortspillError("The view's seat comes before the one in 'turn', so it must say which card was 'chosen'.")
    passed, shown = k.passed != NONE, k.shown != NONE
    pack = np.array([is_in_pack(k, card) for card in range(CARD_COUNT)], np.int64)
    unseen = rulekit.unseen_cards(CARDS, k.hand + passed + shown, pack)
    s.stock_size = pack_size(k) - int(sizes.sum())
    if sorted(k.shown[shown]) != list(range(s.stock_size))[s.stock_size - shown.sum() :] or shown.sum() > s.stock_size:
        raise KortspillError(f"The view's 'shown' cards must lie at the bottom of a stock of {s.stock_size}.")
    _check_memories(k)
    if (k.chosen != NONE and not k.hand[k.chosen]) or (k.from_right > k.hand).any():
        raise KortspillError("The view's 'chosen' and 'from_right' cards must be in 'hand'.")
    if k.to_move and k.turns > 0 and cards_short(k, k.hand) == 0:
        raise KortspillError("The view's 'hand' is complete, so the deal has ended, unless 'turns' is 0.")

    s.hands[k.seat], s.came_from_right[k.seat] = k.hand, k.from_right
    s.passed_in[k.seat] = np.where(passed, k.turns - 1 - k.passed, NONE)
    s.suits_received[k.seat], s.last_received[k.seat] = np.maximum(k.received, 0), k.last_card
    s.received_by_rank[k.seat] = np.maximum(k.ranks_received, 0)
    s.choices[:] = NONE
    s.choices[k.seat] = k.chosen
    # In order. A redeal puts the passed cards within their reach.
    others = np.repeat(np.arange(k.players), np.where(np.arange(k.players) == k.seat, 0, sizes))
    cards = np.concatenate([np.flatnonzero(passed), unseen, np.flatnonzero(shown)[k.shown[shown].argsort()]])
    s.hands[others, cards[: len(others)]] = 1
    s.stock[: s.stock_size] = cards[len(others) :]


def _check_memories(k: GrisKnowledge) -> None:
    passed = k.passed != NONE
    if passed.sum() > k.hand_sizes.sum() - k.hand_sizes[k.seat]:
        raise KortspillError("The view has more 'passed' cards than the others hold.")
    if k.passed.max() >= k.turns:
        raise KortspillError("The view has a 'passed' card from before its first turn: see 'turns'.")
    if len(set(k.passed[passed].tolist())) < passed.sum():
        raise KortspillError("The view has two cards 'passed' in one turn.")
    most_of_a_suit = passed.reshape(SUIT_COUNT, -1).sum(axis=1).max()
    if k.goal == Goal.SUIT and not k.over and most_of_a_suit > (k.players - 1) * (k.rules.hand_size - 1):
        raise KortspillError("The view's 'passed' cards would have completed another seat's suit, and ended the deal.")
    if k.last_card != NONE and passed[k.last_card]:
        raise KortspillError("The view's 'last_card' has only just come, so it cannot have been 'passed'.")
    if k.goal == Goal.SUIT and max(k.ranks_passed.max(), k.ranks_received.max()) != NONE:
        raise KortspillError("The view's 'ranks_passed' and 'ranks_received' must be empty when the goal is a suit.")
    # A view by hand may leave the turns out.
    if 0 < k.turns < max(k.from_right.sum(), np.maximum(k.received, 0).sum(), np.maximum(k.ranks_received, 0).sum()):
        raise KortspillError("The view has more cards 'received' or 'from_right' than 'turns'.")
