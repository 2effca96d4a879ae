"""Names as people type them: in any letter case, and with spaces for dashes."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from kortspill.common.errors import LONGEST_QUOTE


def plain(name: str) -> str:
    return " ".join(re.split(r"[\s_\-\N{EN DASH}]+", unicodedata.normalize("NFKC", name).casefold())).strip()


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
