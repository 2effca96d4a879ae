"""How a game's table is put into words for a person. What happens at the table is worded by its events."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar

from kortspill.common.errors import amount
from kortspill.envs.spec.fields import Direction, Field, Seat
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.spec.table import Knowledge


def own_fields(knowledge: type[Knowledge]) -> dict[str, Field]:
    """The fields that a game adds to those of every view."""
    return {name: field for name, field in shown_fields(knowledge).items() if name not in shown_fields(Knowledge)}


class Scene(dict[str, Any]):
    """A view, with the names of the seats."""

    def __init__(self, view: Mapping[str, Any], knowledge: type[Knowledge], name_of: Callable[[int], str]) -> None:
        super().__init__(view)
        self.name_of, self.fields = name_of, own_fields(knowledge)

    def words(self, field: str, seat: int | None = None) -> str:
        """One of the game's own fields, or a seat's part of it. It is empty if there is nothing to say."""
        kind, value = self.fields[field].shown.kind, self[field] if seat is None else self[field][seat]
        if isinstance(kind, Direction):
            before = self.name_of((self["seat"] - 1) % self["players"])
            return f"reversed: {before} is after you" if value == -1 and self["players"] > 2 else ""
        return self.name_of(value) if isinstance(kind, Seat) and value >= 0 else _plain(value)


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {_plain(one)}" for name, one in value.items())
    if isinstance(value, list):
        return " ".join(map(_plain, value))
    return "" if value is None or value is False else "yes" if value is True else str(value)


class Wording:
    """By default it lists each of the game's own fields. A game overrides what it can say better."""

    # For the name of a card, or any other word: red, yellow, green, blue, magenta or cyan.
    colours: ClassVar[Mapping[str, str]] = {}
    # A short view as a person would write it, for the server's API docs.
    example_view: ClassVar[Mapping[str, Any]] = {}

    def seat(self, view: Scene, seat: int) -> Iterator[str]:
        """What to say beside the seat's name."""
        yield amount(view["hand_sizes"][seat], "card")
        for name, field in view.fields.items():
            if field.shown.by_seat and (words := view.words(name, seat)):
                yield f"{name.replace('_', ' ')} {words}"

    def table(self, view: Scene) -> Iterator[tuple[str, str]]:
        """Rows of a label and a text. Those with no text are left out."""
        for name, field in view.fields.items():
            if not field.shown.by_seat:
                yield name.replace("_", " ").capitalize(), view.words(name)

    def hand(self, view: Scene) -> list[str]:
        """The viewer's cards, in the order to show them."""
        return list(view["hand"])

    def question(self, view: Scene) -> str:
        """What the viewer must decide."""
        return "Your move."

    def result(self, view: Scene) -> Iterator[tuple[str, str]]:
        """More rows to show at the end, under the places."""
        yield from ()

    def respell(self, typed: str) -> str:
        """Turn the game's own shorthand into the words of its moves. The text is in lower case, without dashes."""
        return typed
