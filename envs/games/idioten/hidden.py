"""What a seat knows in Idioten, and how the rest is shuffled or filled in. Nobody knows a face-down card."""

import numpy as np

from kortspill.envs import rulekit
from kortspill.envs.games.idioten.cards import CARDS, RANKS, count_rank, rank_of
from kortspill.envs.games.idioten.derive import work_out
from kortspill.envs.games.idioten.opening import can_stack
from kortspill.envs.games.idioten.state import ROW, IdiotenKnowledge, IdiotenState, Phase
from kortspill.envs.games.idioten.table import burns, cards_left, copies_of, is_transparent, pack_size
from kortspill.envs.rulekit import copy, fill, rule, total
from kortspill.envs.spec import NONE, Ints, KortspillError


@rule
def know(s: IdiotenState, seat: int, k: IdiotenKnowledge) -> None:
    copy(s.hands[seat], k.hand)
    if s.phase == Phase.FOLLOW and seat == s.turn:
        copy(s.just_drawn, k.drawn)
    else:
        fill(k.drawn, 0)
    k.chosen_takes = s.takes_by_choice[seat]
    work_out(k, s.made_up)


@rule
def redeal(s: IdiotenState, seat: int) -> None:
    for holder in range(s.players):
        for place in range(s.face_down[holder]):
            rulekit.put_in_stock(s, s.blind_cards[holder, place], 1)
        if holder != seat:
            for card in range(CARDS):
                rulekit.put_in_stock(s, card, s.hands[holder, card] - s.known_cards[holder, card])
                s.hands[holder, card] = s.known_cards[holder, card]
            # The seat cannot tell which of another's takes were by choice.
            s.takes_by_choice[holder] = 0
    made_up, drawn = total(s.made_up), 0
    for card in range(CARDS):
        rulekit.put_in_stock(s, card, s.made_up[card])
        s.burnt[card] -= s.made_up[card]
        s.made_up[card] = 0
    rulekit.sort_and_shuffle(s.rng, s.stock, s.stock_size)
    for _ in range(made_up):
        card = rulekit.pop_stock(s)
        s.burnt[card] += 1
        s.made_up[card] += 1
    if seat != s.turn:
        drawn = total(s.just_drawn)
        fill(s.just_drawn, 0)
    deal_unseen(s, drawn)


@rule
def deal_unseen(s: IdiotenState, drawn: int) -> None:
    """Fill the hands and the face-down places from the stock. So many of the mover's cards are just `drawn`."""
    for holder in range(s.players):
        for place in range(s.face_down[holder]):
            s.blind_cards[holder, place] = rulekit.pop_stock(s)
        for number in range(s.hand_sizes[holder] - total(s.hands[holder])):
            card = rulekit.pop_stock(s)
            s.hands[holder, card] += 1
            s.just_drawn[card] += int(holder == s.turn and number < drawn)


def count_cards(s: IdiotenState) -> Ints:
    blind = [card for seat in range(s.players) for card in s.blind_cards[seat, : s.face_down[seat]]]
    lying = np.bincount(np.array([*blind, *s.stock[: s.stock_size]], int), minlength=CARDS)
    counts: Ints = s.hands.sum(axis=0) + s.face_up.sum(axis=0) + s.pile + s.burnt + lying
    return counts


