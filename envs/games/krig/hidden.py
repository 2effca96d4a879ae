"""In Krig nobody knows a card, not even of their own pile."""

import numpy as np

from kortspill.envs.games.krig.rules import take_from_aside
from kortspill.envs.games.krig.state import KrigKnowledge, KrigState
from kortspill.envs.rulekit import CARD_COUNT, check_in_turn, rule, shuffle_new_pack
from kortspill.envs.spec import Ints, KortspillError


@rule
def know(s: KrigState, seat: int, k: KrigKnowledge) -> None:
    """A seat knows only what the table does."""


@rule
def redeal(s: KrigState, seat: int) -> None:
    shuffle_new_pack(s.rng, s.aside)
    deal_piles(s)


@rule
def deal_piles(s: KrigState) -> None:
    """Make piles of the sizes that they have from the whole pack, which lies aside."""
    s.aside_size = CARD_COUNT
    for seat in range(s.players):
        size = s.hand_sizes[seat]
        s.hand_sizes[seat] = s.tops[seat] = 0
        take_from_aside(s, seat, size)


def count_cards(s: KrigState) -> Ints:
    piles = [np.roll(s.piles[seat], -s.tops[seat])[: s.hand_sizes[seat]] for seat in range(s.players)]
    return np.bincount(np.concatenate([*piles, s.aside[: s.aside_size]]), minlength=CARD_COUNT)


def restore(k: KrigKnowledge, s: KrigState) -> None:
    check_in_turn(k)
    dealt, held = CARD_COUNT - CARD_COUNT % k.players, k.hand_sizes.sum()
    if k.hand.any():
        raise KortspillError("The view's 'hand' must be empty: nobody sees their own pile in Krig.")
    if held > dealt or (held < dealt and not k.over):
        raise KortspillError(f"The view's 'hand_sizes' add up to {held} cards, but {dealt} are dealt.")
    sides = {seat % 2 if k.rules.teams else seat for seat in np.flatnonzero(k.hand_sizes)}
    if not k.over and (len(sides) < 2 or not k.hand_sizes[k.turn]):
        raise KortspillError("The view's 'hand_sizes' must give cards to the seat in turn and to an opponent.")
    s.aside[:] = np.arange(CARD_COUNT)
    deal_piles(s)
