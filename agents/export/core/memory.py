"""All that the core reads and writes: the export's data, working space, one table, and the request with its answer.

A *name* is a number for a piece of text in `Memory.texts`, and a *list* is a number for a row of `Memory.lists`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, is_dataclass
from enum import IntEnum
from typing import Annotated, Any, get_type_hints

import numpy as np

from kortspill.agents.neural.compiled.program import STEP as LAYER_STEP
from kortspill.agents.neural.levels import Setting
from kortspill.agents.search.core import Progress, Settings
from kortspill.agents.search.race import Entrant, Race
from kortspill.envs.engine.encoder import ENTRY, STEP
from kortspill.envs.jit.addresses import Bytes, Region, address_of, array_at, regions_at
from kortspill.envs.jit.compiler import rule, spliced
from kortspill.envs.jit.primitives import whole
from kortspill.envs.spec import NONE, Floats, Ints, Mask
from kortspill.envs.spec.records import dtype_of_numbers

INT64 = np.dtype(np.int64)
ALIGNMENT = 64


class Holder(IntEnum):
    """How a field's cells make a JSON value."""

    ONE = 0
    LIST = 1  # a cell for each item, and `empty` in the rest
    COUNTS = 2  # a list of the names in `keys`, with a cell for each name
    TABLE = 3  # an object with some of `keys`, with a cell for each
    OBJECTS = 4
    SEATS = 5  # a house rule that has one value for all seats, or lists them
    UNREAD = 6  # a kind of a game's own. It is written as a list of its cells.


class Cell(IntEnum):
    NUMBER = 0
    SEAT = 1
    FLAG = 2
    NAME = 3
    REAL = 4


class Use(IntEnum):
    """What a view must do with a field."""

    REQUIRED = 0
    OPTIONAL = 1
    IGNORED = 2
    UNREAD = 3  # optional, and of no use to the network. An empty list may stand for all seats.


@dataclass
class Field:
    """A field of the view, a house rule, or a member of `Objects`."""

    name: int
    subject: int  # how a message names it
    expected: int  # what a message says that it must be
    holder: int = Holder.ONE
    cell: int = Cell.NUMBER
    at: int = NONE  # in `Memory.work`. For a member, the column.
    size: int = 4  # of a cell, in bytes
    length: int = 1  # in cells, for one seat
    by_seat: int = 0
    empty: int = 0
    low: float = 0
    high: float = 0
    names: int = NONE  # a list. For a number, the words that stand for NONE.
    choices: int = NONE  # a list of the only numbers that it may be
    keys: int = NONE  # a list. For objects, of their members.
    nullable: int = 0  # For a house rule that lists numbers: whether one number stays a number.
    # Of a view's field.
    use: int = Use.OPTIONAL
    memory_bit: int = 0
    # Of a house rule.
    default: int = NONE  # its JSON, and that of the export's own value
    home: int = NONE
    fixed: int = NONE  # the checksum of the only value that it may have
    base: int = NONE  # the patch that a table starts from
    # Of objects, and of their members.
    first_member: int = NONE
    width: int = 0
    tag: int = NONE  # for objects, `untagged`
    length_at: int = NONE
    quotient_at: int = NONE
    radix: int = 1


@dataclass
class Stored:
    """A field of the state, as a saved game holds it."""

    at: int
    size: int
    shape: int  # a patch that holds its strides


@dataclass
class EventForm:
    name: int
    twin: int  # how many earlier kinds have the same name
    private: int
    detail: int
    values: int


@dataclass
class Piece:
    """Of a refusal: some text, and then one of its numbers or a house rule."""

    text: int
    number: int
    key: int
    item: int


@dataclass
class BotForm:
    strategy: int  # NONE for the network
    skill: float = 1
    searches: int = 0  # whether that bot only proposes the move


@dataclass
class Kit:
    # Names.
    game: int
    about: int
    save_format: int
    # Lists.
    moves: int
    cards: int
    causes: int
    event_names: int
    bots: int
    field_names: int  # in the order of `Memory.fields`, which go on with the house rules and then the members
    rule_names: int
    stored_names: int
    deal_keys: int
    save_keys: int
    event_keys: int
    view_keys: int
    game_version: int
    fewest_players: int
    most_players: int
    # An app with its own engine may seat more or fewer than our rules do.
    fewest_seats: int
    most_seats: int
    players: int
    bot: int
    master: int  # or NONE
    dial_bot: int  # the one that `skill@X` turns down, or NONE
    has_fixed_rules: int
    head_size: int
    # Patches.
    blank_knowledge: int
    blank_view: int  # with the defaults of the fields
    # Where the state has these, in `Memory.position` and then in `Memory.cells`.
    event_log: int
    bot_rng: int
    players_at: int
    actor: int
    over: int
    deals: int
    direction: int  # a cell of the knowledge
    temperature: float
    is_restrained: int
    network_moves: int  # how many of the game's moves it has, which are the first ones
    unlearned_start: int
    unlearned_stop: int


