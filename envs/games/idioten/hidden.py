"""What a seat knows in Idioten, and how the rest is shuffled or filled in. Nobody knows a face-down card."""

import numpy as np

from kortspill.envs import rulekit
from kortspill.envs.games.idioten.rules import cards_left
from kortspill.envs.games.idioten.state import ROW, IdiotenKnowledge, IdiotenState, Phase, Power
from kortspill.envs.rulekit import CARD_COUNT, PACK, copy, rank_of, rule, total
from kortspill.envs.spec import NONE, Ints, KortspillError


@rule
def know(s: IdiotenState, seat: int, k: IdiotenKnowledge) -> None:
    copy(s.hands[seat], k.hand)


@rule
def redeal(s: IdiotenState, seat: int) -> None:
    for holder in range(s.players):
        for place in range(s.face_down[holder]):
            rulekit.put_in_stock(s, s.blind_cards[holder, place], 1)
        for card in range(CARD_COUNT):
            if holder != seat and s.hands[holder, card] > s.known_cards[holder, card]:
                s.hands[holder, card] = 0
                rulekit.put_in_stock(s, card, 1)
    made_up = total(s.made_up)
    for card in range(CARD_COUNT):
        if s.made_up[card]:
            s.burnt[card] = s.made_up[card] = 0
            rulekit.put_in_stock(s, card, 1)
    rulekit.sort_and_shuffle(s.rng, s.stock, s.stock_size)
    for _ in range(made_up):
        card = rulekit.pop_stock(s)
        s.burnt[card] = s.made_up[card] = 1
    deal_unseen(s)


@rule
def deal_unseen(s: IdiotenState) -> None:
    """Fill the hands and the face-down places from the stock."""
    for holder in range(s.players):
        for place in range(s.face_down[holder]):
            s.blind_cards[holder, place] = rulekit.pop_stock(s)
        for _ in range(s.hand_sizes[holder] - total(s.hands[holder])):
            s.hands[holder, rulekit.pop_stock(s)] = 1


def count_cards(s: IdiotenState) -> Ints:
    blind = [card for seat in range(s.players) for card in s.blind_cards[seat, : s.face_down[seat]]]
    lying = np.bincount(np.array([*blind, *s.stock[: s.stock_size]], int), minlength=CARD_COUNT)
    counts: Ints = s.hands.sum(axis=0) + s.face_up.sum(axis=0) + s.pile + s.burnt + lying
    return counts


def restore(k: IdiotenKnowledge, s: IdiotenState) -> None:
    rulekit.check_hand(k)
    rulekit.check_in_turn(k)
    s.hands[:] = k.known_cards
    s.hands[k.seat] = k.hand
    seen = s.hands.sum(axis=0) + k.face_up.sum(axis=0) + k.pile + k.burnt
    unseen = rulekit.unseen_cards(IdiotenKnowledge.vocabularies["cards"], seen, PACK)
    missing = rulekit.missing_cards(k, s.hands, k.known_cards)
    needed = missing.sum() + k.face_down.sum() + k.stock_size
    if needed > len(unseen) or (needed < len(unseen) and rulekit.remembers(k, IdiotenKnowledge, "burnt")):
        raise KortspillError(f"The view's cards add up to {seen.sum() + needed}, but the pack has {CARD_COUNT}.")
    _check_pile(k)
    _check_seats(k)
    s.stock[:needed], s.stock_size = unseen[:needed], int(needed)
    s.burnt[unseen[needed:]] = s.made_up[unseen[needed:]] = 1
    deal_unseen(s)


def _check_pile(k: IdiotenKnowledge) -> None:
    if k.top == NONE:
        if k.pile.any() or k.to_beat != NONE:
            raise KortspillError("The view's 'top' is null, so 'pile' must be empty and 'to_beat' null.")
    elif not k.pile[k.top] or rulekit.count_rank(k.pile, rank_of(k.top)) <= k.matching:
        raise KortspillError("The view's 'pile' must hold the 'top' card and those 'matching' it.")
    elif k.powers[rank_of(k.top)] != Power.TRANSPARENT and k.to_beat != rank_of(k.top):
        raise KortspillError("The view's 'to_beat' must be the rank of 'top', unless that is transparent.")


def _check_seats(k: IdiotenKnowledge) -> None:
    out = np.array([cards_left(k, seat) == 0 for seat in range(k.players)])
    rulekit.check_gone_out(k.gone_out[: k.players], out)
    if not k.over and (out[k.turn] or out.sum() >= k.players - 1):
        raise KortspillError("The view has too many seats with no cards for play to go on.")
    if k.face_up.sum(axis=1).max() > ROW:
        raise KortspillError(f"The view's 'face_up' has more than {ROW} cards for a seat.")
    if k.stock_size > 0 and k.hand_sizes[: k.players].min() < ROW:
        raise KortspillError(f"The view's 'hand_sizes' must be {ROW} or more while the stock lasts.")
    if k.phase == Phase.SWAP:
        held, laid = k.hand_sizes[: k.players], k.face_up[: k.players].sum(axis=1)
        chooses = np.arange(k.players) == k.turn
        if (
            k.top != NONE
            or (k.face_down[: k.players] != ROW).any()
            or (held + laid != 2 * ROW).any()
            or ((laid < ROW) != chooses).any()
        ):
            raise KortspillError(
                "In the phase 'swap' all have nine cards, and the seat in turn holds those it has yet to lay face up."
            )
