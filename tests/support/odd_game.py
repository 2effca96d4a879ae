"""Games from outside, with what ours lack: rules that Python prepares, wide and real cells, and unusual names."""

from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from kortspill import KortspillError
from kortspill import authoring as kit
from kortspill.authoring import NONE, Floats, Ints, Number, Shown, Stored, rule

CARDS = kit.Vocabulary(["æ", "♥", '"', "\\", "🂡"])


class OddOptions(kit.Options):
    stakes: list[float] = Field([0.1, 0.7])
    """What the two guesses are worth."""

    def prepare(self, s, players):
        super().prepare(s, players)
        s.stakes[:] = self.stakes

    def check(self, players):
        super().check(players)
        if players == 4:
            raise KortspillError("Four is unlucky.")


class OddTable(kit.Table):
    vocabularies: ClassVar = {"cards": CARDS}
    rules: OddOptions


class OddState(OddTable, kit.State):
    stakes: Annotated[Floats, Stored((2,), np.float64)]
    won: Annotated[Floats, Stored((1,), np.float32)]
    history: Annotated[Ints, Stored((2, 1, 2), np.int64)]


class OddKnowledge(OddTable, kit.Knowledge):
    ahead: Annotated[int, Shown(Number(), "One more than the seat.", derived=True)]


@rule
def deal(s):
    kit.begin_deal(s)
    s.history[0, 0, 0], s.history[0, 0, 1], s.history[1, 0, 1] = -(2**63), 2**63 - 1 - kit.below(s.rng, 99), -1 << 53


@rule
def legal(s, mask):
    mask[0] = mask[1] = 1


@rule
def apply(s, move):
    s.won[0] += s.stakes[move] / 9
    s.turns += 1
    s.turn = s.actor = s.turns % s.players
    if s.turns == 7:
        kit.finish(s, s.hand_sizes, 1)


@rule
def pay(s, payoffs):
    for seat in range(s.players):
        payoffs[seat] = 0
    payoffs[0], payoffs[1] = s.won[0] * s.stakes[0] ** 9, -s.won[0] * s.stakes[0] ** 9


@rule
def know(s, seat, k):
    kit.fill(k.hand, 0)
    for cell in (s.history[0, 0, 0], s.history[0, 0, 1], s.history[1, 0, 1]):
        k.hand[cell % len(k.hand)] += 1
    k.ahead = seat + 1


@rule
def derive(k, s, numbers):
    k.ahead = k.seat + 1
    return NONE


@rule
def redeal(s, seat):
    pass


@rule
def by_seat(k, mask, rng):
    return k.ahead % 2


GAME = kit.Game(
    name="odd",
    title="Odd",
    version=1,
    guide="",
    players=range(2, 5),
    default_players=2,
    state=OddState,
    knowledge=OddKnowledge,
    moves=kit.Vocabulary(["gå", 'say "hei"']),
    blocks=(kit.Block("ahead.v1", "ahead", kit.Form.ONE_HOT, cap=4),),
    deal=deal,
    legal=legal,
    apply=apply,
    pay=pay,
    know=know,
    redeal=redeal,
    restore=lambda k, s: None,
    count_cards=lambda s: np.ones(len(CARDS)),
)
DERIVING = replace(GAME, name="deriving", derive=derive)
PRINTING = replace(GAME, name="printing", prepare=rule(lambda s: print(s.players)))
BOTS = {"expert": by_seat}
