"""A field's cells to JSON, and back."""

from kortspill.agents.export.core import reading, writing
from kortspill.agents.export.core.memory import Cell, Field, Holder, Memory, apply_patch, get, put
from kortspill.agents.export.core.reading import find, first_in, following, peek, value_of
from kortspill.agents.export.core.refusing import refuse
from kortspill.agents.export.core.writing import OPEN_LIST, OPEN_OBJECT, name_in, separate, write, write_byte
from kortspill.envs.jit.addresses import address_of, text
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.spec import NONE
from kortspill.envs.spec.fields import MAX_CARDS


@rule
def _write_cell(c: Memory, field: Field, value: int) -> None:
    if field.cell == Cell.FLAG:
        write(c, text("true") if value else text("false"))
    elif field.cell == Cell.NAME and value == NONE:
        write(c, text("null"))
    elif field.cell == Cell.NAME or (field.names != NONE and value == NONE):
        writing.write_string(c, name_in(c, field.names, max(value, 0)))
    else:
        writing.write_number(c, value)


@rule
def _write_object(c: Memory, field: Field, row: int) -> None:
    size = field.size
    write_byte(c, OPEN_OBJECT)
    for index in range(writing.count_of(c, field.keys)):
        member = c.fields[field.first_member + index]
        if member.tag not in (NONE, get(c, row, size)):
            continue
        writing.write_key(c, field.keys, index)
        if member.length_at == NONE:
            quotient = 0 if member.quotient_at == NONE else get(c, row + member.quotient_at * size, size)
            _write_cell(c, member, quotient * member.radix + get(c, row + member.at * size, size))
            continue
        write_byte(c, OPEN_LIST)
        for item in range(min(get(c, row + member.length_at * size, size), member.length)):
            separate(c)
            _write_cell(c, member, get(c, row + (member.at + item) * size, size))
        write_byte(c, writing.CLOSE_LIST)
    write_byte(c, writing.CLOSE_OBJECT)


@rule
def _write_value(c: Memory, field: Field, at: int) -> None:
    if field.holder == Holder.ONE:
        _write_cell(c, field, get(c, at, field.size))
        return
    opening = OPEN_OBJECT if field.holder == Holder.TABLE else OPEN_LIST
    write_byte(c, opening)
    for index in range(0, field.length, max(field.width, 1)):
        value = get(c, at + index * field.size, field.size)
        if value == field.empty and field.holder != Holder.UNREAD:
            continue
        if field.holder == Holder.COUNTS:
            for _ in range(min(value, MAX_CARDS)):
                separate(c)
                writing.write_string(c, name_in(c, field.keys, index))
        elif field.holder == Holder.TABLE:
            writing.write_key(c, field.keys, index)
            _write_cell(c, field, value)
        else:
            separate(c)
            if field.holder == Holder.OBJECTS:
                _write_object(c, field, at + index * field.size)
            else:
                _write_cell(c, field, value)
    write_byte(c, opening + reading.TO_CLOSING)


@rule
def write_field(c: Memory, field: Field, players: int) -> None:
    if not field.by_seat:
        _write_value(c, field, field.at)
        return
    write_byte(c, OPEN_LIST)
    for seat in range(players):
        separate(c)
        _write_value(c, field, field.at + seat * field.length * field.size)
    write_byte(c, writing.CLOSE_LIST)


@rule
def _cannot_hold(c: Memory, field: Field, at: int) -> None:
    refuse(c, text("%s cannot hold %v. It must be %s."), field.subject, at, field.expected)


@rule
def _read_cell(c: Memory, field: Field, at: int, players: int) -> int:
    """For a real number, its bits."""
    byte = peek(c, at)
    if field.cell == Cell.NAME and byte == reading.SMALL_N and field.nullable:
        return NONE
    if field.cell == Cell.NAME or byte == writing.QUOTE:
        index = find(c, field.names, at)
        if index != NONE:
            return index if field.cell == Cell.NAME else NONE
    elif field.cell == Cell.FLAG and byte in (reading.SMALL_T, reading.SMALL_F):
        return whole(byte == reading.SMALL_T)
    elif field.cell == Cell.REAL:
        c.reals[0] = reading.read_real(c, at)
        if reading.is_number(c, at) and field.low <= c.reals[0] <= field.high:
            return get(c, address_of(c.reals) - address_of(c.work), 8)
    elif reading.is_whole(c, at, field.low, field.high) and (field.choices == NONE or find(c, field.choices, at) >= 0):
        if field.cell == Cell.SEAT and reading.read_whole(c, at) >= players:
            refuse(c, text("%s is %v, but seats run from 0 to %d."), field.subject, at, players - 1)
        return reading.read_whole(c, at)
    _cannot_hold(c, field, at)
    return NONE


