"""A table's events. Each is a row of the log, and then its cards."""

from kortspill.agents.export.core import reading, writing
from kortspill.agents.export.core.memory import Memory
from kortspill.agents.export.core.reading import find, is_given
from kortspill.agents.export.core.refusing import NEEDS_ROOM, refuse
from kortspill.agents.export.core.writing import name_in, separate, write_byte, write_key, write_number, write_string
from kortspill.envs.jit.addresses import text
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.rulekit.log import ENTRY_CELLS, MOST_ENTRIES
from kortspill.envs.spec import NONE

# The cells of an `Entry`. In the log, CARDS is how many follow. They are also the first of `EVENT_KEYS`.
KIND, SEAT, OTHER, CARDS, COUNT, CAUSE, DETAIL = range(ENTRY_CELLS)
EVENT_KEYS = ("kind", "seat", "other", "cards", "count", "cause", "detail", "twin")
TWIN = ENTRY_CELLS
# The viewer of a saved game.
ALL_SEATS = -2
LARGEST_CELL = 2.0**31 - 1


@rule
def _append(c: Memory, size: int, value: int) -> int:
    if size >= len(c.log):
        c.call.failure = NEEDS_ROOM
        raise MemoryError
    c.log[size] = value
    return size + 1


@rule
def keep_events(c: Memory) -> None:
    """Add the entries of a step to the log, merged as `LoggedTables` merges them."""
    size, last = whole(c.head.log_size), NONE
    if c.step_log[0] > MOST_ENTRIES:
        refuse(c, text("The rules logged more than the limit of %d entries in a step."), MOST_ENTRIES)
    for index in range(c.step_log[0]):
        entry = c.step_log[1 + index * ENTRY_CELLS :]
        count = 1 if entry[COUNT] == NONE and entry[CARDS] != NONE else whole(entry[COUNT])
        cards = 0 if entry[CARDS] == NONE else max(count, 0)
        goes_on = cards > 0 and last != NONE and c.log[last + CARDS] > 0
        for cell in (KIND, SEAT, OTHER, CAUSE, DETAIL):
            goes_on = goes_on and c.log[last + cell] == entry[cell]
        if not goes_on:
            last = size
            for cell in range(ENTRY_CELLS):
                size = _append(c, size, 0 if cell in (CARDS, COUNT) else whole(entry[cell]))
        c.log[last + COUNT] += count
        c.log[last + CARDS] += cards
        for _ in range(cards):
            size = _append(c, size, whole(entry[CARDS]))
    c.head.log_size = size


@rule
def _write_event(c: Memory, at: int, viewer: int) -> None:
    event, keys = c.log[at:], c.kit.event_keys
    form = c.event_forms[event[KIND]]
    write_byte(c, writing.OPEN_OBJECT)
    write_key(c, keys, KIND)
    write_string(c, form.name)
    if viewer == ALL_SEATS and form.twin:
        write_key(c, keys, TWIN)
        write_number(c, form.twin)
    for cell in (SEAT, OTHER, COUNT):
        if event[cell] != NONE:
            write_key(c, keys, cell)
            write_number(c, whole(event[cell]))
    if event[CAUSE] != NONE:
        write_key(c, keys, CAUSE)
        write_string(c, name_in(c, c.kit.causes, whole(event[CAUSE])))
    if event[CARDS] and (not form.private or viewer in (ALL_SEATS, whole(event[SEAT]), whole(event[OTHER]))):
        write_key(c, keys, CARDS)
        write_byte(c, writing.OPEN_LIST)
        for index in range(event[CARDS]):
            separate(c)
            write_string(c, name_in(c, c.kit.cards, whole(event[ENTRY_CELLS + index])))
        write_byte(c, writing.CLOSE_LIST)
    if form.detail != NONE and event[DETAIL] != NONE:
        separate(c)
        write_string(c, name_in(c, keys, DETAIL) if viewer == ALL_SEATS else form.detail)
        write_byte(c, writing.COLON)
        if form.values == NONE:
            write_number(c, whole(event[DETAIL]))
        else:
            write_string(c, name_in(c, form.values, whole(event[DETAIL])))
    write_byte(c, writing.CLOSE_OBJECT)


@rule
def write_events(c: Memory, viewer: int, since: int) -> None:
    at, number = 0, 0
    write_byte(c, writing.OPEN_LIST)
    while at < c.head.log_size:
        if number >= since:
            separate(c)
            _write_event(c, at, viewer)
        at, number = at + ENTRY_CELLS + whole(c.log[at + CARDS]), number + 1
    write_byte(c, writing.CLOSE_LIST)


@rule
def write_kinds(c: Memory, since: int) -> None:
    """Each event's number among the game's kinds, several of which may share a name."""
    at, number = 0, 0
    write_byte(c, writing.OPEN_LIST)
    while at < c.head.log_size:
        if number >= since:
            separate(c)
            write_number(c, whole(c.log[at + KIND]))
        at, number = at + ENTRY_CELLS + whole(c.log[at + CARDS]), number + 1
    write_byte(c, writing.CLOSE_LIST)


@rule
def _refuse_unknown(c: Memory, event: int) -> None:
    refuse(c, text("The saved game has an event that this kit does not know: %v."), event)


@rule
def _read_cell(c: Memory, event: int, at: int, names: int) -> int:
    """A number, or with `names` one of them."""
    if not is_given(c, at):
        return NONE
    if (find(c, names, at) == NONE) if names != NONE else not reading.is_whole(c, at, -LARGEST_CELL, LARGEST_CELL):
        _refuse_unknown(c, event)
    return find(c, names, at) if names != NONE else reading.read_whole(c, at)


@rule
def read_event(c: Memory, at: int, first_slot: int) -> None:
    reading.collect(c, at, c.kit.event_keys, first_slot)
    slots, start = c.slots[first_slot:], whole(c.head.log_size)
    named, twin = _read_cell(c, at, whole(slots[KIND]), c.kit.event_names), _read_cell(c, at, whole(slots[TWIN]), NONE)
    kind = NONE
    for index in range(len(c.event_forms)):
        form = c.event_forms[index]
        if named != NONE and form.name == c.event_forms[named].name and form.twin == max(twin, 0):
            kind = index
    if kind == NONE:
        _refuse_unknown(c, at)
    size = _append(c, start, kind)
    for cell in range(SEAT, ENTRY_CELLS):
        names = c.kit.causes if cell == CAUSE else c.event_forms[kind].values if cell == DETAIL else NONE
        size = _append(c, size, 0 if cell == CARDS else _read_cell(c, at, whole(slots[cell]), names))
    cards = whole(slots[CARDS])
    card = reading.first_in(c, cards) if reading.peek(c, cards) == writing.OPEN_LIST else NONE
    while card != NONE:
        size, card = _append(c, size, _read_cell(c, at, card, c.kit.cards)), reading.following(c, card)
    for cell in range(start + SEAT, size):
        is_seat, is_card = cell - start in (SEAT, OTHER), cell - start >= ENTRY_CELLS
        if (is_seat and not NONE <= c.log[cell] < c.head.players) or (is_card and c.log[cell] == NONE):
            _refuse_unknown(c, at)
    c.log[start + CARDS], c.head.log_size = size - start - ENTRY_CELLS, size
