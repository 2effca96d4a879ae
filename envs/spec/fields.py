"""The kinds of field that a view is made of. Each kind maps whole numbers in a record to JSON and back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
import pydantic

from kortspill.common.errors import KortspillError

MAX_SEATS = 10  # the most players that a game can have
MAX_CARDS = 200  # in one list of a view
NONE = -1  # no seat, card, name or move
NO_NUMBER = -(2**31)  # an empty cell of a `Numbers` field


def members(groups: Sequence[int]) -> tuple[list[list[int]], list[int]]:
    """The positions in each group, and those in none."""
    positions = [[at for at, group in enumerate(groups) if group == wanted] for wanted in range(NONE, max(groups) + 1)]
    return positions[1:], positions[0]


class Vocabulary:
    """Names in a fixed order: cards, suits, phases or moves.

    Names that the rules treat alike, such as each colour's cards, are put in numbered groups, in the same
    order within each. A network shares its weights between the groups. Other names have the group NONE.
    """

    def __init__(self, names: Iterable[str], groups: Iterable[int] | None = None) -> None:
        self.names = tuple(names)
        self.groups = (NONE,) * len(self.names) if groups is None else tuple(groups)
        self.index = {name: index for index, name in enumerate(self.names)}
        assert len(self.names) == len(self.groups) == len(self.index)

    @classmethod
    def of(cls, names_and_groups: Iterable[tuple[str, int]]) -> "Vocabulary":
        """From pairs of a name and its group."""
        return cls(*zip(*names_and_groups, strict=True))

    def __len__(self) -> int:
        return len(self.names)


class Kind(ABC):
    """The base of the kinds of field. `dump` turns a field's cells into JSON, and `load` turns that back."""

    label: ClassVar[str]
    empty: ClassVar[int] = 0  # the cell of a field that holds nothing
    cell_per_name: ClassVar[bool] = False
    # Signed, because unsigned arithmetic differs between compiled and plain code. Features read only 32 bits.
    cell: ClassVar[type[np.generic]] = np.int32

    @abstractmethod
    def annotation(self, vocabulary: Vocabulary) -> Any:
        """The type that pydantic checks a value against."""

    def dump(self, cells: Any, vocabulary: Vocabulary) -> Any:
        return cells

    def load(self, value: Any, vocabulary: Vocabulary) -> Any:
        return value

    def length(self, vocabulary: Vocabulary) -> tuple[int, ...]:
        return (len(vocabulary),) if self.cell_per_name else ()


def one_of(values: Iterable[Any]) -> Any:
    """The `Literal` of these values, for the `annotation` of a kind of your own."""
    literal: Any = Literal
    return literal[tuple(values)]


@dataclass(frozen=True)
class Number(Kind):
    """A whole number from `low` to `high`."""

    label = "number"
    high: int = 1_000_000
    low: int = 0
    # For a house rule: a word that may be given in place of a number, and is stored as NONE.
    word: str | None = None

    def annotation(self, vocabulary: Vocabulary) -> Any:
        return Annotated[int, pydantic.Field(ge=self.low, le=self.high)]

    def load(self, value: Any, vocabulary: Vocabulary) -> Any:
        return NONE if value == self.word else value


class Real(Kind):
    """For a house rule that is a real number. Rules read it as `s.<name>[0]`."""

    label = "real number"
    cell = np.float64

    def length(self, vocabulary: Vocabulary) -> tuple[int, ...]:
        return (1,)

    def annotation(self, vocabulary: Vocabulary) -> Any:
        return float


@dataclass(frozen=True)
class Seat(Number):
    """A seat's number, which must be below the number of players."""

    label = "seat"
    high: int = MAX_SEATS - 1


class Direction(Kind):
    """The direction of play: 1 to the left, or -1 to the right."""

    label = "direction"

    def annotation(self, vocabulary: Vocabulary) -> Any:
        # As text, since pydantic takes true for the literal 1.
        return Annotated[Literal[1, -1], pydantic.BeforeValidator(lambda one: "true" if one is True else one)]


class Flag(Kind):
    """True or false."""

    label = "flag"

    def annotation(self, vocabulary: Vocabulary) -> Any:
        return bool

    def dump(self, cells: Any, vocabulary: Vocabulary) -> Any:
        return bool(cells)


@dataclass(frozen=True)
class Name(Kind):
    """One name from a vocabulary, stored as its index."""

    label = "name"
    empty = NONE
    nullable: bool = False

    def annotation(self, vocabulary: Vocabulary) -> Any:
        return one_of([*vocabulary.names, None] if self.nullable else vocabulary.names)

    def dump(self, cells: Any, vocabulary: Vocabulary) -> Any:
        return None if cells == NONE else vocabulary.names[cells]

    def load(self, value: Any, vocabulary: Vocabulary) -> Any:
        return NONE if value is None else vocabulary.index[value]


class Cards(Kind):
    """A list of names whose order means nothing, stored as a count for each name."""

    label = "cards"
    cell_per_name = True

    def annotation(self, vocabulary: Vocabulary) -> Any:
        return pydantic.conlist(one_of(vocabulary.names), max_length=MAX_CARDS)

    def dump(self, cells: Any, vocabulary: Vocabulary) -> Any:
        held = zip(compress(vocabulary.names, cells), filter(None, cells), strict=True)
        return [name for name, count in held for _ in range(count)]

    def load(self, value: Any, vocabulary: Vocabulary) -> Any:
        counts = [0] * len(vocabulary)
        for name in value:
            counts[vocabulary.index[name]] += 1
        return counts


