"""What the bots do when a deal drags on.

Seats that collect the same cards can block each other for ever. People then change their plans, and the bots take turns
to do so.
"""

from kortspill.envs.games.gris.state import Goal, GrisKnowledge
from kortspill.envs.rulekit import rule, seat_after

# In turns. An ordinary deal takes fewer than ten.
PATIENCE = 45
# One card held back blocks a whole rank, and no card is replaced, so four of a kind stalls far more easily.
PATIENCE_WITH_RANKS = 20
# Each seat has a spell of so many turns, and gives way in the first few.
SPELL, GIVING = 8, 3


@rule
def drags_on(k: GrisKnowledge) -> bool:
    """Whether it is time to stop holding cards back from the others."""
    return k.turns >= (PATIENCE if k.goal == Goal.SUIT else PATIENCE_WITH_RANKS)


@rule
def gives_way(k: GrisKnowledge) -> bool:
    """Whether it is this seat's turn to pass what it has been collecting."""
    late = k.turns - PATIENCE
    return late >= 0 and late % SPELL < GIVING and k.seat == seat_after(k, k.dealer, 1 + late // SPELL)
