"""Reading JSON where it lies. A value is known by its place in the text, once `first_fault` has found none."""

from kortspill.agents.export.core.memory import Memory
from kortspill.agents.export.core.writing import (
    BACKSLASH,
    CLOSE_LIST,
    CLOSE_OBJECT,
    COLON,
    COMMA,
    MINUS,
    OPEN_LIST,
    OPEN_OBJECT,
    POINT,
    QUOTE,
    SPACE,
    ZERO,
    count_of,
    text_of,
)
from kortspill.envs.jit.addresses import Bytes, text
from kortspill.envs.jit.compiler import rule, spliced
from kortspill.envs.jit.primitives import scratch, whole
from kortspill.envs.rulekit.rng import WORD
from kortspill.envs.spec import NONE
from kortspill.envs.views.checksum import mix, number_hash, word_hash

DEEPEST = 32
LEVELS = DEEPEST + 1
PLUS, SMALL_A, SMALL_E, SMALL_F, SMALL_N, SMALL_T, SMALL_U = b"+aefntu"
TO_SMALL = 0x20
ESCAPES, ESCAPED = tuple(b'"\\/bfnrt'), tuple(b'"\\/\b\f\n\r\t')
# A closing bracket comes so far after its opening one in ASCII.
TO_CLOSING = 2
LARGEST_EXACT = 2.0**53


@rule
def peek(c: Memory, at: int) -> int:
    return whole(c.text[at]) if 0 <= at < len(c.text) else 0


@rule
def _after_space(c: Memory, at: int) -> int:
    while peek(c, at) in (SPACE, 0x09, 0x0A, 0x0D):
        at += 1
    return at


@rule
def _is_digit(c: Memory, at: int) -> bool:
    return 0 <= peek(c, at) - ZERO <= 9


@rule
def _after_digits(c: Memory, at: int) -> int:
    """NONE if there is none."""
    start = at
    while _is_digit(c, at):
        at += 1
    return at if at > start else NONE


@rule
def _starts_with(c: Memory, at: int, word: Bytes) -> bool:
    place = 0
    while place < len(word) and peek(c, at + place) == word[place]:
        place += 1
    return place == len(word)


@rule
def _escaped(c: Memory, at: int) -> int:
    """The UTF-16 unit that the escape at this backslash stands for, or NONE."""
    if peek(c, at + 1) != SMALL_U:
        for index in range(len(ESCAPES)):
            if peek(c, at + 1) == ESCAPES[index]:
                return ESCAPED[index]
        return NONE
    unit = 0
    for place in range(at + 2, at + 6):
        letter = (peek(c, place) | TO_SMALL) - SMALL_A
        if not (_is_digit(c, place) or 0 <= letter < 6):
            return NONE
        unit = 16 * unit + (peek(c, place) - ZERO if _is_digit(c, place) else 10 + letter)
    return unit


@rule
def _after_scalar(c: Memory, at: int) -> int:
    """NONE if no string, number, true, false or null is here."""
    if peek(c, at) == QUOTE:
        at += 1
        while peek(c, at) != QUOTE:
            if peek(c, at) < SPACE or (peek(c, at) == BACKSLASH and _escaped(c, at) == NONE):
                return NONE
            at += 1 + whole(peek(c, at) == BACKSLASH)
        return at + 1
    if peek(c, at) >= SMALL_A:
        is_short = _starts_with(c, at, text("true")) or _starts_with(c, at, text("null"))
        return at + 4 if is_short else at + 5 if _starts_with(c, at, text("false")) else NONE
    at += whole(peek(c, at) == MINUS)
    at = at + 1 if peek(c, at) == ZERO else _after_digits(c, at)
    if peek(c, at) == POINT:
        at = _after_digits(c, at + 1)
    if peek(c, at) | TO_SMALL == SMALL_E:
        at = _after_digits(c, at + 1 + whole(peek(c, at + 1) in (PLUS, MINUS)))
    return at


@rule
def top(c: Memory) -> int:
    """The place of the whole value."""
    return _after_space(c, 3 if _starts_with(c, 0, text("\N{BYTE ORDER MARK}")) else 0)