def restore(k: IdiotenKnowledge, s: IdiotenState) -> None:
    rulekit.check_hand(k)
    rulekit.check_in_turn(k)
    s.hands[:] = k.known_cards
    s.hands[k.seat] = k.hand
    seen = s.hands.sum(axis=0) + k.face_up.sum(axis=0) + k.pile + k.burnt
    pack = np.array([copies_of(k, card) for card in range(CARDS)])
    unseen = rulekit.unseen_cards(IdiotenKnowledge.vocabularies["cards"], seen, pack)
    missing = rulekit.missing_cards(k, s.hands, k.known_cards)
    needed = missing.sum() + k.face_down.sum() + k.stock_size
    if needed > len(unseen) or (needed < len(unseen) and rulekit.remembers(k, IdiotenKnowledge, "burnt")):
        raise KortspillError(f"The view's cards add up to {seen.sum() + needed}, but the pack has {pack_size(k)}.")
    _check_pile(k)
    _check_seats(k)
    _check_swap(k)
    _check_drawn(k)
    s.stock[:needed], s.stock_size = unseen[:needed], int(needed)
    s.made_up[:] = np.bincount(unseen[needed:], minlength=CARDS)
    s.burnt[:] += s.made_up
    s.just_drawn[:], s.takes_by_choice[k.seat] = k.drawn, k.chosen_takes
    # A view does not tell how many cards another seat drew, and mostly it is one.
    deal_unseen(s, int(k.phase == Phase.FOLLOW and k.seat != k.turn))


def _check_pile(k: IdiotenKnowledge) -> None:
    if k.top == NONE:
        if k.pile.any() or k.to_beat != NONE:
            raise KortspillError("The view's 'top' is null, so 'pile' must be empty and 'to_beat' null.")
    elif not k.pile[k.top] or count_rank(k.pile, rank_of(k.top)) <= k.matching:
        raise KortspillError("The view's 'pile' must hold the 'top' card and those 'matching' it.")
    elif not is_transparent(k, rank_of(k.top)) and k.to_beat != rank_of(k.top):
        raise KortspillError("The view's 'to_beat' must be the rank of 'top', unless that is transparent.")


def _ranks_in(cards: Ints) -> int:
    return sum(count_rank(cards, rank) > 0 for rank in range(RANKS))


def _check_seats(k: IdiotenKnowledge) -> None:
    out = np.array([cards_left(k, seat) == 0 for seat in range(k.players)])
    rulekit.check_gone_out(k.gone_out[: k.players], out)
    if not k.over and (out[k.turn] or out.sum() >= k.players - 1):
        raise KortspillError("The view has too many seats with no cards for play to go on.")
    if k.rules.stack_face_up and max(map(_ranks_in, k.face_up)) > ROW:
        raise KortspillError(f"The view's 'face_up' has more than {ROW} ranks for a seat.")
    if not k.rules.stack_face_up and k.face_up.sum(axis=1).max() > ROW:
        raise KortspillError(f"The view's 'face_up' has more than {ROW} cards for a seat.")
    if k.stock_size > 0 and k.hand_sizes[: k.players].min() < ROW:
        raise KortspillError(f"The view's 'hand_sizes' must be {ROW} or more while the stock lasts.")


def _check_swap(k: IdiotenKnowledge) -> None:
    for seat in range(k.players if k.phase == Phase.SWAP else 0):
        places, laid = 2 * ROW - k.hand_sizes[seat], k.face_up[seat].sum()
        fills_them = _ranks_in(k.face_up[seat]) <= places <= laid if k.rules.stack_face_up else places == laid
        chooses = places < ROW or (places == ROW and seat == k.turn and can_stack(k))
        if k.top != NONE or k.face_down[seat] != ROW or places > ROW or not fills_them or chooses != (seat == k.turn):
            raise KortspillError(
                "In the phase 'swap' all have nine cards, besides any that they stacked, "
                "and the seat in turn holds those it has yet to lay face up."
            )


def _check_drawn(k: IdiotenKnowledge) -> None:
    if k.phase == Phase.FOLLOW and (not k.rules.play_drawn or k.top == NONE or burns(k, rank_of(k.top), 0)):
        raise KortspillError(
            "The phase 'follow' needs the house rule 'play_drawn', and a 'top' card that did not burn."
        )
    if k.drawn.any() != (k.phase == Phase.FOLLOW and k.seat == k.turn):
        raise KortspillError("The view's 'drawn' must have cards in the viewer's own phase 'follow', and only then.")
    if (k.drawn > k.hand - k.known_cards[k.seat]).any():
        raise KortspillError("The view's 'drawn' must be in its 'hand', and not among its 'known_cards'.")
