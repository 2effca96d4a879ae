"""What a seat knows in Vri åtter, and how the rest is shuffled or filled in."""

import numpy as np

from kortspill.envs.compiler import rule
from kortspill.envs.errors import KortspillError
from kortspill.envs.fields import MAX_SEATS
from kortspill.envs.flow import copy
from kortspill.envs.pack import SUITS
from kortspill.envs.shedding.hidden import redeal_hands, restore_cards
from kortspill.envs.vri_atter.cards import CARD_COUNT, CARDS, PACK, RANK_COUNT, is_eight
from kortspill.envs.vri_atter.state import Phase, VriAtterKnowledge, VriAtterState

# No rule shows a hand.
NO_KNOWN_CARDS = np.zeros((MAX_SEATS, CARD_COUNT), np.int16)


@rule
def know(s: VriAtterState, seat: int, k: VriAtterKnowledge) -> None:
    copy(s.hands[seat], k.hand)


@rule
def redeal(s: VriAtterState, seat: int) -> None:
    redeal_hands(s, seat, NO_KNOWN_CARDS)


def restore(k: VriAtterKnowledge, s: VriAtterState) -> None:
    restore_cards(k, s, VriAtterKnowledge, PACK, NO_KNOWN_CARDS)
    if not is_eight(k.top) and k.suit != k.top // RANK_COUNT:
        suit = SUITS.names[k.top // RANK_COUNT]
        raise KortspillError(f"The view's 'top' is {CARDS.names[k.top]!r}, so 'suit' must be {suit!r}.")
    if k.to_move and k.seat != k.turn:
        raise KortspillError("The view's 'to_move' is true, but it is another seat's 'turn'.")
    if k.phase == Phase.MORE and not k.rules.several_at_once:
        raise KortspillError("The view's 'phase' is 'more', which needs the house rule 'several_at_once'.")
    out = k.hand_sizes[: k.players] == 0
    if not k.over and out.any() and (not k.rules.play_on or out[k.turn] or out.sum() >= k.players - 1):
        raise KortspillError("The view's 'hand_sizes' has a seat with no cards, so that play cannot go on.")
    if sorted(k.gone_out[: k.players][out]) != list(range(1, out.sum() + 1)) or k.gone_out[: k.players][~out].any():
        raise KortspillError("The view's 'gone_out' must number the seats with no cards from 1, and no others.")
