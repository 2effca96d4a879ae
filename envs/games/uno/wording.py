"""The table in words. `ColourWording` is the part that games with Uno's deck share."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from kortspill.envs.games.shedding.wording import SheddingWording
from kortspill.envs.games.uno.cards import CARDS, COLOURS
from kortspill.envs.spec import NONE, Scene

_COLOUR_OF = {card: COLOURS.names[at] for card, at in zip(CARDS.names, CARDS.groups, strict=True) if at != NONE}
_DRAW_CARD = re.compile(r"(?:(?<=[a-z] )\+|\bdraw )([24])\b")  # as in red +2 and wild draw 4


class ColourWording(SheddingWording):
    colours: ClassVar[Mapping[str, str]] = {
        **_COLOUR_OF,
        **{colour: colour for colour in COLOURS.names},
        **dict.fromkeys(("wild", "wild-draw4", "blank"), "magenta"),
    }

    def table(self, view: Scene) -> Iterator[tuple[str, str]]:
        yield from super().table(view)
        yield "Order", view.words("direction")

    def question(self, view: Scene) -> str:
        return "Name the colour." if view["phase"] == "colour" else super().question(view)

    def named(self, view: Scene) -> str | None:
        return None if view["top"] in _COLOUR_OF else view["colour"]

    def respell(self, typed: str) -> str:
        return _DRAW_CARD.sub(r"draw\1", typed)


class UnoWording(ColourWording):
    example_view: ClassVar[Mapping[str, Any]] = {
        "game": "uno",
        "players": 2,
        "seat": 1,
        "hand": ["red-7", "blue-5", "wild"],
        "hand_sizes": [4, 3],
        "top": "red-2",
        "colour": "red",
    }

    def seat(self, view: Scene, seat: int) -> Iterator[str]:
        yield from super().seat(view, seat)
        if seat != view["seat"] and (seen := view.words("known_cards", seat)):
            yield f"seen {seen}"

    def question(self, view: Scene) -> str:
        if "challenge" in view["legal"]:
            return f"The Draw Four was played on {view['colour_before']}. Accept it, or challenge?"
        return "Swap hands with whom? +1 is the next in turn." if view["phase"] == "swap" else super().question(view)


WORDING = UnoWording()
