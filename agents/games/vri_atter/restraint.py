"""The moves that a player would call absurd, which trained bots never make."""

from kortspill.agents.games.vri_atter.stalls import FEW_TO_DRAW, cards_outside_hands, eights_go_round, suit_to_try
from kortspill.agents.games.vri_atter.sure_wins import goes_out, wins_by_passing
from kortspill.envs.games.vri_atter.cards import (
    ACCEPT,
    CARD_PLAYED,
    DRAW,
    EIGHT,
    PASS,
    SUIT_PLAYED,
    count_suit,
    is_eight,
)
from kortspill.envs.games.vri_atter.powers import costs_all_one, costs_two
from kortspill.envs.games.vri_atter.seats import count_in_play, next_in_play
from kortspill.envs.games.vri_atter.state import Phase, VriAtterKnowledge
from kortspill.envs.rulekit import count_rank, rank_of, rule
from kortspill.envs.spec import Mask

# With so many cards, a player who can play does.
FULL_HAND = 10
# Between two players the eights decide, and one is saved for longer.
FULL_HAND_FOR_AN_EIGHT = 15


@rule
def restrain(k: VriAtterKnowledge, mask: Mask) -> None:
    if _keep_sure_wins(k, mask):
        return
    _clear_circling(k, mask)
    has_eight = has_plain = keeps_suit = False
    for move in range(DRAW):
        if mask[move]:
            has_eight |= is_eight(CARD_PLAYED[move]) and not names_badly(k, move)
            has_plain |= not is_eight(CARD_PLAYED[move])
            keeps_suit |= not is_eight(CARD_PLAYED[move]) and SUIT_PLAYED[move] == k.suit
    if has_eight:
        # The other of two cards would leave an eight that cannot be played.
        must_go = k.hand_sizes[k.seat] == 2 and not k.rules.finish_on_eight
        for move in range(DRAW):
            if mask[move] and (names_badly(k, move) if is_eight(CARD_PLAYED[move]) else must_go):
                mask[move] = 0
    if (has_eight or has_plain) and k.phase != Phase.MORE:
        mask[ACCEPT] = 0
        if (has_eight and has_plain) or not _may_hold_back(k, has_plain):
            mask[DRAW] = mask[PASS] = 0
        elif keeps_suit:
            # A pass would leave the same suit in force as that card does.
            mask[PASS] = 0


@rule
def _keep_sure_wins(k: VriAtterKnowledge, mask: Mask) -> bool:
    """Return whether there are any."""
    can_go_out = False
    for move in range(DRAW):
        can_go_out |= bool(mask[move]) and goes_out(k, move)
    if not (can_go_out or (mask[PASS] and wins_by_passing(k))):
        return False
    for move in range(len(mask)):
        if mask[move] and not (goes_out(k, move) if can_go_out else move == PASS):
            mask[move] = 0
    return True


@rule
def _circles(k: VriAtterKnowledge, move: int) -> bool:
    """Whether this play makes the next player draw the two or the ace that it covers, to be played in the same way."""
    rank = rank_of(CARD_PLAYED[move])
    if k.phase != Phase.PLAY or rank != rank_of(k.top) or not (costs_two(k, rank) or costs_all_one(k, rank)):
        return False
    return cards_outside_hands(k) <= FEW_TO_DRAW


@rule
def _clear_circling(k: VriAtterKnowledge, mask: Mask) -> None:
    has_other = False
    for move in range(DRAW):
        has_other |= bool(mask[move]) and not is_eight(CARD_PLAYED[move]) and not _circles(k, move)
    for move in range(DRAW):
        if has_other and mask[move] and _circles(k, move):
            mask[move] = 0


@rule
def names_badly(k: VriAtterKnowledge, move: int) -> bool:
    """Whether this play of an eight prolongs a stall, or names a suit that the seat lacks while it holds another."""
    if eights_go_round(k):
        return bool(SUIT_PLAYED[move] != suit_to_try(k))
    return count_suit(k.hand, SUIT_PLAYED[move]) == 0 and count_rank(k.hand, EIGHT) < k.hand_sizes[k.seat]


@rule
def _may_hold_back(k: VriAtterKnowledge, has_plain: bool) -> bool:
    """People draw or pass to save an eight, or to look for a card that stops the next player from going out."""
    size = k.hand_sizes[k.seat]
    full = FULL_HAND_FOR_AN_EIGHT if count_in_play(k) == 2 and not has_plain else FULL_HAND
    if size >= full or size == count_rank(k.hand, EIGHT):
        return False
    return not has_plain or k.hand_sizes[next_in_play(k, k.seat)] == 1