@rule
def first_fault(c: Memory) -> int:
    """Where the text stops being JSON, or NONE."""
    # `objects` has a bit for each open bracket, and one above them.
    at, objects, wants_key = top(c), 1, False
    while objects >> DEEPEST == 0:
        if wants_key:
            colon = _after_space(c, _after_scalar(c, at))
            if peek(c, at) != QUOTE or peek(c, colon) != COLON:
                return at
            at = _after_space(c, colon + 1)
        byte = peek(c, at)
        if byte in (OPEN_LIST, OPEN_OBJECT):
            at = _after_space(c, at + 1)
            wants_key, objects = byte == OPEN_OBJECT, 2 * objects + whole(byte == OPEN_OBJECT)
            if peek(c, at) != byte + TO_CLOSING:
                continue
        elif _after_scalar(c, at) == NONE:
            return at
        else:
            at = _after_space(c, _after_scalar(c, at))
        while objects > 1 and peek(c, at) == CLOSE_LIST + (objects & 1) * (CLOSE_OBJECT - CLOSE_LIST):
            at, objects = _after_space(c, at + 1), objects >> 1
        if objects == 1 or peek(c, at) != COMMA:
            return NONE if objects == 1 and at == len(c.text) else at
        at, wants_key = _after_space(c, at + 1), objects & 1 == 1
    return at


@rule
def end_of(c: Memory, at: int) -> int:
    if peek(c, at) not in (OPEN_LIST, OPEN_OBJECT):
        return _after_scalar(c, at)
    at, depth = at + 1, 1
    while depth:
        byte = whole(c.text[at])
        depth += whole(byte in (OPEN_LIST, OPEN_OBJECT)) - whole(byte in (CLOSE_LIST, CLOSE_OBJECT))
        at = _after_scalar(c, at) if byte == QUOTE else at + 1
    return at


@rule
def first_in(c: Memory, at: int) -> int:
    """A list's first item, an object's first key, or NONE."""
    inside = _after_space(c, at + 1)
    return NONE if peek(c, inside) == peek(c, at) + TO_CLOSING else inside


@rule
def following(c: Memory, at: int) -> int:
    """The item or the key after this value, or NONE."""
    at = _after_space(c, end_of(c, at))
    return _after_space(c, at + 1) if peek(c, at) == COMMA else NONE


@rule
def value_of(c: Memory, key: int) -> int:
    return _after_space(c, _after_space(c, _after_scalar(c, key)) + 1)


@rule
def is_given(c: Memory, at: int) -> bool:
    """Many languages write null for what they leave out."""
    return at != NONE and peek(c, at) != SMALL_N


@rule
def _add_to_word(c: Memory, byte: int) -> None:
    if c.call.word_length < len(c.word):
        c.word[c.call.word_length] = byte
        c.call.word_length += 1


@rule
def _decode(c: Memory, at: int) -> int:
    is_string = whole(peek(c, at) == QUOTE)
    at, end, c.call.word_length = at + is_string, end_of(c, at) - is_string, 0
    while at < end:
        if not (is_string and peek(c, at) == BACKSLASH):
            _add_to_word(c, peek(c, at))
            at += 1
            continue
        point = _escaped(c, at)
        at += 6 if peek(c, at + 1) == SMALL_U else 2
        if point >> 10 == 0xD800 >> 10 and peek(c, at) == BACKSLASH and _escaped(c, at) >> 10 == 0xDC00 >> 10:
            point, at = 0x10000 + ((point & 0x3FF) << 10 | _escaped(c, at) & 0x3FF), at + 6
        more = whole(point >= 0x80) + whole(point >= 0x800) + whole(point >= 0x10000)
        _add_to_word(c, (0xFF80 >> more & 0xFF if more else 0) | point >> 6 * more)
        for place in range(more - 1, -1, -1):
            _add_to_word(c, 0x80 | point >> 6 * place & 0x3F)
    return c.call.word_length


@spliced
def read_word(c: Memory, at: int) -> Bytes:
    """A string's text as UTF-8, or how another value is spelt."""
    return c.word[: _decode(c, at)]


@rule
def is_same(first: Bytes, second: Bytes) -> bool:
    place = 0
    while place < min(len(first), len(second)) and first[place] == second[place]:
        place += 1
    return len(first) == place == len(second)


