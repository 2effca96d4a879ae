"""Names of cards and moves as people type them: 7h, 7♥, H7, seven of hearts, blue +2."""

import re
from difflib import get_close_matches

from kortspill.common import spelling
from kortspill.common.errors import LONGEST_QUOTE

SYMBOLS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
MOST_SUGGESTIONS = 4
# A shorter name with a slip in it is as near to several cards as to the one that was meant.
SHORTEST_TYPO = 4

_SUITS = {symbol: suit for suit, symbol in SYMBOLS.items()}
# Outlined suits, and the marks that make one an emoji.
_PLAIN = str.maketrans("♧♢♡♤❤", "♣♦♥♠♥", "\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = {word: str(number) for number, word in enumerate(_NUMBERS)}
_RANKS |= {"t": "10", "jack": "j", "queen": "q", "king": "k", "ace": "a"}
_RANK, _SYMBOL = r"(?P<rank>10|[2-9tjqka])", f"(?P<suit>[{''.join(_SUITS)}])"
_LETTER = r"(?P<suit>[cdhs]|clubs?|diamonds?|hearts?|spades?)"
_WITH_SYMBOL = re.compile(rf"\b{_RANK} ?{_SYMBOL}"), re.compile(rf"{_SYMBOL} ?{_RANK}\b")
_WITH_LETTER = re.compile(rf"\b{_RANK} ?(of )?{_LETTER}\b"), re.compile(rf"\b{_LETTER} ?{_RANK}\b")


def _card(found: re.Match[str]) -> str:
    return f"{_RANKS.get(found['rank'], found['rank'])}{_SUITS.get(found['suit'], found['suit'])[0]} "


def fold(name: str) -> str:
    """Without letter case, dashes and suit symbols. Other words stay, since they may be a word's beginning."""
    text = spelling.plain(name.translate(_PLAIN))
    for card in _WITH_SYMBOL:
        text = card.sub(_card, text)
    return spelling.plain(re.sub(_SYMBOL, lambda found: f" {_SUITS[found['suit']]} ", text))


class Speller(spelling.Speller):
    """Also reads the usual ways to write a card."""

    @staticmethod
    def key(name: str) -> str:
        text = " ".join(_RANKS.get(word, word) for word in fold(name).replace("+", " draw ").split())
        for card in _WITH_LETTER:
            text = card.sub(_card, text)
        return " ".join(re.sub(r"(?<=[a-z])(?=\d)", " ", text).split())

    def nearest(self, typed: object) -> list[str]:
        """The few names that have all the typed words, whole or begun, or else the one with a slip of the finger."""
        key = self.key(str(typed)[:LONGEST_QUOTE])
        words = (re.escape(word) + r"\w*" * word.isalpha() for word in key.split())
        shortened = re.compile(r"\b" + r"\b.*\b".join(words) + r"\b")
        keys = list(filter(shortened.search, self._names))
        if not keys and len(key) >= SHORTEST_TYPO:
            keys = get_close_matches(key, self._names, n=1, cutoff=0.75)
        return [name for key in keys for name in self._names[key]] if len(keys) <= MOST_SUGGESTIONS else []
