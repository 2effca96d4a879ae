"""What a seat knows in Vri åtter, and how the rest is shuffled or filled in."""

import numpy as np

from kortspill.envs.games.shedding.hidden import redeal_hands, restore_cards
from kortspill.envs.games.vri_atter.cards import CARDS, TWO, is_eight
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
    _check_turn(k)
    _check_seats(k)


def _check_turn(k: VriAtterKnowledge) -> None:
    if k.phase == Phase.MORE and not k.rules.several_at_once:
        raise KortspillError("The view's 'phase' is 'more', which needs the house rule 'several_at_once'.")
    if k.draws > k.rules.max_draws:
        raise KortspillError(f"The view's 'draws' is {k.draws}, but the house rule 'max_draws' is {k.rules.max_draws}.")
    if k.pending and not (k.rules.twos_draw_two or k.rules.stack_twos):
        raise KortspillError("The view has cards 'pending', which needs the house rule 'twos_draw_two'.")
    if k.phase == Phase.PENALTY and not (k.rules.stack_twos and k.pending and k.top % RANK_COUNT == TWO):
        raise KortspillError(
            "The view's 'phase' is 'penalty', which needs the house rule 'stack_twos', a two on 'top' and cards "
            "'pending'."
        )
    if k.phase == Phase.PLAY and k.pending and k.rules.stack_twos:
        raise KortspillError("The view has cards 'pending' from stacked twos, so its 'phase' must be 'penalty'.")
    if k.skips and not (k.skip_rank and k.phase == Phase.MORE):
        raise KortspillError("The view has 'skips', which needs the house rule 'skip_rank' and the 'phase' 'more'.")
    if k.direction < 0 and not k.reverse_rank:
        raise KortspillError("The view's 'direction' is -1, which needs the house rule 'reverse_rank'.")


def _check_seats(k: VriAtterKnowledge) -> None:
    eliminated, empty = k.eliminated[: k.players] > 0, k.hand_sizes[: k.players] == 0
    if eliminated.any() and not k.rules.eliminate_at:
        raise KortspillError("The view has a seat that is 'eliminated', which needs the house rule 'eliminate_at'.")
    if not k.over and (eliminated & ~empty).any():
        raise KortspillError("The view has a seat that is 'eliminated', but 'hand_sizes' gives it cards.")
    out = empty & ~eliminated
    if not k.over and ((out.any() and not k.rules.play_on) or empty[k.turn] or (~empty).sum() < 2):
        raise KortspillError("The view's 'hand_sizes' has a seat with no cards, so that play cannot go on.")
    check_gone_out(k.gone_out[: k.players], out)