@rule
def _read_list(c: Memory, field: Field, at: int, to: int, size: int, players: int) -> int:
    """Returns how many items it has."""
    if peek(c, at) != OPEN_LIST:
        _cannot_hold(c, field, at)
    count, item = 0, first_in(c, at)
    while item != NONE:
        if count == field.length:
            _cannot_hold(c, field, at)
        put(c, to + count * size, size, _read_cell(c, field, item, players))
        count, item = count + 1, following(c, item)
    return count


@rule
def _read_object(c: Memory, field: Field, at: int, row: int, players: int) -> None:
    size, count, tag = field.size, writing.count_of(c, field.keys), NONE
    first_slot = len(c.slots) - count
    if peek(c, at) != OPEN_OBJECT:
        _cannot_hold(c, field, at)
    reading.collect(c, at, field.keys, first_slot)
    for index in range(count):
        member, given = c.fields[field.first_member + index], whole(c.slots[first_slot + index])
        if not reading.is_given(c, given):
            if member.tag == NONE:
                refuse(c, text("%s has %v, which lacks '%s'."), field.subject, at, member.name)
            continue
        if member.tag != NONE and tag != NONE:
            refuse(c, text("%s has %v, where '%s' is one key too many."), field.subject, at, member.name)
        tag = max(tag, member.tag)
        if member.length_at != NONE:
            length = _read_list(c, member, given, row + member.at * size, size, players)
            put(c, row + member.length_at * size, size, length)
            continue
        value = _read_cell(c, member, given, players)
        if member.quotient_at != NONE:
            put(c, row + member.quotient_at * size, size, value // member.radix)
            value %= member.radix
        put(c, row + member.at * size, size, value)
    put(c, row, size, field.tag if tag == NONE else tag)


@rule
def _read_keyed(c: Memory, field: Field, at: int, to: int, players: int) -> None:
    """A table, or a list of names or of objects."""
    if peek(c, at) != (OPEN_OBJECT if field.holder == Holder.TABLE else OPEN_LIST):
        _cannot_hold(c, field, at)
    count, item, size = 0, first_in(c, at), field.size
    while item != NONE:
        if count == (field.length // field.width if field.width else max(MAX_CARDS, field.length)):
            _cannot_hold(c, field, at)
        index = NONE if field.holder == Holder.OBJECTS else find(c, field.keys, item)
        if field.holder == Holder.OBJECTS:
            _read_object(c, field, item, to + count * field.width * size, players)
        elif index == NONE:
            _cannot_hold(c, field, item)
        elif field.holder == Holder.TABLE:
            item = value_of(c, item)
            put(c, to + index * size, size, _read_cell(c, field, item, players))
        elif get(c, to + index * size, size) < field.high:
            put(c, to + index * size, size, get(c, to + index * size, size) + 1)
        else:
            refuse(c, text("%s has %v more than once."), field.subject, item)
        count, item = count + 1, following(c, item)


@rule
def _read_value(c: Memory, field: Field, at: int, to: int, players: int) -> None:
    for index in range(field.length):
        put(c, to + index * field.size, field.size, field.empty)
    if field.base != NONE:
        apply_patch(c, field.base)
    # As in Python, a house rule that lists numbers may be one number.
    is_one_of_list = field.holder == Holder.LIST and field.default != NONE and field.cell == Cell.NUMBER
    if field.holder in (Holder.ONE, Holder.SEATS) or (is_one_of_list and peek(c, at) != OPEN_LIST):
        put(c, to, field.size, _read_cell(c, field, at, players))
    elif field.holder == Holder.LIST:
        _read_list(c, field, at, to, field.size, players)
    elif field.holder != Holder.UNREAD:
        _read_keyed(c, field, at, to, players)


@rule
def read_field(c: Memory, field: Field, at: int, players: int) -> None:
    stride, is_list = field.length * field.size, peek(c, at) == OPEN_LIST
    if not (field.by_seat or (field.holder == Holder.SEATS and is_list)):
        for seat in range(players if field.holder == Holder.SEATS else 1):
            _read_value(c, field, at, field.at + seat * stride, players)
        return
    seat, item = 0, first_in(c, at) if is_list else NONE
    while item != NONE and seat < players:
        _read_value(c, field, item, field.at + seat * stride, players)
        seat, item = seat + 1, following(c, item)
    if seat < players or item != NONE:
        refuse(c, text("%s must list each of the %d seats, and %v does not."), field.subject, players, at)
