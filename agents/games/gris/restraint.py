"""The passes that a trained bot may not make."""

from kortspill.agents.games.gris.greedy import plain_score
from kortspill.agents.games.gris.patience import drags_on
from kortspill.envs.games.gris.goal import count_alike
from kortspill.envs.games.gris.state import SIGN, Goal, GrisKnowledge
from kortspill.envs.rulekit import CARD_COUNT, rule, suit_of, whole
from kortspill.envs.spec import NONE, Mask

# A suit that is longer than every other by so many cards is plainly the one to collect.
CLEAR_LEAD = 2
PRIME = 1009


@rule
def _keep_collection(k: GrisKnowledge, mask: Mask) -> None:
    """Keep the ranks that the hand has most of, or a suit with a clear lead, if there is another card to pass."""
    most, best = 0, NONE
    for card in range(CARD_COUNT):
        if mask[card] and count_alike(k, k.hand, card) > most:
            most, best = count_alike(k, k.hand, card), card
    next_most = 0
    for card in range(CARD_COUNT):
        if mask[card]:
            held = count_alike(k, k.hand, card)
            if suit_of(card) != suit_of(best) if k.goal == Goal.SUIT else held < most:
                next_most = max(next_most, held)
    if next_most > 0 and (k.goal != Goal.SUIT or most - next_most >= CLEAR_LEAD):
        for card in range(CARD_COUNT):
            if mask[card] and count_alike(k, k.hand, card) == most:
                mask[card] = 0


@rule
def _leave_one_plain_pass(k: GrisKnowledge, mask: Mask) -> None:
    """One that `greedy` could make. A bot with a choice among them could still hold one card back for ever."""
    best, equals = -float(CARD_COUNT), 0
    for card in range(CARD_COUNT):
        if mask[card] and plain_score(k, card) >= best:
            equals = equals + 1 if plain_score(k, card) == best else 1
            best = plain_score(k, card)
    # A restraint has no random numbers, so the turn and the seat cast the lot.
    lot = (37 * whole(k.turns) + 101 * whole(k.seat)) % PRIME
    skipped = lot * lot % PRIME % max(equals, 1)
    for card in range(CARD_COUNT):
        if mask[card]:
            is_plain = plain_score(k, card) == best
            mask[card] = is_plain and skipped == 0
            skipped -= int(is_plain)


@rule
def restrain(k: GrisKnowledge, mask: Mask) -> None:
    if mask[SIGN]:
        for card in range(CARD_COUNT):
            mask[card] = 0
    elif drags_on(k):
        _leave_one_plain_pass(k, mask)
    else:
        _keep_collection(k, mask)
