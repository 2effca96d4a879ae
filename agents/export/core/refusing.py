"""Refusing a request: the answer becomes a message, and the rules in progress are left."""

from kortspill.agents.export.core.memory import Memory
from kortspill.agents.export.core.reading import end_of, first_fault, first_in, following, peek, read_word, top
from kortspill.agents.export.core.writing import (
    OPEN_LIST,
    QUOTE,
    count_of,
    name_in,
    text_of,
    write,
    write_byte,
    write_number,
)
from kortspill.common.errors import LONGEST_QUOTE
from kortspill.envs.jit.addresses import Bytes, text
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.spec import NONE

# What the core returns in place of an answer's length.
REFUSED, NEEDS_ROOM = -1, -2
PERCENT, AS_NUMBER, AS_NAME, AS_VALUE, AS_LIST = b"%dsvl"


@rule
def _write_shortened(c: Memory, source: Bytes) -> None:
    end = min(len(source), LONGEST_QUOTE)
    # Not in the middle of a letter.
    while 0 < end < len(source) and source[end] >> 6 == 0b10:
        end -= 1
    for byte in source[:end]:
        write_byte(c, max(whole(byte), 0x20))
    if end < len(source):
        write(c, text("..."))


@rule
def write_names(c: Memory, names: int, only_legal: bool) -> None:
    count = 0
    for index in range(count_of(c, names)):
        if not only_legal or c.mask[index]:
            write(c, text(", ")[: 2 if count else 0])
            write(c, text_of(c, name_in(c, names, index)))
            count += 1


@rule
def begin_message(c: Memory, template: Bytes, first: int, second: int, third: int) -> None:
    """%d is a number, %s a name, %l a list, and %v the JSON value at a place, or with NONE the whole text."""
    c.call.written, c.call.failure, at = 0, REFUSED, 0
    while at < len(template):
        if template[at] != PERCENT:
            write_byte(c, whole(template[at]))
            at += 1
            continue
        if template[at + 1] == AS_NUMBER:
            write_number(c, first)
        elif template[at + 1] == AS_NAME:
            write(c, text_of(c, first))
        elif template[at + 1] == AS_LIST:
            write_names(c, first, False)
        else:
            _write_shortened(c, c.text[:] if first == NONE else c.text[first : end_of(c, first)])
        at, first, second = at + 2, second, third


@rule
def refuse(c: Memory, template: Bytes, first: int = 0, second: int = 0, third: int = 0) -> None:
    begin_message(c, template, first, second, third)
    raise ValueError


@rule
def checked_json(c: Memory, what: Bytes) -> int:
    """The place of the text's value."""
    fault = first_fault(c)
    if fault != NONE:
        begin_message(c, what, 0, 0, 0)
        write(c, text(" is cut off, or is not JSON: see byte "))
        write_number(c, fault)
        write(c, text("."))
        raise ValueError
    return top(c)


@rule
def refuse_as_the_game_does(c: Memory, refusal: int, players: int) -> None:
    """One of `Game.refusals`. The text is the table's rules, and the slots have their places."""
    begin_message(c, text(""), 0, 0, 0)
    for index in range(c.refusals[refusal], c.refusals[refusal + 1]):
        piece = c.pieces[index]
        write(c, text_of(c, whole(piece.text)))
        if piece.number != NONE:
            write_number(c, whole(c.numbers[piece.number]) if piece.number < len(c.numbers) else players)
        elif piece.key != NONE:
            at = whole(c.slots[piece.key])
            if piece.item != NONE and peek(c, at) == OPEN_LIST:
                at = first_in(c, at)
                for _ in range(piece.item):
                    at = following(c, at)
            write(c, read_word(c, at) if peek(c, at) == QUOTE else c.text[at : end_of(c, at)])
    raise ValueError
