"""When a round is stuck."""

from kortspill.envs.games.rummy.cards import is_wild
from kortspill.envs.games.rummy.state import RummyKnowledge
from kortspill.envs.rulekit import rule

# Turns for each player, after which a round is stuck. After twice as many, it is time to let somebody else go out.
PATIENCE = 20


@rule
def is_stuck(k: RummyKnowledge) -> bool:
    return bool(k.turns >= PATIENCE * k.players)


@rule
def holds_up_the_round(k: RummyKnowledge, card: int) -> bool:
    """Whether those who are down have long waited for this card, which the viewer's contract can do without."""
    if k.turns < 2 * PATIENCE * k.players or k.down[k.seat] or k.needed[card] or is_wild(card, k.rules.wild_twos):
        return False
    return k.rules.liverpool_call == 0 if k.fits[card] else k.frees[card] != 0
