"""The cards that a seat cannot see: shuffling them, and placing them for a view from outside."""

import numpy as np

from kortspill.envs import rulekit
from kortspill.envs.games.shedding.state import SheddingKnowledge, SheddingState
from kortspill.envs.rulekit import rule, total
from kortspill.envs.spec import Ints, KortspillError


@rule
def redeal_hands(s: SheddingState, seat: int, known: Ints) -> None:
    """Shuffle the stock with the others' cards, but for `known[holder, card]`, which the seat has seen."""
    for holder in range(s.players):
        if holder != seat:
            for card in range(len(s.discards)):
                rulekit.put_in_stock(s, card, s.hands[holder, card] - known[holder, card])
                s.hands[holder, card] = known[holder, card]
    made_up = total(s.made_up)
    for card in range(len(s.discards)):
        rulekit.put_in_stock(s, card, s.made_up[card])
        s.discards[card] -= s.made_up[card]
        s.made_up[card] = 0
    rulekit.sort_and_shuffle(s.rng, s.stock, s.stock_size)
    for _ in range(made_up):
        card = rulekit.pop_stock(s)
        s.discards[card] += 1
        s.made_up[card] += 1
    for holder in range(s.players):
        if holder != seat:
            for _ in range(s.hand_sizes[holder] - total(known[holder])):
                s.hands[holder, rulekit.pop_stock(s)] += 1


def restore_cards(
    k: SheddingKnowledge, s: SheddingState, record: type[SheddingKnowledge], pack: Ints, known: Ints
) -> None:
    """Place the cards of a view, and the rest of the pack in order wherever cards are missing."""
    rulekit.check_hand(k)
    s.hands[: k.players] = known[: k.players]
    s.hands[k.seat] = k.hand
    seen = s.hands.sum(axis=0) + k.discards
    seen[k.top] += 1
    unseen = rulekit.unseen_cards(record.vocabularies["cards"], seen, pack)
    missing = k.hand_sizes - s.hands.sum(axis=1)
    if missing.min() < 0:
        raise KortspillError(
            f"In 'known_cards', the view knows more cards of seat {missing.argmin()} than 'hand_sizes' gives it."
        )

    spare = len(unseen) - int(missing.sum())
    if not rulekit.fills_stock(k, record, k.stock_size, spare):
        counted = k.hand_sizes.sum() + k.stock_size + k.discards.sum() + 1
        raise KortspillError(
            f"The view's 'hand_sizes', 'stock_size', 'discards' and 'top' add up to {counted} cards, "
            f"but the pack has {pack.sum()}."
        )
    s.stock_size = k.stock_size if rulekit.remembers(k, record, "stock_size") else spare
    s.stock[: s.stock_size] = unseen[: s.stock_size]
    np.add.at(s.made_up, unseen[s.stock_size : spare], 1)
    s.discards += s.made_up
    np.add.at(s.hands, (np.repeat(np.arange(len(missing)), missing), unseen[spare:]), 1)
