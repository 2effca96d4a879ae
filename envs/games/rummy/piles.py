"""Moving cards between the stock, the pile and the hands."""

from kortspill.envs.games.rummy import events
from kortspill.envs.games.rummy.state import RummyState
from kortspill.envs.rulekit import emit, pop_stock, put_in_stock, rule, shuffle, whole


@rule
def drawable(s: RummyState, bought: int) -> int:
    """The cards in the stock and its refill, once so many are gone from the pile."""
    return whole(s.stock_size + max(0, s.pile_size - bought - 1))


@rule
def put_on_pile(s: RummyState, card: int) -> None:
    s.pile_cards[s.pile_size] = card
    s.pile_size += 1


@rule
def draw(s: RummyState, seat: int, count: int, event: int, cause: int) -> None:
    for _ in range(min(count, drawable(s, 0))):
        if s.stock_size == 0:
            for index in range(s.pile_size - 1):
                put_in_stock(s, whole(s.pile_cards[index]), 1)
            s.pile_cards[0] = s.pile_cards[s.pile_size - 1]
            s.pile_size, s.made_up = 1, 0
            shuffle(s.rng, s.stock, s.stock_size)
            emit(s, events.RESHUFFLED, count=s.stock_size, cause=events.BY_EMPTY_STOCK)
        card = pop_stock(s)
        s.hands[seat, card] += 1
        s.hand_sizes[seat] += 1
        emit(s, event, seat, card=card, cause=cause)


@rule
def take(s: RummyState, seat: int, count: int, event: int, cause: int) -> None:
    for _ in range(count):
        s.pile_size -= 1
        pick_up(s, seat, whole(s.pile_cards[s.pile_size]))
        emit(s, event, seat, card=s.pile_cards[s.pile_size], cause=cause)
    s.made_up = min(s.made_up, s.pile_size)


@rule
def pick_up(s: RummyState, seat: int, card: int) -> None:
    """In sight of all."""
    s.hands[seat, card] += 1
    s.known_cards[seat, card] += 1
    s.hand_sizes[seat] += 1


@rule
def part_with(s: RummyState, card: int) -> None:
    """The seat in turn does, in sight of all."""
    s.hands[s.turn, card] -= 1
    s.known_cards[s.turn, card] = max(0, s.known_cards[s.turn, card] - 1)
    s.hand_sizes[s.turn] -= 1
