"""Observations: lists of named feature blocks, each a generic function of one field of the view.

A block is data, not code. encoder.py and the JavaScript runtime both follow it,
so a new game or feature needs no JavaScript.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from kortspill.common.errors import KortspillError
from kortspill.envs.spec.fields import NONE, Field, Name, Number, Shown, Vocabulary
from kortspill.envs.spec.records import Floats, rule_fields, shown_fields
from kortspill.envs.spec.table import Knowledge

SUITS = 4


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
    name: str  # with a version, as in "hand.v1"
    field: str  # of the view, or "rules.<name>"
    form: Form
    cap: int = 1
    # For a field by seat: steps from the viewer in the direction of play. Absent seats give zeros.
    seats: tuple[int, ...] = (0,)
    # For BY_SUIT: a card is there if its cell is at least this.
    least: int = 1


class Layout:
    """Where a list of blocks puts each feature of a game."""

    def __init__(self, knowledge: type[Knowledge], blocks: Sequence[Block]) -> None:
        self.knowledge = knowledge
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
        """The compiled encoder would write another block's features."""
        if block.name in self.spans:
            raise KortspillError(f"Two feature blocks are named {block.name!r}.")
        kind = self.field(block).shown.kind
        if isinstance(kind, Number) and kind.low < NONE:
            raise KortspillError(f"The feature block {block.name!r} shows {block.field!r}, which may be below {NONE}.")

    def field(self, block: Block) -> Field:
        if block.field == "players" or block.field.startswith("rules."):
            one_cell = Field(block.field, Shown(Number(), "Set before the game."), Vocabulary(()))
            return rule_fields(self.knowledge).get(block.field.removeprefix("rules."), one_cell)
        return shown_fields(self.knowledge)[block.field]

    def cap(self, block: Block) -> int:
        field = self.field(block)
        return len(field.vocabulary) - 1 if isinstance(field.shown.kind, Name) else block.cap

    def kept(self, forgotten: int) -> Floats:
        """A factor for each feature that blanks the memories with these bits."""
        factors = np.ones(self.size, np.float32)
        for block in self.blocks:
            if self.field(block).memory_bit & forgotten:
                factors[self.spans[block.name]] = 0
        return factors

    def _groups(self, block: Block) -> list[int]:
        field = self.field(block)
        of_cells = field.vocabulary.groups if field.shown.kind.cell_per_name else (NONE,)
        if block.form == Form.REMEMBERED:
            return [NONE]
        if block.form == Form.BY_SUIT:
            return list(of_cells[:: len(of_cells) // SUITS])
        if block.form == Form.TALLY:
            return list(of_cells[: block.cap])
        if block.form == Form.ONE_HOT and isinstance(field.shown.kind, Name):
            return list(field.vocabulary.groups)
        if block.form in (Form.ONE_HOT, Form.PLACE):
            return [group for group in of_cells for _ in range(block.cap + 1)]
        return list(of_cells)