@rule
def find_word(c: Memory, names: int, word: Bytes) -> int:
    """Its index in the list, or NONE."""
    if names != NONE:
        wanted, listed = word_hash(word), c.listed[c.lists[names] : c.lists[names + 1]]
        for index in range(len(listed)):
            if c.hashes[listed[index]] == wanted and is_same(text_of(c, whole(listed[index])), word):
                return index
    return NONE


@rule
def find(c: Memory, names: int, at: int) -> int:
    return find_word(c, names, read_word(c, at))


@rule
def collect(c: Memory, at: int, keys: int, first_slot: int) -> int:
    """Put the place of each key's value in `slots`, or NONE. Return the place of the first other key, or NONE."""
    for index in range(count_of(c, keys)):
        c.slots[first_slot + index] = NONE
    other, key = NONE, first_in(c, at) if peek(c, at) == OPEN_OBJECT else NONE
    while key != NONE:
        index, value = find(c, keys, key), value_of(c, key)
        if index != NONE:
            c.slots[first_slot + index] = value
        elif other == NONE:
            other = key
        key = following(c, value)
    return other


@rule
def is_number(c: Memory, at: int) -> bool:
    return peek(c, at) == MINUS or _is_digit(c, at)


@rule
def read_real(c: Memory, at: int) -> float:
    """Exact for up to 15 digits, and otherwise off by a few parts in 10**16."""
    sign = -1.0 if peek(c, at) == MINUS else 1.0
    at += whole(sign < 0)
    digits, power, past_point = 0, 0, 0
    while _is_digit(c, at) or peek(c, at) == POINT:
        if peek(c, at) == POINT:
            past_point = 1
        elif digits < 10**17:
            digits, power = 10 * digits + peek(c, at) - ZERO, power - past_point
        else:
            power += 1 - past_point
        at += 1
    if peek(c, at) | TO_SMALL == SMALL_E:
        exponent = 0
        for place in range(at + 1, _after_digits(c, at + 1 + whole(not _is_digit(c, at + 1)))):
            exponent = min(10 * exponent + peek(c, place) - ZERO, 999) if _is_digit(c, place) else 0
        power += -exponent if peek(c, at + 1) == MINUS else exponent
    scale = 1.0
    for _ in range(min(abs(power), 308)):
        scale *= 10
    return sign * (digits / scale if power < 0 else digits * scale)


@rule
def is_whole(c: Memory, at: int, low: float, high: float) -> bool:
    number = read_real(c, at)
    return is_number(c, at) and max(low, -LARGEST_EXACT) <= number <= min(high, LARGEST_EXACT) and number == int(number)


@rule
def read_whole(c: Memory, at: int) -> int:
    return int(read_real(c, at))


@rule
def read_halves(c: Memory, at: int) -> tuple[int, int]:
    """The low and high words of a number of up to 64 bits, or of a string of its digits. Otherwise NONE, NONE."""
    low = high = 0
    word = read_word(c, at)
    for byte in word:
        low = 10 * low + whole(byte) - ZERO
        low, high = low & WORD, 10 * high + (low >> 32)
        if not 0 <= whole(byte) - ZERO <= 9 or high > WORD:
            return NONE, NONE
    return (low, high) if len(word) else (NONE, NONE)


@rule
def checksum_at(c: Memory, at: int) -> int:
    """As `checksum_of`."""
    # For each open bracket: the way to it, and how many items it has had, or NONE for an object.
    opened, depth, way, total, end = scratch(LEVELS, 2), 0, 0, 0, end_of(c, at)
    while at < end:
        byte = peek(c, at)
        if byte in (CLOSE_LIST, CLOSE_OBJECT, COMMA) or byte <= SPACE:
            at, depth = at + 1, depth - whole(byte > COMMA)
            continue
        if depth and opened[depth, 1] == NONE:
            way, at = mix(whole(opened[depth, 0]), word_hash(read_word(c, at))), value_of(c, at)
        elif depth:
            way = mix(whole(opened[depth, 0]), whole(opened[depth, 1]))
            opened[depth, 1] += 1
        if peek(c, at) in (OPEN_LIST, OPEN_OBJECT):
            depth += 1
            opened[depth, 0], opened[depth, 1] = way, 0 if peek(c, at) == OPEN_LIST else NONE
            at += 1
        else:
            total += mix(way, number_hash(read_real(c, at)) if is_number(c, at) else word_hash(read_word(c, at)))
            at = end_of(c, at)
    return total & WORD
