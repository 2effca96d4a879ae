"""Names and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from kortspill.common.errors import LONGEST_QUOTE, KortspillError

# 10.000 and 10,000 are each ten in some countries, and ten thousand in others.
GROUPED = re.compile(r"[+-]?0*[1-9]\d{0,2}([.,]\d{3})+")


class GroupedFloat(float):
    """A number that was written like 10.000, and so will not do as a whole number."""

    def __repr__(self) -> str:
        return f"{self:.3f}"


def read_float(text: str) -> float:
    return GroupedFloat(text) if GROUPED.fullmatch(text) else float(text)


def refuse_grouped(value: object) -> None:
    """For where a whole number is wanted."""
    text = repr(value) if isinstance(value, GroupedFloat) else value
    if isinstance(text, str) and GROUPED.fullmatch(text := text.strip()[:LONGEST_QUOTE]):
        raise KortspillError(
            f"{text} is ambiguous, since a point or comma can also mark decimals. "
            f"Write {re.sub('[.,]', '', text)} or {re.sub('[.,]', '_', text)}."
        )


def plain(name: str) -> str:
    """In lower case, with single spaces for dashes. A minus sign stays."""
    text = unicodedata.normalize("NFKC", name).casefold().strip()
    return " ".join(re.sub(r"_|(?!^-\d)[-\N{EN DASH}]", " ", text).split())


class Speller:
    """Puts names in the spelling of a list, and leaves all else as it is for a check to refuse."""

    # What all spellings of a name share.
    key = staticmethod(plain)

    def __init__(self, names: Iterable[str]) -> None:
        self._names: dict[str, list[str]] = {}
        for name in names:
            self._names.setdefault(self.key(name), []).append(name)

    def name(self, typed: Any) -> Any:
        # A name such as "10" may be typed as a number.
        is_short = len(typed) <= LONGEST_QUOTE if isinstance(typed, str) else type(typed) is int and 0 <= typed < 10**9
        found = self._names.get(self.key(str(typed)), ()) if is_short else ()
        return found[0] if len(found) == 1 else typed