@dataclass
class Call:
    written: int  # may pass the room that the answer has
    last: int  # the byte that was written last
    word_length: int
    failure: int
    is_restrained: int  # whether the network in use is


@dataclass
class Head:
    """The start of a table. Hosts read these, as 32-bit numbers."""

    size: int  # in bytes, with the events
    actor: int  # NONE once the game is over
    players: int
    chosen: int  # the move that a bot gave last
    rules_size: int
    log_size: int


class Base(IntEnum):
    DATA = 0
    WORK = 1
    TABLE = 2
    REQUEST = 3


class Memory:
    """Each attribute is a region, annotated with its base and what it holds."""

    kit: Annotated[Kit, Base.DATA]
    texts: Annotated[Bytes, Base.DATA, "u1"]
    # By name: where it starts in `texts`, and its hash.
    starts: Annotated[Ints, Base.DATA, "i4"]
    hashes: Annotated[Ints, Base.DATA, "u4"]
    # Where each list starts in `listed`, which holds names. Each runs to the start of the next.
    lists: Annotated[Ints, Base.DATA, "i4"]
    listed: Annotated[Ints, Base.DATA, "i4"]
    # Where each patch starts in `changes`, which holds pairs: a 32-bit cell of `work`, and its value.
    patches: Annotated[Ints, Base.DATA, "i4"]
    changes: Annotated[Ints, Base.DATA, "i4"]
    # By players, the patch that makes a blank state with the game's default rules, and then with the export's.
    # A negative one is the complement of a refusal's name.
    templates: Annotated[Ints, Base.DATA, "i4"]
    fields: Annotated[Sequence[Field], Base.DATA, Field]
    stored: Annotated[Sequence[Stored], Base.DATA, Stored]
    event_forms: Annotated[Sequence[EventForm], Base.DATA, EventForm]
    bot_forms: Annotated[Sequence[BotForm], Base.DATA, BotForm]
    refusals: Annotated[Ints, Base.DATA, "i4"]  # where each starts in `pieces`
    pieces: Annotated[Sequence[Piece], Base.DATA, Piece]
    # Triples: a house rule's cell in the state, its cell in the knowledge, and how many cells it has.
    carried: Annotated[Ints, Base.DATA, "i4"]
    known: Annotated[Ints, Base.DATA, "i4"]  # where the knowledge has the fields that all games have
    # By players, viewer and direction: where the plan starts and stops in `plan_steps`, which holds numbers of steps.
    plans: Annotated[Ints, Base.DATA, "i4"]
    plan_steps: Annotated[Ints, Base.DATA, "u2"]
    steps: Annotated[Any, Base.DATA, STEP]
    entries: Annotated[Any, Base.DATA, ENTRY]
    memories: Annotated[Ints, Base.DATA, "i4"]  # triples: a block's first feature, its stop, and its memory's bit
    layer_steps: Annotated[Any, Base.DATA, LAYER_STEP]
    addresses: Annotated[Ints, Base.DATA, "u4"]
    ports: Annotated[Ints, Base.DATA, "i8"]
    weights: Annotated[Floats, Base.DATA, "f4"]
    levels: Annotated[Sequence[Setting], Base.DATA, Setting]
    # Of `master`'s search.
    settings: Annotated[Sequence[Settings], Base.DATA, Settings]
    roles: Annotated[Mask, Base.DATA, "i1"]
    # The upper 16 bits of each weight of `master`'s own network, if it has one. It has the same layers, unrestrained.
    masters_halves: Annotated[Ints, Base.DATA, "u2"]
    default_rules: Annotated[Ints, Base.DATA, "i4"]  # pairs: a cell, and what it holds at a table for that network

    # All of the working space, as bytes and as cells.
    work: Annotated[Bytes, Base.WORK, "u1"]
    cells: Annotated[Ints, Base.WORK, "i4"]
    call: Annotated[Call, Base.WORK]
    word: Annotated[Bytes, Base.WORK, "u1"]  # the JSON string that was read last
    slots: Annotated[Ints, Base.WORK, "i8"]  # where the values of an object's keys are
    numbers: Annotated[Ints, Base.WORK, "i8"]  # to and from the game's rules
    reals: Annotated[Floats, Base.WORK, "f8"]
    draws: Annotated[Floats, Base.WORK, "f8"]
    # The state and then the mask. A request works on this copy, so one that fails leaves the table as it was.
    position: Annotated[Ints, Base.WORK, "i8"]
    tried_position: Annotated[Ints, Base.WORK, "i8"]  # what a move came to, for comparing with another trial of it
    state: Annotated[Any, Base.WORK, None]
    mask: Annotated[Mask, Base.WORK, "i1"]
    knowledge: Annotated[Any, Base.WORK, None]
    knowledge_cells: Annotated[Ints, Base.WORK, "i4"]
    plan: Annotated[Any, Base.WORK, STEP]
    features: Annotated[Floats, Base.WORK, "f4"]
    values: Annotated[Floats, Base.WORK, "f4"]
    outputs: Annotated[Floats, Base.WORK, "f4"]  # among the values: the logits of the network's own moves
    logits: Annotated[Floats, Base.WORK, "f4"]
    allowed: Annotated[Mask, Base.WORK, "i1"]  # the legal moves that the network sees, and picks from
    step_log: Annotated[Ints, Base.WORK, "i4"]
    # The search's own.
    progress: Annotated[Sequence[Progress], Base.WORK, Progress]
    race: Annotated[Sequence[Race], Base.WORK, Race]
    entrants: Annotated[Sequence[Entrant], Base.WORK, Entrant]
    masters_weights: Annotated[Ints, Base.WORK, "u4"]
    root: Annotated[Ints, Base.WORK, "i8"]
    redealt: Annotated[Ints, Base.WORK, "i8"]

    head: Annotated[Head, Base.TABLE]
    saved_position: Annotated[Ints, Base.TABLE, "i8"]
    rules: Annotated[Bytes, Base.TABLE, "u1"]  # every house rule, as JSON
    log: Annotated[Ints, Base.TABLE, "i4"]

    text: Annotated[Bytes, Base.REQUEST, "u1"]
    out: Annotated[Bytes, Base.REQUEST, "u1"]


