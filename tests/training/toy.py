"""A game with a known optimum. Each seat holds one of four cards and guesses it, and a right guess beats a wrong one.

A learner that is credited with the other seat's payoff learns to guess wrong.
"""

from typing import ClassVar

from kortspill.envs.compiler import rule
from kortspill.envs.dice import below
from kortspill.envs.features import Block, Form
from kortspill.envs.fields import NONE, Vocabulary
from kortspill.envs.flow import begin_deal, fill, finish
from kortspill.envs.game import Game
from kortspill.envs.table import Knowledge, State

CARDS = Vocabulary("abcd", range(4))


class ToyState(State):
    card: int


class ToyKnowledge(Knowledge):
    vocabularies: ClassVar = {"cards": CARDS}


@rule
def deal(s):
    begin_deal(s)
    s.turn = s.actor = s.dealer
    s.card = below(s.dice, 4)


@rule
def legal(s, mask):
    fill(mask, 1)


@rule
def apply(s, move):
    s.hand_sizes[s.turn] = move == s.card
    s.turns += 1
    s.turn = s.actor = 1 - s.turn
    s.card = below(s.dice, 4)
    if s.turns == 2:
        finish(s, s.hand_sizes, 1)


@rule
def know(s, seat, k):
    fill(k.hand, 0)
    k.hand[s.card] = seat == s.turn


TOY = Game(
    name="toy",
    title="Toy",
    version=1,
    guide="",
    players=range(2, 3),
    default_players=2,
    state=ToyState,
    knowledge=ToyKnowledge,
    moves=Vocabulary([*"abcd", "none"], [*range(4), NONE]),
    blocks=(Block("hand.v1", "hand", Form.SCALED),),
    deal=deal,
    legal=legal,
    apply=apply,
    know=know,
    redeal=None,
    restore=None,
    count_cards=None,
)
