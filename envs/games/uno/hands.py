"""Showing, swapping, rotating and shuffling whole hands. What is known of a hand goes with it."""

from kortspill.envs.games.shedding.piles import deal_round, forget_hand
from kortspill.envs.games.uno import events
from kortspill.envs.games.uno.play import next_seat
from kortspill.envs.games.uno.state import ColourState
from kortspill.envs.rulekit import copy, emit, emit_cards, fill, put_in_stock, rule, shuffle
from kortspill.envs.spec import NONE, Ints


@rule
def show_hand(s: ColourState, holder: int, viewer: int) -> None:
    copy(s.hands[holder], s.seen[viewer, holder])


@rule
def forget_seen_cards(s: ColourState) -> None:
    for viewer in range(s.players):
        for holder in range(s.players):
            fill(s.seen[viewer, holder], 0)


@rule
def _exchange_rows(first: Ints, second: Ints) -> None:
    for index in range(len(first)):
        first[index], second[index] = second[index], first[index]


@rule
def _exchange(s: ColourState, first: int, second: int) -> None:
    for by_seat in (s.hand_sizes, s.changed_from, s.changed_to):
        by_seat[first], by_seat[second] = by_seat[second], by_seat[first]
    _exchange_rows(s.hands[first], s.hands[second])
    _exchange_rows(s.drew_on[first], s.drew_on[second])
    for viewer in range(s.players):
        _exchange_rows(s.seen[viewer, first], s.seen[viewer, second])


@rule
def _memorise_own_hands(s: ColourState) -> None:
    for seat in range(s.players):
        show_hand(s, seat, seat)


@rule
def _take_up_hands(s: ColourState) -> None:
    """`seen` is only for other seats' cards."""
    for seat in range(s.players):
        fill(s.seen[seat, seat], 0)


@rule
def swap_hands(s: ColourState, first: int, second: int) -> None:
    emit(s, events.SWAP, first, second)
    emit_cards(s, events.GIVE, first, second, s.hands[first], events.FOR_SWAP)
    emit_cards(s, events.GIVE, second, first, s.hands[second], events.FOR_SWAP)
    _memorise_own_hands(s)
    _exchange(s, first, second)
    _take_up_hands(s)


@rule
def rotate_hands(s: ColourState, player: int, steps: int) -> None:
    """Move every hand so many seats on in the direction of play."""
    emit(s, events.ROTATE, player, count=steps)
    if s.event_log and steps % s.players:
        for place in range(s.players):
            seat = next_seat(s, player, place)
            emit_cards(s, events.GIVE, seat, next_seat(s, seat, steps), s.hands[seat], events.FOR_ROTATION)
    _memorise_own_hands(s)
    for _ in range(steps):
        for place in range(1, s.players):
            _exchange(s, 0, next_seat(s, 0, place))
    _take_up_hands(s)


@rule
def shuffle_hands(s: ColourState, dealer: int) -> None:
    """Pool all hands on top of the stock, shuffle just those cards and deal them round."""
    emit(s, events.SHUFFLE_HANDS, dealer)
    stock_size = s.stock_size
    for seat in range(s.players):
        emit_cards(s, events.POOL, seat, NONE, s.hands[seat], NONE)
        for card in range(len(s.discards)):
            put_in_stock(s, card, s.hands[seat, card])
            s.hands[seat, card] = 0
        s.hand_sizes[seat] = 0
        forget_hand(s, seat)
    forget_seen_cards(s)
    shuffle(s.rng, s.stock[stock_size:], s.stock_size - stock_size)
    deal_round(s, dealer, s.stock_size - stock_size)
