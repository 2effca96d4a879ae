"""Two games with a known optimum.

In Guess, each seat holds one of four cards and guesses it, and a right guess beats a wrong one. A learner that is
credited with the other seat's payoff learns to guess wrong. Signs is rock, paper, scissors.
"""

from dataclasses import replace
from typing import ClassVar

from kortspill.envs.jit.compiler import rule
from kortspill.envs.rulekit.flow import begin_deal, fill, finish
from kortspill.envs.rulekit.rng import below
from kortspill.envs.spec.features import Block, Form
from kortspill.envs.spec.fields import NONE, Vocabulary
from kortspill.envs.spec.game import Game
from kortspill.envs.spec.table import Knowledge, State

CARDS = Vocabulary("abcd", range(4))


class ToyState(State):
    card: int
    first_sign: int


class ToyKnowledge(Knowledge):
    vocabularies: ClassVar = {"cards": CARDS}


@rule
def deal(s):
    begin_deal(s)
    s.turn = s.actor = s.dealer
    s.card = below(s.rng, 4)


@rule
def legal(s, mask):
    fill(mask, 1)


@rule
def apply(s, move):
    s.hand_sizes[s.turn] = move == s.card
    s.turns += 1
    s.turn = s.actor = 1 - s.turn
    s.card = below(s.rng, 4)
    if s.turns == 2:
        finish(s, s.hand_sizes, 1)


@rule
def show_sign(s, move):
    if s.turns == 0:
        s.first_sign = move
    else:
        s.hand_sizes[s.turn] = (move - s.first_sign) % 3 == 1
        s.hand_sizes[1 - s.turn] = (move - s.first_sign) % 3 == 2
        finish(s, s.hand_sizes, 1)
    s.turns += 1
    s.turn = s.actor = 1 - s.turn


@rule
def know(s, seat, k):
    fill(k.hand, 0)
    k.hand[s.card] = seat == s.turn


GUESS = Game(
    name="guess",
    title="Guess",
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
SIGNS = replace(GUESS, name="signs", title="Signs", moves=Vocabulary(["rock", "paper", "scissors"]), apply=show_sign)
