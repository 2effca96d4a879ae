"""When a round is stuck."""

from kortspill.envs.games.rummy.cards import KINDS_OF_CARD, is_wild
from kortspill.envs.games.rummy.state import RummyKnowledge
from kortspill.envs.rulekit import rule, whole
from kortspill.envs.spec import NONE

# Turns for each player, after which a round is stuck. After twice as many, it is time to let somebody else go out.
PATIENCE = 20
# After three times as many, the players give up their plans one by one. Each has so many turns, and spends a few on it.
TURNS_PER_PLAN, TURNS_TO_GIVE_UP = 20, 8
STRIDE = 17  # through the kinds of card


@rule
def is_stuck(k: RummyKnowledge) -> bool:
    return bool(k.turns >= PATIENCE * k.players)


@rule
def holds_up_the_round(k: RummyKnowledge, card: int) -> bool:
    """Whether those who are down have long waited for this card, which the viewer's contract can do without."""
    if k.turns < 2 * PATIENCE * k.players or k.down[k.seat] or k.needed[card] or is_wild(card, k.rules.wild_twos):
        return False
    return k.rules.liverpool_call == 0 if k.fits[card] else k.frees[card] != 0


@rule
def card_to_let_go(k: RummyKnowledge) -> int:
    """A natural card, or NONE. In a round that goes on and on, each hand may be keeping what another waits for."""
    late = k.turns // k.players - 3 * PATIENCE
    gives_up = late // TURNS_PER_PLAN % k.players == k.seat and late % TURNS_PER_PLAN < TURNS_TO_GIVE_UP
    if late >= 0 and (k.down[k.seat] or gives_up):
        for steps in range(KINDS_OF_CARD):
            card = whole((late * STRIDE + steps) % KINDS_OF_CARD)
            if k.hand[card] and not is_wild(card, k.rules.wild_twos):
                return card
    return NONE
