"""Observations: lists of named feature blocks, each a generic function of one field of the view.

A block is data, not code. A bot that names its blocks therefore keeps its observation when the game's changes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from numbers import Integral
from typing import get_args, get_type_hints

import numpy as np
from pydantic.fields import FieldInfo

from kortspill.common.errors import KortspillError, unknown
from kortspill.envs.spec.fields import MAX_SEATS, NONE, Field, Name, NameByName, Number, Shown, Vocabulary
from kortspill.envs.spec.options import Options
from kortspill.envs.spec.records import CELL, Floats, rule_fields, shown_fields, whole_settings
from kortspill.envs.spec.table import Knowledge

PACK_SUITS = 4


class Form(IntEnum):
    """How a block turns a field's cells into features, each between 0 and 1.

    A number above the block's `cap` counts as the cap, and an empty cell gives zeros.
    """

    SCALED = 0  # cell / cap
    INVERSE = 1  # 1 / (1 + cell)
    ONE_HOT = 2  # which name, or which number
    PLACE = 3  # one-hot: how many steps on from the viewer a seat is
    REMEMBERED = 4  # 1 if the view has this memory
    TALLY = 5  # for cards in four suits of `cap` ranks: the share of each rank's cards that are there
    BY_SUIT = 6  # for cards in four suits: how many of each suit are there, over `cap`


@dataclass(frozen=True)
class Block:
    """A part of the observation: one field of the view, in one form."""

    name: str  # with a version, as in "hand.v1"
    field: str  # of the view, or "rules.<name>"
    form: Form
    cap: int = 1
    # For a field by seat: steps from the viewer in the direction of play. Absent seats give zeros.
    seats: tuple[int, ...] = (0,)
    # For BY_SUIT: a card is there if its cell is at least this.
    least: int = 1
    # For TALLY: how many packs make a rank complete.
    packs: int = 1
    # The numbers of the names that it shows, if not all. A block that is older than a name leaves that name out so.
    # In a field of one name they start at 0, and a later name counts as the last of them.
    names: range | None = None


def _lowest(setting: FieldInfo) -> int:
    """As far as a house rule's bounds, choices and default tell."""
    bounds = (getattr(one, "ge", getattr(one, "gt", -1) + 1) for one in setting.metadata)
    return min(one for one in (0, *bounds, *get_args(setting.annotation), setting.default) if isinstance(one, int))