@dataclass(frozen=True)
class Names(Kind):
    """A list of names whose order matters."""

    label = "names"
    empty = NONE
    longest: int

    def length(self, vocabulary: Vocabulary) -> tuple[int, ...]:
        return (self.longest,)

    def annotation(self, vocabulary: Vocabulary) -> Any:
        return pydantic.conlist(one_of(vocabulary.names), max_length=self.longest)

    def dump(self, cells: Any, vocabulary: Vocabulary) -> Any:
        return [vocabulary.names[cell] for cell in cells if cell != NONE]

    def load(self, value: Any, vocabulary: Vocabulary) -> Any:
        return [vocabulary.index[name] for name in value] + [NONE] * (self.longest - len(value))


@dataclass(frozen=True)
class Numbers(Kind):
    """A list of numbers whose order matters. A house rule may give one number for a list of one."""

    label = "numbers"
    empty = NO_NUMBER
    each: Number
    longest: int

    def length(self, vocabulary: Vocabulary) -> tuple[int, ...]:
        return (self.longest,)

    def annotation(self, vocabulary: Vocabulary) -> Any:
        return pydantic.conlist(self.each.annotation(vocabulary), max_length=self.longest)

    def dump(self, cells: Any, vocabulary: Vocabulary) -> Any:
        return [cell for cell in cells if cell != NO_NUMBER]

    def load(self, value: Any, vocabulary: Vocabulary) -> Any:
        numbers = [value] if isinstance(value, int) else value
        return [*numbers, *[NO_NUMBER] * (self.longest - len(numbers))]


class NumberByName(Kind):
    """An object with a number for some of a vocabulary's names."""

    label = "number by name"
    empty = NONE
    cell_per_name = True

    def annotation(self, vocabulary: Vocabulary) -> Any:
        mapping: Any = dict
        return mapping[one_of(vocabulary.names), Number().annotation(vocabulary)]

    def dump(self, cells: Any, vocabulary: Vocabulary) -> Any:
        return {name: cell for name, cell in zip(vocabulary.names, cells, strict=True) if cell != NONE}

    def load(self, value: Any, vocabulary: Vocabulary) -> Any:
        return [value.get(name, NONE) for name in vocabulary.names]


@dataclass(frozen=True)
class NameByName(Kind):
    """An object with one of `values` for some of a vocabulary's names."""

    label = "name by name"
    empty = NONE
    cell_per_name = True
    values: tuple[str, ...]

    def annotation(self, vocabulary: Vocabulary) -> Any:
        mapping: Any = dict
        return mapping[one_of(vocabulary.names), one_of(self.values)]

    def dump(self, cells: Any, vocabulary: Vocabulary) -> Any:
        return {name: self.values[cell] for name, cell in zip(vocabulary.names, cells, strict=True) if cell != NONE}

    def load(self, value: Any, vocabulary: Vocabulary) -> Any:
        return [self.values.index(value[name]) if name in value else NONE for name in vocabulary.names]


@dataclass(frozen=True)
class Shown:
    """Declares a record's field as part of the view."""

    kind: Kind
    doc: str
    of: str = ""  # the name of its vocabulary
    by_seat: bool = False
    # What a view that leaves the field out means (for each seat, if by seat). Without one it is required.
    default: Any = ...
    # A memory may be left out. It is then empty, and flagged as forgotten.
    memory: bool = False
    # The house rule of the same name, where that is no flag or whole number. A view shows it under "rules".
    house_rule: bool = False
    # `know` works it out from the other fields. A view may leave it out, and what a view gives is ignored.
    derived: bool = False
    # The memories that a derived field is worked out from. Its features are blank when a view leaves one of them out.
    recalls: tuple[str, ...] = ()


def house_rule(kind: Kind, of: str = "") -> Shown:
    """Declares a record's field as the house rule of the same name, where that is no flag or whole number."""
    return Shown(kind, "A house rule.", of, house_rule=True)


@dataclass(frozen=True)
class Field:
    """A shown field of one game."""

    name: str
    shown: Shown
    vocabulary: Vocabulary
    memory_bit: int = 0  # its bit in `Knowledge.forgotten`
    seats: int = MAX_SEATS

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.seats,) * self.shown.by_seat + self.shown.kind.length(self.vocabulary)

    @property
    def required(self) -> bool:
        return self.shown.default is ... and not (self.shown.memory or self.shown.derived)

    def annotation(self) -> Any:
        one = self.shown.kind.annotation(self.vocabulary)
        return pydantic.conlist(one, max_length=MAX_SEATS) if self.shown.by_seat else one

    def dump(self, record: Any, players: int) -> Any:
        return self.dump_cells(record[self.name], players)

    def dump_cells(self, cells: Any, players: int) -> Any:
        kind = self.shown.kind
        if not self.shown.by_seat:
            return kind.dump(cells.tolist(), self.vocabulary)
        rows = cells[:players].tolist()
        return rows if type(kind) is Number else [kind.dump(row, self.vocabulary) for row in rows]

    def load(self, value: Any, record: Any, players: int) -> None:
        kind = self.shown.kind
        if self.shown.by_seat and len(value) != players:
            raise KortspillError(f"The view's {self.name!r} lists {len(value)} seats, not {players}.")
        if isinstance(kind, Seat) and (seat := max(value) if self.shown.by_seat else value) >= players:
            raise KortspillError(f"The view's {self.name!r} is {seat}, but seats run from 0 to {players - 1}.")
        if self.shown.by_seat:
            record[self.name][:players] = [kind.load(one, self.vocabulary) for one in value]
        else:
            record[self.name] = kind.load(value, self.vocabulary)
