"""The cards that a seat cannot see: shuffling them, and placing them for a view from outside."""

import numpy as np

from kortspill.envs.compiler import rule
from kortspill.envs.dice import shuffle
from kortspill.envs.errors import KortspillError
from kortspill.envs.fields import Vocabulary
from kortspill.envs.records import Ints, shown_fields
from kortspill.envs.shedding.piles import pop_stock, put_in_stock
from kortspill.envs.shedding.state import SheddingKnowledge, SheddingState


@rule
def redeal_hands(s: SheddingState, seat: int, known: Ints) -> None:
    """Shuffle the stock with the others' cards, but for `known[holder, card]`, which the seat has seen."""
    for holder in range(s.players):
        if holder != seat:
            for card in range(len(s.discards)):
                put_in_stock(s, card, s.hands[holder, card] - known[holder, card])
                s.hands[holder, card] = known[holder, card]
    # Sorted first, so that the result does not depend on where the cards lay.
    for index in range(1, s.stock_size):
        while index > 0 and s.stock[index - 1] > s.stock[index]:
            s.stock[index - 1], s.stock[index] = s.stock[index], s.stock[index - 1]
            index -= 1
    shuffle(s.dice, s.stock, s.stock_size)
    for holder in range(s.players):
        if holder != seat:
            missing = s.hand_sizes[holder]
            for count in known[holder]:
                missing -= count
            for _ in range(missing):
                s.hands[holder, pop_stock(s)] += 1


def restore_cards(
    k: SheddingKnowledge, s: SheddingState, record: type[SheddingKnowledge], pack: Ints, known: Ints
) -> None:
    """Place the cards of a view, and the rest of the pack in order wherever cards are missing."""
    s.hands[:] = known
    s.hands[k.seat] = k.hand
    seen = s.hands.sum(axis=0) + k.discards
    seen[k.top] += 1
    _refuse_surplus(record.vocabularies["cards"], seen, pack)
    missing = k.hand_sizes - s.hands.sum(axis=1)
    if missing.min() < 0:
        raise KortspillError(f"The view knows more cards of seat {missing.argmin()} than 'hand_sizes' gives it.")

    unseen = np.repeat(np.arange(len(pack)), pack - seen)
    spare = len(unseen) - int(missing.sum())
    fields = shown_fields(record)
    has_stock, has_discards = (not k.forgotten & fields[name].memory_bit for name in ("stock_size", "discards"))
    if spare < 0 or (has_stock and (k.stock_size != spare if has_discards else k.stock_size > spare)):
        counted = k.hand_sizes.sum() + k.stock_size + k.discards.sum() + 1
        raise KortspillError(
            f"The view's 'hand_sizes', 'stock_size', 'discards' and 'top' add up to {counted} cards, "
            f"but the pack has {pack.sum()}."
        )
    s.stock_size = k.stock_size if has_stock else spare
    s.stock[: s.stock_size] = unseen[: s.stock_size]
    np.add.at(s.discards, unseen[s.stock_size : spare], 1)
    np.add.at(s.hands, (np.repeat(np.arange(len(missing)), missing), unseen[spare:]), 1)


def _refuse_surplus(cards: Vocabulary, seen: Ints, pack: Ints) -> None:
    for card in np.flatnonzero(seen > pack):
        raise KortspillError(f"The view holds {seen[card]} of {cards.names[card]!r}, but the pack has {pack[card]}.")
