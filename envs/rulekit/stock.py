"""A stock whose next card is the last of `stock_size`."""

from typing import Protocol

from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.spec.records import Ints


class WithStock(Protocol):
    stock: Ints
    stock_size: int


@rule
def put_in_stock(s: WithStock, card: int, copies: int) -> None:
    """Put copies of a card on top of `s.stock`, and count them in `s.stock_size`."""
    for _ in range(copies):
        s.stock[s.stock_size] = card
        s.stock_size += 1


@rule
def pop_stock(s: WithStock) -> int:
    """Take the top card of `s.stock`, which must not be empty."""
    s.stock_size -= 1
    return whole(s.stock[s.stock_size])
