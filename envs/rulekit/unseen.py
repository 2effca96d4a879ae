"""Help for a game's `redeal` and `restore`: the cards that a seat cannot see."""

import numpy as np
from numpy.typing import NDArray

from kortspill.common.errors import KortspillError
from kortspill.envs.jit.compiler import rule
from kortspill.envs.rulekit.rng import shuffle
from kortspill.envs.spec import Ints, Knowledge, Vocabulary
from kortspill.envs.spec.records import shown_fields


class SurplusError(KortspillError):
    """A view has more copies of a card than the pack."""

    def __init__(self, card: str, seen: int, copies: int) -> None:
        super().__init__(f"The view holds {seen} of {card!r}, but the pack has {copies}.")
        self.card = card


@rule
def sort_and_shuffle(rng: Ints, cards: Ints, count: int) -> None:
    """Sorted first, so that the result does not depend on where the cards lay."""
    for index in range(1, count):
        while index > 0 and cards[index - 1] > cards[index]:
            cards[index - 1], cards[index] = cards[index], cards[index - 1]
            index -= 1
    shuffle(rng, cards, count)


def remembers(k: Knowledge, record: type[Knowledge], memory: str) -> bool:
    """Whether the view gave this memory field. `record` is the game's class of knowledge."""
    return not k.forgotten & shown_fields(record)[memory].memory_bit


def unseen_cards(cards: Vocabulary, seen: Ints, pack: Ints) -> Ints:
    """The rest of the pack, in order, given how many of each card a view holds."""
    for card in np.flatnonzero(seen > pack):
        raise SurplusError(cards.names[card], seen[card], pack[card])
    return np.repeat(np.arange(len(pack)), pack - seen)


def missing_cards(k: Knowledge, held: Ints, known: Ints) -> Ints:
    """How many unseen cards each seat holds, besides those `held` in the view. `known` are those that all saw."""
    missing: Ints = k.hand_sizes - held.sum(axis=1)
    if missing.min() < 0 or (known[k.seat] > k.hand).any():
        raise KortspillError("The view's 'known_cards' do not fit its 'hand' and 'hand_sizes'.")
    return missing


def fills_stock(k: Knowledge, record: type[Knowledge], stock_size: int, spare: int) -> bool:
    """Whether the unseen cards that are in no hand can be the stock, with any discards that the view forgot."""
    if not remembers(k, record, "stock_size"):
        return spare >= 0
    return stock_size == spare if remembers(k, record, "discards") else stock_size <= spare


def check_hand(k: Knowledge) -> None:
    """Refuse a view whose `hand` is not as large as `hand_sizes` says."""
    if k.hand.sum() != k.hand_sizes[k.seat]:
        raise KortspillError(
            f"The view's 'hand' has {k.hand.sum()} cards, but 'hand_sizes' gives seat {k.seat} {k.hand_sizes[k.seat]}."
        )


def check_in_turn(k: Knowledge) -> None:
    """Refuse a view whose seat is to move in another's turn. For a game with no moves out of turn."""
    if k.to_move and k.seat != k.turn:
        raise KortspillError("The view's 'to_move' is true, but it is another seat's 'turn'.")


def check_gone_out(gone_out: Ints, has_no_cards: NDArray[np.bool_]) -> None:
    """Refuse a view unless `gone_out` numbers the seats with no cards from 1, and has 0 for the others."""
    if sorted(gone_out[has_no_cards]) != list(range(1, has_no_cards.sum() + 1)) or gone_out[~has_no_cards].any():
        raise KortspillError("The view's 'gone_out' must number the seats with no cards from 1, and no others.")