def _region(hint: Any) -> Region:
    is_one = len(hint.__metadata__) == 1
    held = hint.__origin__ if is_one else hint.__metadata__[1]
    if not is_dataclass(held):
        return Region(np.dtype(held or "u1"))
    return Region(dtype_of_numbers(held, "i4" if held in (Head, Piece) else "i8"), is_one)


_HINTS = get_type_hints(Memory, include_extras=True)
REGIONS = {name: _region(hint) for name, hint in _HINTS.items()}
BASES = {name: hint.__metadata__[0] for name, hint in _HINTS.items()}
REGION_COUNT = len(REGIONS)
TEXT, OUT, LOG, WEIGHTS = (list(REGIONS).index(name) for name in ("text", "out", "log", "weights"))
memory_at = regions_at(REGIONS)


@spliced
def directory_of(c: Memory) -> Any:
    """The address and the count of each region. The working space starts with them."""
    return array_at(address_of(c.work), (REGION_COUNT, 2), INT64)


@rule
def read_from(c: Memory, source: Bytes, size: int) -> None:
    """Make these bytes the text that is read."""
    directory = directory_of(c)
    directory[TEXT, 0], directory[TEXT, 1] = address_of(source), min(size, len(source))


@rule
def get(c: Memory, at: int, size: int) -> int:
    """The signed number in these bytes of the working space."""
    if size == 4:
        return whole(c.cells[at >> 2])
    value = (whole(c.work[at + size - 1]) ^ 0x80) - 0x80
    for place in range(size - 2, -1, -1):
        value = value << 8 | whole(c.work[at + place])
    return value


@rule
def put(c: Memory, at: int, size: int, value: int) -> None:
    for place in range(size):
        c.work[at + place] = value >> 8 * place & 0xFF


@rule
def apply_patch(c: Memory, patch: int) -> None:
    for at in range(c.patches[patch], c.patches[patch + 1], 2):
        c.cells[c.changes[at]] = c.changes[at + 1]
