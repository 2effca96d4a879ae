"""Kuhn poker, as a game for kortspill in a package of its own."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

import numpy as np

from kortspill import KortspillError
from kortspill.authoring import (
    HAND,
    Block,
    EventKind,
    Events,
    Floats,
    Form,
    Game,
    Ints,
    Knowledge,
    Mask,
    Move,
    Moves,
    Name,
    Shown,
    State,
    Stored,
    Table,
    Vocabulary,
    begin_deal,
    below,
    emit,
    fill,
    finish,
    rule,
    shuffle,
    uniform,
)

GUIDE = """
## Rules
Two players put in a chip each, and get one card of J, Q and K. In turn they pass or bet one more. A pass after a
bet gives up the pot. After two passes or two bets, the higher card takes it.

## Rulings
A deal has three turns at most, so `max_turns` changes nothing. There are no table manners, so `slip` changes nothing
and `reaction` changes nothing.

## Moves
`pass` and `bet`.

## Payoff
Half of the chips won or lost.
"""

PASS, BET = range(2)
JACK, QUEEN, KING = range(3)
START, PASSED, RAISED, PASSED_AND_RAISED = range(4)

EVENTS = Events()
DEALT = EVENTS.add(EventKind("deal", "", target=HAND, private=True))
PASSES = EVENTS.add(EventKind("pass", "{seat} pass(es)."))
BETS_A_CHIP = EVENTS.add(EventKind("bet", "{seat} bet(s)."))
SHOWS = EVENTS.add(EventKind("show", "{seat} show(s) {cards}.", reveals=True))
WINS = EVENTS.add(EventKind("win", "{seat} win(s) {count} chip[s]."))


class KuhnTable(Table):
    """What both players see."""

    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {
        "cards": Vocabulary("JQK"),
        "bets": Vocabulary(("none", "pass", "bet", "pass bet")),
    }
    bets: Annotated[int, Shown(Name(), "The moves so far.", of="bets", default="none")]


class KuhnState(KuhnTable, State):
    cards: Annotated[Ints, Stored((3,))]  # seat 0's, seat 1's and the one that is left
    chips: Annotated[Ints, Stored((2,))]


class KuhnKnowledge(KuhnTable, Knowledge):
    """A seat's `hand` is all that it knows beside the table."""


@rule
def deal(s: KuhnState) -> None:
    begin_deal(s)
    for card in range(3):
        s.cards[card] = card
    shuffle(s.rng, s.cards, 3)
    for seat in range(2):
        s.hand_sizes[seat] = 1
        emit(s, DEALT, seat, card=s.cards[seat])
    s.bets = START
    s.turn = s.actor = 1 - s.dealer


@rule
def legal(s: KuhnState, mask: Mask) -> None:
    mask[PASS] = mask[BET] = 1


@rule
def apply(s: KuhnState, move: int) -> None:
    s.turns += 1
    emit(s, BETS_A_CHIP if move == BET else PASSES, s.turn)
    if s.bets == START or (s.bets == PASSED and move == BET):
        s.bets = PASSED_AND_RAISED if s.bets == PASSED else RAISED if move == BET else PASSED
        s.turn = s.actor = 1 - s.turn
        return
    gives_up = s.bets != PASSED and move == PASS
    winner = 1 - s.turn if gives_up else int(s.cards[1] > s.cards[0])
    s.chips[winner] = 2 if move == BET else 1
    s.chips[1 - winner] = -s.chips[winner]
    if not gives_up:
        for seat in range(2):
            emit(s, SHOWS, seat, card=s.cards[seat])
    emit(s, WINS, winner, count=s.chips[winner])
    finish(s, s.chips, 1)


@rule
def pay(s: KuhnState, payoffs: Floats) -> None:
    for seat in range(2):
        payoffs[seat] = s.chips[seat] / 2


@rule
def know(s: KuhnState, seat: int, k: KuhnKnowledge) -> None:
    fill(k.hand, 0)
    k.hand[s.cards[seat]] = 1


@rule
def redeal(s: KuhnState, seat: int) -> None:
    s.cards[1 - seat] = (s.cards[seat] + 1 + below(s.rng, 2)) % 3
    s.cards[2] = 3 - s.cards[0] - s.cards[1]


def restore(k: KuhnKnowledge, s: KuhnState) -> None:
    if k.hand.sum() != 1:
        raise KortspillError("The view's 'hand' must be one card.")
    s.cards[k.seat] = k.hand.argmax()
    redeal(s, k.seat)


def count_cards(s: KuhnState) -> Ints:
    return np.bincount(s.cards)


# The chance to bet, by the moves so far and the card, in one of the equilibria.
BETS = np.array([[0, 0, 0], [1 / 3, 0, 1], [0, 1 / 3, 1], [0, 1 / 3, 1]])


@rule
def optimal(k: KuhnKnowledge, mask: Mask, rng: Ints) -> int:
    card = QUEEN * k.hand[QUEEN] + KING * k.hand[KING]
    return BET if uniform(rng) < BETS[k.bets, card] else PASS


GAME = Game(
    name="kuhn",
    title="Kuhn poker",
    version=1,
    guide=GUIDE,
    players=range(2, 3),
    default_players=2,
    state=KuhnState,
    knowledge=KuhnKnowledge,
    moves=Moves([Move("pass", "pass"), Move("bet", "bet")]),
    events=EVENTS,
    blocks=(Block("hand.v1", "hand", Form.SCALED), Block("bets.v1", "bets", Form.ONE_HOT)),
    deal=deal,
    legal=legal,
    apply=apply,
    pay=pay,
    know=know,
    redeal=redeal,
    restore=restore,
    count_cards=count_cards,
)

BOTS = {"expert": optimal}
