"""A kind of field for a list of small objects, such as melds. Being data, it also serves the kit's core."""

from dataclasses import dataclass
from typing import Any, NotRequired

import numpy as np
import pydantic
from typing_extensions import TypedDict

from kortspill.common.errors import KortspillError
from kortspill.envs.spec.fields import NONE, Kind, Number, Vocabulary, one_of


@dataclass(frozen=True)
class Member:
    """One key of `Objects`. Its value is one of `names`, or without those a number from 0."""

    key: str  # in the JSON object
    at: int  # its column
    names: tuple[str, ...] = ()  # that it can be
    high: int = 0  # the largest number that it can be
    # Only the rows whose first cell is this have the key. An object has at most one key with a tag.
    tag: int = NONE
    # Makes it a list, which fills the rest of the row and has its length in this column.
    length_at: int = NONE
    # Splits the value: this column holds its quotient by `base`, and `at` the remainder.
    quotient_at: int = NONE
    base: int = 1  # see `quotient_at`

    def dump(self, row: list[int]) -> Any:
        if self.length_at != NONE:
            cells = row[self.at : self.at + row[self.length_at]]
            return [self.names[cell] for cell in cells] if self.names else cells
        cell = row[self.at] + (0 if self.quotient_at == NONE else self.base * row[self.quotient_at])
        return self.names[cell] if self.names else cell

    def load(self, value: Any, row: Any) -> None:
        number = self.names.index if self.names else int
        if self.length_at != NONE:
            row[self.length_at], row[self.at : self.at + len(value)] = len(value), list(map(number, value))
        elif self.quotient_at != NONE:
            row[self.quotient_at], row[self.at] = divmod(number(value), self.base)
        else:
            row[self.at] = number(value)


@dataclass(frozen=True)
class Objects(Kind):
    """Up to `longest` objects, each stored as a row of `width` cells.

    A row's first cell is 0 where there is no object. Otherwise it is the tag of one of its members, or `untagged`.
    """

    label = "objects"
    title: str  # what one object is called
    longest: int  # the most objects in the list
    width: int  # the cells in a row
    members: tuple[Member, ...]  # an object's keys
    untagged: int = 1  # the first cell of an object that has no key with a tag

    def length(self, vocabulary: Vocabulary) -> tuple[int, ...]:
        return self.longest, self.width

    def annotation(self, vocabulary: Vocabulary) -> Any:
        optional: Any = NotRequired
        typed_dict: Any = TypedDict
        keys = {}
        for member in self.members:
            one = one_of(member.names) if member.names else Number(member.high).annotation(vocabulary)
            value = one if member.length_at == NONE else pydantic.conlist(one, max_length=self.width - member.at)
            keys[member.key] = value if member.tag == NONE else optional[value]
        return pydantic.conlist(typed_dict(self.title, keys), max_length=self.longest)

    def dump(self, cells: Any, vocabulary: Vocabulary) -> Any:
        rows = (row for row in cells if row[0])
        return [{one.key: one.dump(row) for one in self.members if one.tag in (NONE, row[0])} for row in rows]

    def load(self, value: Any, vocabulary: Vocabulary) -> Any:
        rows = np.zeros(self.length(vocabulary), self.cell)
        for row, given in zip(rows, value, strict=False):
            members = [member for member in self.members if member.key in given]
            if len(tagged := [member for member in members if member.tag != NONE]) > 1:
                first, second = (member.key for member in tagged[:2])
                raise KortspillError(f"In the view, a {self.title.lower()} has a {first!r} or a {second!r}, not both.")
            row[0] = tagged[0].tag if tagged else self.untagged
            for member in members:
                member.load(given[member.key], row)
        return rows
