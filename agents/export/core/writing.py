"""Writing the answer. What does not fit is counted and dropped, and the host then asks again with more room."""

import math

from kortspill.agents.export.core.memory import Memory
from kortspill.envs.jit.addresses import Bytes
from kortspill.envs.jit.compiler import rule, spliced
from kortspill.envs.jit.primitives import whole

QUOTE, BACKSLASH, COMMA, COLON, MINUS, POINT, ZERO, SPACE = b'"\\,:-.0 '
OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT = b"[]{}"

# Enough that a real number is read back exactly.
DIGITS = 18
HALF = 56  # bits in each half of a fraction


@rule
def write_byte(c: Memory, byte: int) -> None:
    if c.call.written < len(c.out):
        c.out[c.call.written] = byte
    c.call.written += 1
    c.call.last = byte


@rule
def write(c: Memory, source: Bytes) -> None:
    for byte in source:
        write_byte(c, whole(byte))


@rule
def separate(c: Memory) -> None:
    """Before an item or a key."""
    if c.call.last != OPEN_LIST and c.call.last != OPEN_OBJECT:
        write_byte(c, COMMA)


@spliced
def text_of(c: Memory, name: int) -> Bytes:
    return c.texts[c.starts[name] : c.starts[name + 1]]


@rule
def count_of(c: Memory, names: int) -> int:
    return whole(c.lists[names + 1] - c.lists[names])


@rule
def name_in(c: Memory, names: int, index: int) -> int:
    if not 0 <= index < count_of(c, names):
        raise IndexError
    return whole(c.listed[c.lists[names] + index])


@rule
def write_string(c: Memory, name: int) -> None:
    write_byte(c, QUOTE)
    for byte in text_of(c, name):
        if byte in (QUOTE, BACKSLASH):
            write_byte(c, BACKSLASH)
        write_byte(c, whole(byte))
    write_byte(c, QUOTE)


@rule
def write_key(c: Memory, names: int, index: int) -> None:
    separate(c)
    write_string(c, name_in(c, names, index))
    write_byte(c, COLON)


@rule
def write_number(c: Memory, number: int) -> None:
    if number < 0:
        write_byte(c, MINUS)
    # Counted below zero, where there is room for the lowest number of 64 bits.
    negative, unit = min(number, -max(number, 0)), 1
    while unit < 10**18 and negative <= -10 * unit:
        unit *= 10
    while unit:
        digit = 0
        while negative <= -unit:
            negative, digit = negative + unit, digit + 1
        write_byte(c, ZERO + digit)
        unit //= 10


@rule
def write_real(c: Memory, number: float) -> None:
    if number < 0:
        write_byte(c, MINUS)
    before = math.floor(abs(number))
    write_number(c, before)
    fraction = (abs(number) - before) * 2.0**HALF
    high = math.floor(fraction)
    low, digits = math.floor((fraction - high) * 2.0**HALF), 0
    if high or low:
        write_byte(c, POINT)
    while (high or low) and digits < DIGITS:
        high, low = 10 * high + (10 * low >> HALF), 10 * low & (1 << HALF) - 1
        digits += whole(digits > 0 or high >> HALF > 0)
        write_byte(c, ZERO + (high >> HALF))
        high &= (1 << HALF) - 1
