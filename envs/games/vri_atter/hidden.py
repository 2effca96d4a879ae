"""What a seat knows in Vri åtter, and how the rest is shuffled or filled in."""

import numpy as np

from kortspill.envs.games.shedding.hidden import redeal_hands, restore_cards
from kortspill.envs.games.vri_atter.cards import CARDS, is_eight
from kortspill.envs.games.vri_atter.state import Phase, VriAtterKnowledge, VriAtterState
from kortspill.envs.rulekit import CARD_COUNT, PACK, RANK_COUNT, SUITS, check_gone_out, check_in_turn, copy, rule
from kortspill.envs.spec import MAX_SEATS, KortspillError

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
    check_in_turn(k)
    if k.phase == Phase.MORE and not k.rules.several_at_once:
        raise KortspillError("The view's 'phase' is 'more', which needs the house rule 'several_at_once'.")
    if k.draws > k.rules.max_draws:
        raise KortspillError(f"The view's 'draws' is {k.draws}, but the house rule 'max_draws' is {k.rules.max_draws}.")
    if k.pending and not k.rules.twos_draw_two:
        raise KortspillError("The view has cards 'pending', which needs the house rule 'twos_draw_two'.")
    out = k.hand_sizes[: k.players] == 0
    if not k.over and out.any() and (not k.rules.play_on or out[k.turn] or out.sum() >= k.players - 1):
        raise KortspillError("The view's 'hand_sizes' has a seat with no cards, so that play cannot go on.")
    check_gone_out(k.gone_out[: k.players], out)
