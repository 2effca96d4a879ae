"""Auction: all bid a card at once for a prize."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

import kortspill.authoring as ks
from kortspill.authoring import CARD_COUNT, NONE, Block, EventKind, Form, Ints, Shown, emit, rank_of, rule, suit_of

CARDS = ks.Vocabulary(ks.CARD_NAMES, groups=map(suit_of, range(CARD_COUNT)))
MOVES = ks.Moves(
    ks.Move(f"bid {card}", "bid", card=card, group=suit, needs=(card,))
    for card, suit in zip(CARDS.names, CARDS.groups, strict=True)
)
MOST_PLAYERS = 4
STOCK, SHOWN = -1, -2  # where a card lies that no seat holds


class AuctionOptions(ks.Options):
    hand_size: int = Field(5, ge=1, le=13)
    """Cards dealt to each player, and so the number of prizes."""


class AuctionTable(ks.Table):
    vocabularies: ClassVar[Mapping[str, ks.Vocabulary]] = {"cards": CARDS}

    rules: AuctionOptions
    prize: Annotated[int, Shown(ks.Name(), "The card to bid for.", of="cards")]
    shown: Annotated[Ints, Shown(ks.Cards(), "All prizes and bids so far.", of="cards")]
    scores: Annotated[Ints, Shown(ks.Number(), "Points won.", by_seat=True, default=0)]


class AuctionState(AuctionTable, ks.State):
    owners: Annotated[Ints, ks.Stored(("cards",))]  # a seat, STOCK or SHOWN
    bids: Annotated[Ints, ks.Stored((MOST_PLAYERS,))]


class AuctionKnowledge(AuctionTable, ks.Knowledge):
    bid: Annotated[int, Shown(ks.Name(nullable=True), "The viewer's bid in this turn.", of="cards", default=None)]


EVENTS = ks.Events()
EVENTS.place("shown", lambda view: len(view["shown"]))
EVENTS.place("scores")
DEAL = EVENTS.add(EventKind("deal", "", target=ks.HAND, private=True))
TURN_UP = EVENTS.add(EventKind("turn-up", "The prize is {cards}.", target="shown"))
BID = EVENTS.add(EventKind("bid", "{seat} bid(s) {cards}.", source=ks.HAND, target="shown", reveals=True))
SCORE = EVENTS.add(EventKind("score", "{seat} win(s) {count} point[s].", target="scores"))


REFUSALS = ("{players} hands of {hand_size} and their prizes take {0} cards, but the pack has 52.",)


@rule
def check(s: AuctionState, numbers: Ints) -> int:
    numbers[0] = (s.players + 1) * s.rules.hand_size
    return 0 if numbers[0] > CARD_COUNT else NONE


@rule
def draw(s: AuctionState, owner: int) -> int:
    card = ks.below(s.rng, CARD_COUNT)
    while s.owners[card] != STOCK:
        card = ks.below(s.rng, CARD_COUNT)
    s.owners[card] = owner
    return card


@rule
def turn_up(s: AuctionState) -> None:
    s.prize = draw(s, SHOWN)
    s.shown[s.prize] = 1
    emit(s, TURN_UP, card=s.prize)


@rule
def deal(s: AuctionState) -> None:
    ks.begin_deal(s)
    ks.fill(s.owners, STOCK)
    for seat in range(s.players):
        s.hand_sizes[seat] = s.rules.hand_size
        for _ in range(s.rules.hand_size):
            emit(s, DEAL, seat, card=draw(s, seat))
    turn_up(s)


@rule
def legal(s: AuctionState, mask: ks.Mask) -> None:
    for card in range(CARD_COUNT):
        mask[card] = s.owners[card] == s.actor


@rule
def apply(s: AuctionState, move: int) -> None:
    s.bids[s.actor] = move
    s.turn = s.actor = ks.seat_after(s, s.actor, 1)
    if s.turn == 0:
        show_bids(s)
        s.turns += 1
        if s.hand_sizes[0] == 0:
            ks.finish(s, s.scores, 1)
        else:
            turn_up(s)


@rule
def show_bids(s: AuctionState) -> None:
    winner = NONE
    for seat in range(s.players):
        card = s.bids[seat]
        s.owners[card], s.shown[card] = SHOWN, 1
        s.hand_sizes[seat] -= 1
        emit(s, BID, seat, card=card)
        if suit_of(card) == suit_of(s.prize) and (winner == NONE or card > s.bids[winner]):
            winner = seat
    if winner != NONE:
        s.scores[winner] += rank_of(s.prize) + 2
        emit(s, SCORE, winner, count=rank_of(s.prize) + 2)


@rule
def know(s: AuctionState, seat: int, k: AuctionKnowledge) -> None:
    for card in range(CARD_COUNT):
        k.hand[card] = s.owners[card] == seat
    k.bid = s.bids[seat] if seat < s.turn else NONE


@rule
def redeal(s: AuctionState, seat: int) -> None:
    for card in range(CARD_COUNT):
        if s.owners[card] not in (seat, SHOWN):
            s.owners[card] = STOCK
    for other in range(s.players):
        for _ in range(0 if other == seat else s.hand_sizes[other]):
            s.bids[other] = draw(s, other)


def restore(k: AuctionKnowledge, s: AuctionState) -> None:
    unseen, held = ks.unseen_cards(CARDS, k.hand + k.shown, ks.PACK), k.hand.sum()
    if (k.hand_sizes[: k.players] != held).any() or len(unseen) < k.players * held - 1 or not (held or k.over):
        raise ks.KortspillError("The view's 'hand', 'hand_sizes' and 'shown' do not fit together.")
    if k.seat < k.turn and (k.bid == NONE or not k.hand[k.bid]):
        raise ks.KortspillError("The view's 'bid' must be a card in 'hand'.")
    s.owners[:] = np.select([k.hand > 0, k.shown > 0], [k.seat, SHOWN], STOCK)
    s.bids[k.seat] = k.bid
    redeal(s, k.seat)


def count_cards(s: AuctionState) -> Ints:
    return s.shown + (s.owners != SHOWN)


GUIDE = """
## Rules
A prize is turned up, and all bid one card at once. The highest card of the prize's suit wins the prize's rank in
points, from 2 to 14. When the hands are empty, the most points win.

## Rulings
A game is short and has no table manners, so `max_turns` changes nothing, `slip` changes nothing and
`reaction` changes nothing.

## Moves
`bid 7H`, and so on for each card.

## Payoff
The winners share +1, and the others -1.
"""

GAME = ks.Game(
    name="auction",
    title="Auction",
    version=1,
    guide=GUIDE,
    players=range(2, MOST_PLAYERS + 1),
    default_players=3,
    simultaneous=True,
    state=AuctionState,
    knowledge=AuctionKnowledge,
    moves=MOVES,
    events=EVENTS,
    blocks=(
        Block("hand.v1", "hand", Form.SCALED),
        Block("prize.v1", "prize", Form.ONE_HOT),
        Block("shown.v1", "shown", Form.SCALED),
        Block("scores.v1", "scores", Form.SCALED, cap=40, seats=(0, 1, 2, 3)),
    ),
    refusals=REFUSALS,
    check=check,
    deal=deal,
    legal=legal,
    apply=apply,
    know=know,
    redeal=redeal,
    restore=restore,
    count_cards=count_cards,
)


@rule
def follow_suit(k: AuctionKnowledge, move: int) -> float:
    """The highest card of the prize's suit, or else the lowest card."""
    return 1.0 + rank_of(move) if suit_of(move) == suit_of(k.prize) else -1.0 * rank_of(move)


BOTS = {"greedy": ks.best_scoring(follow_suit)}
