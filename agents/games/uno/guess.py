"""The search's guess at the others' hands, in a game with Uno's deck."""

import numpy as np

from kortspill.agents.games.shedding.guess import guess_hand
from kortspill.envs.games.uno.cards import CARDS
from kortspill.envs.games.uno.state import ColourState
from kortspill.envs.rulekit import rule

COLOURS = np.array(CARDS.groups)


@rule
def guess(s: ColourState, seat: int) -> None:
    for holder in range(s.players):
        if holder != seat:
            guess_hand(s, holder, s.seen[seat, holder], COLOURS)
