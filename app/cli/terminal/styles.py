"""Cards as the terminal shows them."""

import re
from collections.abc import Mapping

from rich.text import Text

from kortspill.envs.views.spelling import SYMBOLS

_SYMBOL_OF = {suit[0].upper(): symbol for suit, symbol in SYMBOLS.items()}
_CARD = re.compile(r"\b(10|[2-9JQKA])([CDHS])\b")
_WORD = re.compile(r"[\w-]+")
_SUIT_STYLES = {
    r"\b(10|[2-9JQKA])[DH♦♥]|\b(diamonds|hearts)\b": "bold red",
    r"\b(10|[2-9JQKA])[CS♣♠]|\b(clubs|spades)\b": "bold",
}
# Plain blue is hard to read on black.
_SHADES = {"blue": "bright_blue"}


def styled(line: str, colours: Mapping[str, str], symbols: bool) -> Text:
    """With each card in its colour, and with suit symbols where the terminal has them."""
    text = Text(_CARD.sub(lambda card: card[1] + _SYMBOL_OF[card[2]], line) if symbols else line)
    for pattern, style in _SUIT_STYLES.items():
        text.highlight_regex(pattern, style)
    for word in _WORD.finditer(text.plain):
        if colour := colours.get(word[0]):
            text.stylize(f"bold {_SHADES.get(colour, colour)}", *word.span())
    return text
