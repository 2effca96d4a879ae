"""A game from outside for the hosts' tests. All choose at once, and it has no events, no wording and no bots."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

import numpy as np

from kortspill import authoring as a

GUIDE = """
## Rules
Each player bids one card at once, and the highest bid scores. <img src=x> is only text.
## Rulings
A tie scores nothing.
## Moves
`bid` and a card.
## Payoff
The most points win.
"""
CARDS = a.Vocabulary(("copper", "<i>silver", "gold"))


class BidTable(a.Table):
    vocabularies: ClassVar[Mapping[str, a.Vocabulary]] = {"cards": CARDS}
    points: Annotated[a.Ints, a.Shown(a.Number(), "Bids won.", by_seat=True, default=0)]
    leader: Annotated[int, a.Shown(a.Seat(), "Who last scored.", default=0)]
    best_bid: Annotated[int, a.Shown(a.Name(nullable=True), "In the last turn.", of="cards", default=None)]


class BidState(BidTable, a.State):
    hands: Annotated[a.Ints, a.Stored((2, "cards"))]
    bids: Annotated[a.Ints, a.Stored((2,))]


class BidKnowledge(BidTable, a.Knowledge):
    pass


@a.rule
def deal(s):
    a.begin_deal(s)
    for seat in range(2):
        a.fill(s.hands[seat], 1)
        s.hand_sizes[seat] = 3
    s.best_bid = a.NONE


@a.rule
def legal(s, mask):
    a.copy(s.hands[s.actor], mask)


@a.rule
def apply(s, move):
    s.bids[s.actor] = move
    s.turn = s.actor = 1 - s.actor
    if s.actor == 0:
        for seat in range(2):
            s.hands[seat, s.bids[seat]] = 0
            s.hand_sizes[seat] -= 1
            if s.bids[seat] > s.bids[1 - seat]:
                s.points[seat] += 1
                s.leader = seat
        s.best_bid = max(s.bids[0], s.bids[1])
        s.turns += 1
        if s.turns == 3:
            a.finish(s, s.points, 1)


@a.rule
def know(s, seat, k):
    a.copy(s.hands[seat], k.hand)


@a.rule
def redeal(s, seat):
    pass


def restore(k, s):
    s.hands[:] = k.hand


GAME = a.Game(
    name="bidding",
    title="Bidding",
    version=1,
    guide=GUIDE,
    players=range(2, 3),
    default_players=2,
    simultaneous=True,
    state=BidState,
    knowledge=BidKnowledge,
    moves=a.Vocabulary(f"bid {card}" for card in CARDS.names),
    blocks=(a.Block("hand.v1", "hand", a.Form.SCALED),),
    deal=deal,
    legal=legal,
    apply=apply,
    know=know,
    redeal=redeal,
    restore=restore,
    count_cards=lambda s: np.full(3, 2),
)
