"""Cards and seats as the terminal shows them."""

import re
from collections.abc import Iterable

from rich.text import Text

from kortspill.envs.rulekit.pack import RANKS
from kortspill.envs.views.spelling import SYMBOLS

YOU = 0  # the person's seat

_SYMBOL_OF = {suit[0].upper(): symbol for suit, symbol in SYMBOLS.items()}
_CARD = re.compile(r"\b(10|[2-9JQKA])([CDHS])\b")
_STYLES = {
    r"\b(10|[2-9JQKA])[DH♦♥]|\b(diamonds|hearts)\b": "bold red",
    r"\b(10|[2-9JQKA])[CS♣♠]|\b(clubs|spades)\b": "bold",
    r"\b(joker|wild(-draw4)?|blank)\b": "bold magenta",
    **{rf"\b{colour}(-\w+)?\b": f"bold {colour}" for colour in ("red", "yellow", "green")},
    r"\bblue(-\w+)?\b": "bold bright_blue",
}


def styled(line: str, symbols: bool) -> Text:
    """With each card in its colour, and with suit symbols where the terminal has them."""
    text = Text(_CARD.sub(lambda card: card[1] + _SYMBOL_OF[card[2]], line) if symbols else line)
    for pattern, style in _STYLES.items():
        text.highlight_regex(pattern, style)
    return text


def name(seat: int) -> str:
    return "You" if seat == YOU else f"Bot {seat}"


def does(seat: int, verb: str, rest: str = "") -> str:
    """A sentence, as in "You pass." and "Bot 2 passes."."""
    ending = "" if seat == YOU else "es" if verb.endswith(("s", "o")) else "s"
    return f"{name(seat)} {verb}{ending} {rest}".rstrip() + "."


def cards(names: Iterable[str], by_rank: bool = False) -> str:
    return " ".join(sorted(names, key=lambda card: RANKS.index(card[:-1])) if by_rank else names) or "none"
