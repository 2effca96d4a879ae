"""A table as a saved game, and back. `envs.views.saves` has the format."""

from kortspill.agents.export.core import reading, writing
from kortspill.agents.export.core.events import ALL_SEATS, read_event, write_events
from kortspill.agents.export.core.game import Ask, ask_game
from kortspill.agents.export.core.house_rules import Source, read_players, set_up
from kortspill.agents.export.core.memory import Memory, Stored, get, put, read_from
from kortspill.agents.export.core.reading import LARGEST_EXACT, first_in, following, peek, read_whole
from kortspill.agents.export.core.refusing import checked_json, refuse
from kortspill.agents.export.core.writing import OPEN_LIST, OPEN_OBJECT, QUOTE, write, write_byte, write_key
from kortspill.envs.jit.addresses import text
from kortspill.envs.jit.compiler import rule, spliced
from kortspill.envs.jit.primitives import scratch, whole
from kortspill.envs.rulekit.rng import WORD
from kortspill.envs.spec import NONE, Ints
from kortspill.envs.views import saves
from kortspill.envs.views.checksum import mix, number_hash, word_hash

FORMAT, FORMAT_VERSION, GAME, GAME_VERSION, PLAYERS, RULES, STATE, EVENTS, CHECKSUM, KEY_COUNT = range(
    len(saves.KEYS) + 1
)
MOST_DIMENSIONS = 8
CHECKSUM_BYTES = len(f',"checksum":{WORD}')


@spliced
def _strides(c: Memory, field: Stored) -> Ints:
    """How many cells the whole array has, then each of its items, and so on down to 1."""
    return c.changes[c.patches[field.shape] : c.patches[field.shape + 1]]


@rule
def _write_array(c: Memory, field: Stored) -> None:
    strides = _strides(c, field)
    for index in range(strides[0]):
        if index:
            write_byte(c, writing.COMMA)
        for stride in strides[:-1]:
            if index % stride == 0:
                write_byte(c, OPEN_LIST)
        value = get(c, field.at + index * field.size, field.size)
        # JavaScript would round a larger number.
        quote = text('"')[: whole(not -LARGEST_EXACT < value < LARGEST_EXACT)]
        write(c, quote)
        if len(quote):
            _write_unsigned(c, value)
        else:
            writing.write_number(c, value)
        write(c, quote)
        for stride in strides[:-1]:
            if (index + 1) % stride == 0:
                write_byte(c, writing.CLOSE_LIST)


@rule
def _write_unsigned(c: Memory, bits: int) -> None:
    tens = (bits >> 1 & (1 << 63) - 1) // 5
    writing.write_number(c, tens)
    writing.write_number(c, (bits & 0xFF) - 10 * (tens & 0xFF) & 0xFF)


@rule
def write_save(c: Memory) -> None:
    kit, keys = c.kit, c.kit.save_keys
    write_byte(c, OPEN_OBJECT)
    write_key(c, keys, FORMAT)
    writing.write_string(c, kit.save_format)
    write_key(c, keys, FORMAT_VERSION)
    writing.write_number(c, saves.VERSION)
    write_key(c, keys, GAME)
    writing.write_string(c, kit.game)
    write_key(c, keys, GAME_VERSION)
    writing.write_number(c, kit.game_version)
    write_key(c, keys, PLAYERS)
    writing.write_number(c, whole(c.head.players))
    write_key(c, keys, RULES)
    write(c, c.rules[: c.head.rules_size])
    write_key(c, keys, STATE)
    write_byte(c, OPEN_OBJECT)
    for index in range(len(c.stored)):
        write_key(c, kit.stored_names, index)
        _write_array(c, c.stored[index])
    write_byte(c, writing.CLOSE_OBJECT)
    write_key(c, keys, EVENTS)
    write_events(c, ALL_SEATS, 0)
    write_byte(c, writing.CLOSE_OBJECT)
    if c.call.written > saves.MAX_BYTES - CHECKSUM_BYTES:
        refuse(c, text("The game is too long to be saved: the limit is %d MiB."), saves.MAX_BYTES >> 20)
    read_from(c, c.out, c.call.written)
    checksum = reading.checksum_at(c, 0) if c.call.written <= len(c.out) else WORD
    c.call.written -= 1
    write_key(c, keys, CHECKSUM)
    writing.write_number(c, checksum)
    write_byte(c, writing.CLOSE_OBJECT)


