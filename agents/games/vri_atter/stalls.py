"""When the stock is spent, the card that a play covers is soon drawn again, and a deal can go round for ever."""

from kortspill.envs.games.vri_atter.cards import is_eight
from kortspill.envs.games.vri_atter.state import VriAtterKnowledge
from kortspill.envs.rulekit import CARD_COUNT, SUIT_COUNT, rule, total, whole

# With no more cards than this outside the hands, the next draws take the card that was just covered.
FEW_TO_DRAW = 5
PATIENCE = 100  # turns
TURNS_PER_SUIT = 7  # which no number of players divides


@rule
def cards_outside_hands(k: VriAtterKnowledge) -> int:
    return whole(CARD_COUNT - total(k.hand_sizes))


@rule
def eights_go_round(k: VriAtterKnowledge) -> bool:
    """Each player may be drawing an eight, and naming a suit that makes the next one draw another."""
    return bool(k.turns >= PATIENCE and is_eight(k.top) and cards_outside_hands(k) <= FEW_TO_DRAW)


@rule
def suit_to_try(k: VriAtterKnowledge) -> int:
    """Each suit in turn, so that the next player soon has the one that is named."""
    return whole(k.turns // TURNS_PER_SUIT % SUIT_COUNT)