class Layout:
    """Where a list of blocks puts each feature of a game."""

    def __init__(self, knowledge: type[Knowledge], blocks: Sequence[Block]) -> None:
        self.knowledge = knowledge
        self._options: type[Options] = get_type_hints(knowledge)["rules"]
        self.blocks = tuple(blocks)
        self.groups: list[int] = []  # of each feature
        self.spans: dict[str, slice] = {}
        for block in blocks:
            self._check(block)
            start = len(self.groups)
            self.groups += self._groups(block) * len(block.seats)
            self.spans[block.name] = slice(start, len(self.groups))
        self.size = len(self.groups)

    def _check(self, block: Block) -> None:
        """The compiled encoder checks nothing, and would write wrong numbers or another block's features."""
        if block.name in self.spans:
            raise KortspillError(f"Two feature blocks are named {block.name!r}.")
        settings = whole_settings(self._options) + list(rule_fields(self.knowledge))
        names = [*shown_fields(self.knowledge), "players", *(f"rules.{name}" for name in settings)]
        if block.field not in names:
            raise KortspillError(f"In the feature block {block.name!r}: {unknown('field', block.field, names)}")
        if reason := self._misfit_names(block) or self._misfit(block):
            raise KortspillError(f"The feature block {block.name!r} cannot show {block.field!r}: {reason}.")

    def _misfit_names(self, block: Block) -> str | None:
        field, names = self.whole_field(block), block.names
        if names is not None and not (
            names and names.step == 1 and 0 <= names.start < names.stop <= len(field.vocabulary)
        ):
            return f"`names` must be a stretch of its {len(field.vocabulary)} names"
        if names and names.start and not field.shown.kind.cell_per_name:
            return "`names` must start at 0 in a field of one name"
        return None if block.packs >= 1 else "`packs` must be at least 1"

    def _misfit(self, block: Block) -> str | None:
        field, form, cap = self.field(block), block.form, self.cap(block)
        kind, names = field.shown.kind, len(field.vocabulary)
        if not block.seats or (tuple(block.seats) != (0,) and not field.shown.by_seat):
            return "`seats` is for a field by seat, and lists at least one"
        is_list = bool(kind.length(field.vocabulary)) and not kind.cell_per_name
        if (is_list and form != Form.REMEMBERED) or kind.cell != CELL or kind.empty < NONE:
            return f"no form reads a field of the kind {kind.label!r}. Add a field of cards, a name or a number for it"
        if isinstance(kind, Number) and kind.low < NONE:
            return f"it may be below {NONE}. Add a field that counts from 0"
        if not names and (kind.cell_per_name or isinstance(kind, Name)):
            return "it has no names. Give it a vocabulary with `of`"
        least_cap = int(form in (Form.SCALED, Form.TALLY, Form.BY_SUIT))
        if isinstance(kind, NameByName) and form not in (Form.REMEMBERED, Form.BY_SUIT):
            least_cap = max(least_cap, len(kind.values) - 1)
        if not isinstance(cap, Integral) or cap < least_cap:
            return f"its cap must be a whole number from {least_cap}, not {cap!r}"
        if form == Form.PLACE and not (isinstance(kind, Number) and kind.high < MAX_SEATS):
            return "PLACE needs a Seat"
        if form == Form.TALLY and not (kind.cell_per_name and kind.empty == 0 and names == PACK_SUITS * cap):
            return "TALLY needs Cards with 4 suits of `cap` ranks, and no other card"
        if form == Form.BY_SUIT and not (kind.cell_per_name and names % PACK_SUITS == 0 and block.least > kind.empty):
            return "BY_SUIT needs a cell for each card of 4 equal suits, and a `least` above an empty cell's"
        return None

    def field(self, block: Block) -> Field:
        """With the names that the block shows."""
        field = self.whole_field(block)
        if not block.names:
            return field
        shown, vocabulary = slice(block.names.start, block.names.stop), field.vocabulary
        return replace(field, vocabulary=Vocabulary(vocabulary.names[shown], vocabulary.groups[shown]))

    def whole_field(self, block: Block) -> Field:
        name = block.field.removeprefix("rules.")
        if name == block.field != "players":
            return shown_fields(self.knowledge)[name]
        if name in rule_fields(self.knowledge):
            return rule_fields(self.knowledge)[name]
        low = 0 if name == "players" else _lowest(self._options.model_fields[name])
        return Field(block.field, Shown(Number(low=low), "Set before the game."), Vocabulary(()))

    def cap(self, block: Block) -> int:
        field = self.field(block)
        return len(field.vocabulary) - 1 if isinstance(field.shown.kind, Name) else block.cap

    def memory_bits(self, block: Block) -> int:
        """Of the memories without which the block is blank."""
        field, fields = self.field(block), shown_fields(self.knowledge)
        return field.memory_bit | sum(fields[name].memory_bit for name in field.shown.recalls)

    @cached_property
    def _memories(self) -> list[tuple[slice, int]]:
        return [(self.spans[block.name], self.memory_bits(block)) for block in self.blocks]

    def kept(self, forgotten: int) -> Floats:
        """A factor for each feature that blanks the memories with these bits."""
        factors = np.ones(self.size, np.float32)
        for span, bits in self._memories:
            if bits & forgotten:
                factors[span] = 0
        return factors

    def _groups(self, block: Block) -> list[int]:
        field = self.field(block)
        of_cells = field.vocabulary.groups if field.shown.kind.cell_per_name else (NONE,)
        if block.form == Form.REMEMBERED:
            return [NONE]
        if block.form == Form.BY_SUIT:
            return list(of_cells[:: len(of_cells) // PACK_SUITS])
        if block.form == Form.TALLY:
            return list(of_cells[: block.cap])
        if block.form == Form.ONE_HOT and isinstance(field.shown.kind, Name):
            return list(field.vocabulary.groups)
        if block.form in (Form.ONE_HOT, Form.PLACE):
            return [group for group in of_cells for _ in range(block.cap + 1)]
        return list(of_cells)
