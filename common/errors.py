"""The errors that a user's own input can cause, and their wording."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from numbers import Integral

MOST_NAMES_LISTED = 24
LONGEST_QUOTE = 80


class KortspillError(ValueError):
    """Bad input. The message names the cause and, where there is one, the fix."""


class IllegalMoveError(KortspillError):
    """A move that the rules do not allow now. The game is as it was."""


def quote(value: object) -> str:
    """A value for a message: its `repr`, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "..."


def amount(count: int, thing: str) -> str:
    """Such as "1 card" or "3 cards"."""
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def unknown(what: str, name: object, known: Iterable[str], nearest: Sequence[str] | None = None) -> str:
    """Say that `name` is no `what`, with the `nearest` valid names: by default the one that looks most like it."""
    names = list(known)
    if nearest is None:
        by_folded = {known_name.casefold(): known_name for known_name in names}
        close = get_close_matches(str(name)[:LONGEST_QUOTE].casefold(), by_folded, n=1, cutoff=0.5)
        nearest = [by_folded[one] for one in close]
    message = f"Unknown {what} {quote(name)}."
    if nearest:
        message += f" Did you mean {' or '.join(map(repr, nearest))}?"
    if len(names) <= MOST_NAMES_LISTED:
        message += f" Choose from: {', '.join(names)}."
    elif not nearest:
        message += f" Some valid ones: {', '.join(names[:: len(names) // 5])}."
    return message


def whole_number(what: str, value: object, low: int, high: int) -> int:
    """Return `value` as an int, or refuse it with the range."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        fix = " Write it without quotes." if isinstance(value, str) and value.isdecimal() else ""
        raise KortspillError(f"{what} must be a whole number from {low:,} to {high:,}, not {quote(value)}.{fix}")
    return int(value)
