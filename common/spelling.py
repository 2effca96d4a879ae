"""Names of cards and moves as people type them: in any letter case, with suit symbols, and with spaces for dashes."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from kortspill.common.errors import LONGEST_QUOTE

SYMBOLS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}

_SUITS = {symbol: suit for suit, symbol in SYMBOLS.items()}
# Outlined suits, and the marks that make one an emoji.
_PLAIN = str.maketrans("♧♢♡♤❤", "♣♦♥♠♥", "\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}")
_RANK, _SUIT = r"(?P<rank>10|[2-9jqka])", f"(?P<suit>[{''.join(_SUITS)}])"
_CARDS = re.compile(rf"\b{_RANK} ?{_SUIT}"), re.compile(rf"{_SUIT} ?{_RANK}\b")


def fold(name: str) -> str:
    """What all spellings of a name share."""
    text = unicodedata.normalize("NFKC", name).casefold().translate(_PLAIN)
    for card in _CARDS:
        text = card.sub(lambda found: f"{found['rank']}{_SUITS[found['suit']][0]} ", text)
    text = re.sub(_SUIT, lambda found: f" {_SUITS[found['suit']]} ", text)
    return " ".join(re.split(r"[\s_\-\N{EN DASH}]+", text)).strip()


class Speller:
    """Puts names in the spelling of a list, and leaves all else as it is for a check to refuse."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {fold(name): name for name in names}

    def name(self, typed: Any) -> Any:
        if isinstance(typed, str) and len(typed) <= LONGEST_QUOTE:
            return self._names.get(fold(typed), typed)
        return typed

    def within(self, value: Any, depth: int, longest: int) -> Any:
        """Also the keys and values of lists and objects, down to `depth`, that have at most `longest` entries."""
        if not (depth and isinstance(value, list | Mapping) and len(value) <= longest):
            return self.name(value)
        if isinstance(value, list):
            return [self.within(one, depth - 1, longest) for one in value]
        spelt = {self.name(key): self.within(one, depth - 1, longest) for key, one in value.items()}
        return spelt if len(spelt) == len(value) else value