@rule
def _read_array(c: Memory, field: Stored, at: int) -> bool:
    """Whether it fits. A newer kit's array may be longer than the saved one."""
    # For each open list: where it is, its first cell, and the first cell of its current item.
    strides, opened, depth, index = _strides(c, field), scratch(MOST_DIMENSIONS, 3), 0, 0
    while True:
        if depth < len(strides) - 1:
            if peek(c, at) != OPEN_LIST:
                return False
            if first_in(c, at) != NONE:
                opened[depth, 0], opened[depth, 1], opened[depth, 2] = at, index, index
                at, depth = first_in(c, at), depth + 1
                continue
        elif peek(c, at) == QUOTE and field.size == 8 and reading.read_halves(c, at)[0] != NONE:
            low, high = reading.read_halves(c, at)
            put(c, field.at + index * 8, 4, low)
            put(c, field.at + index * 8 + 4, 4, high)
        elif reading.is_whole(
            c, at, -float(1 << min(8 * field.size - 1, 62)), (1 << min(8 * field.size - 1, 62)) - 1.0
        ):
            put(c, field.at + index * field.size, field.size, read_whole(c, at))
        else:
            return False
        while depth and following(c, at) == NONE:
            depth -= 1
            at = whole(opened[depth, 0])
        if not depth:
            return True
        opened[depth - 1, 2] += strides[depth]
        at, index = following(c, at), whole(opened[depth - 1, 2])
        if index - opened[depth - 1, 1] >= strides[depth - 1]:
            return False


@rule
def _is_name(c: Memory, key: int, name: int) -> bool:
    at = whole(c.slots[key])
    return peek(c, at) == QUOTE and reading.is_same(reading.read_word(c, at), writing.text_of(c, name))


@rule
def _check(c: Memory, top: int) -> None:
    kit, slots = c.kit, c.slots
    if not _is_name(c, FORMAT, kit.save_format):
        refuse(c, text("This is no saved game from kortspill: %v"), top)
    if reading.is_whole(c, whole(slots[FORMAT_VERSION]), saves.VERSION + 1.0, LARGEST_EXACT):
        refuse(c, text("The saved game has the newer format %v. Update the app's kit."), whole(slots[FORMAT_VERSION]))
    for key in range(KEY_COUNT):
        if slots[key] == NONE:
            refuse(c, text("The saved game is damaged: it has no '%s'."), writing.name_in(c, kit.save_keys, key))
    if not _is_name(c, GAME, kit.game):
        refuse(c, text("The saved game is of %v, but this kit plays %s."), whole(slots[GAME]), kit.game)
    if reading.is_whole(c, whole(slots[GAME_VERSION]), kit.game_version + 1.0, LARGEST_EXACT):
        message = text("The saved game is of the newer version %v of %s. Update the app's kit.")
        refuse(c, message, whole(slots[GAME_VERSION]), kit.game)
    stated = reading.read_real(c, whole(slots[CHECKSUM]))
    own_share = mix(mix(0, word_hash(text("checksum"))), number_hash(stated))
    if reading.checksum_at(c, top) - own_share & WORD != stated:
        refuse(c, text("The saved game is damaged: its checksum does not fit."))


@rule
def read_save(c: Memory) -> None:
    top = checked_json(c, text("The saved game"))
    reading.collect(c, top, c.kit.save_keys, 0)
    _check(c, top)
    state, events = whole(c.slots[STATE]), whole(c.slots[EVENTS])
    if peek(c, state) != OPEN_OBJECT or peek(c, events) != OPEN_LIST:
        refuse(c, text("The saved game is damaged: its 'state' or 'events' is of the wrong type."))
    set_up(c, read_players(c, whole(c.slots[PLAYERS]), Source.SAVE), whole(c.slots[RULES]), Source.SAVE, 0)
    # A field that the save lacks is newer than it, and stays as it is before a deal.
    reading.collect(c, state, c.kit.stored_names, 0)
    for index in range(len(c.stored)):
        if c.slots[index] != NONE and not _read_array(c, c.stored[index], whole(c.slots[index])):
            name = writing.name_in(c, c.kit.stored_names, index)
            refuse(c, text("The saved game's field '%s' does not fit this kit."), name)
    event = first_in(c, events)
    while event != NONE:
        read_event(c, event, 0)
        event = following(c, event)
    ask_game(c, Ask.MASK, 0)
