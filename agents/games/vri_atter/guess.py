"""The search's guess at the others' hands."""

import numpy as np

from kortspill.agents.games.shedding.guess import guess_hand
from kortspill.envs.games.vri_atter.cards import CARDS
from kortspill.envs.games.vri_atter.hidden import NO_KNOWN_CARDS
from kortspill.envs.games.vri_atter.state import VriAtterState
from kortspill.envs.rulekit import rule

SUITS = np.array(CARDS.groups)


@rule
def guess(s: VriAtterState, seat: int) -> None:
    for holder in range(s.players):
        if holder != seat:
            guess_hand(s, holder, NO_KNOWN_CARDS[holder], SUITS)
