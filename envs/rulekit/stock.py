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
    for _ in range(copies):
        s.stock[s.stock_size] = card
        s.stock_size += 1


@rule
def pop_stock(s: WithStock) -> int:
    s.stock_size -= 1
    return whole(s.stock[s.stock_size])
