"""Write a layout's features from a knowledge record.

All addresses and all arithmetic are worked out in advance, so the compiled loop only looks values up.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from kortspill.envs.jit.compiler import inlined
from kortspill.envs.spec.features import PACK_SUITS, Block, Form, Layout
from kortspill.envs.spec.fields import NONE
from kortspill.envs.spec.records import Floats, Ints, Records, cell_of

# Addresses are unsigned, which spares compiled code the check for a negative index.
_STEP = {"source": "u4", "target": "u4", "table": "u4", "cap": "i4", "run": "u4", "form": "i4", "least": "i4"}
STEP = np.dtype((np.record, list(_STEP.items())))
ENTRY = np.dtype((np.record, [("place", "u4"), ("value", "f4")]))
DIRECTIONS = (1, -1)
# A scaled field of so many cells or more is one step, which the compiler turns into vector code.
LONG_RUN = 16
AT_ONCE = 6

Lookup = tuple[tuple[int, float], ...]


class Plan(NamedTuple):
    steps: Records  # by viewer and direction of play
    entries: Records  # the steps' tables, end to end. A step points to the entry for the value 0.


@lru_cache(maxsize=256)
def plan_for(layout: Layout, players: int) -> Plan:
    return plans_for(layout, [players])[0]


def plans_for(layout: Layout, player_counts: Sequence[int]) -> list[Plan]:
    """They share their entries."""
    starts: dict[tuple[int, ...], int] = {}
    entries: list[tuple[int, float]] = []

    def steps_for(players: int, viewer: int, direction: int) -> list[tuple[int, ...]]:
        runs: list[tuple[int, ...]] = []
        singles: list[tuple[int, ...]] = []
        for block in layout.blocks:
            # Only a place depends on who looks.
            looking = (players, viewer, direction) if block.form == Form.PLACE else (0, 0, 1)
            table = _table(block.form, layout.cap(block), *looking)
            least = PACK_SUITS * block.packs if block.form == Form.TALLY else block.least
            for source, target, run in _addresses(layout, block, players, viewer, direction):
                if (target, *looking) not in starts:
                    starts[target, *looking] = len(entries) - NONE
                    entries.extend((target + offset, value) for offset, value in table)
                (runs if run else singles).append(
                    (source, target, starts[target, *looking], len(table) - 2, run, block.form, least)
                )
        return runs + singles + singles[-1:] * (-len(singles) % AT_ONCE)

    steps = [
        [[steps_for(players, viewer, direction) for direction in DIRECTIONS] for viewer in range(players)]
        for players in player_counts
    ]
    shared = np.array(entries, ENTRY)
    return [Plan(np.array(own, STEP), shared) for own in steps]


@lru_cache(maxsize=256)
def _table(form: Form, cap: int, players: int, viewer: int, direction: int) -> Lookup:
    """For an empty cell and then for each value from 0: which of the cell's features to set, and to what."""
    if form == Form.REMEMBERED:
        return (0, 1), (0, 1)
    if form == Form.PLACE:
        return (0, 0), *((min((seat - viewer) * direction % players, cap), 1) for seat in range(players))
    if form == Form.ONE_HOT:
        return (0, 0), *((value, 1) for value in range(cap + 1))
    return (0, 0), *((0, value / cap if form == Form.SCALED else 1 / (1 + value)) for value in range(cap + 1))


def _addresses(layout: Layout, block: Block, players: int, viewer: int, direction: int) -> list[tuple[int, int, int]]:
    field, span = layout.field(block), layout.spans[block.name]
    cells = len(field.vocabulary) if field.shown.kind.cell_per_name else 1
    stride = len(layout.whole_field(block).vocabulary) if field.shown.kind.cell_per_name else 1
    first = cell_of(layout.knowledge, field.name) + (block.names.start if block.names else 0)
    width = (span.stop - span.start) // len(block.seats)
    addresses = []
    for index, steps in enumerate(block.seats):
        if abs(steps) >= players:
            continue
        seat = (viewer + steps * direction) % players if field.shown.by_seat else 0
        source, target = first + seat * stride, span.start + index * width
        if block.form in (Form.TALLY, Form.BY_SUIT):
            addresses.append((source, target, cells // PACK_SUITS))
        elif block.form == Form.SCALED and cells >= LONG_RUN:
            addresses.append((source, target, cells))
        else:
            count = 1 if block.form == Form.REMEMBERED else cells
            addresses += [(source + cell, target + cell * (width // cells), 0) for cell in range(count)]
    return addresses


@inlined
def _look_up(cells: Ints, step: Any, entries: Any) -> tuple[int, float]:
    entry = entries[np.uint32(step.table + min(cells[step.source], step.cap))]
    return entry.place, entry.value


@inlined
def write_features(cells: Ints, steps: Any, entries: Any, features: Floats) -> None:
    """`cells` is a knowledge record seen as a flat array."""
    for index in range(len(features)):
        features[index] = 0
    runs = 0
    while runs < len(steps) and steps[runs].run:
        step = steps[runs]
        source, target = cells[step.source :], features[step.target :]
        cap, unit = np.int32(step.cap), entries[step.table + 1].value
        if step.form == Form.BY_SUIT:
            for suit in range(PACK_SUITS):
                count, cards = 0, source[suit * step.run :]
                for rank in range(step.run):
                    count += int(cards[rank] >= step.least)
                target[suit] = min(count, step.cap) / step.cap
        elif step.form == Form.TALLY:
            for rank in range(step.run):
                count = 0
                for suit in range(PACK_SUITS):
                    count += source[np.uint32(suit * step.run + rank)]
                target[rank] = min(count, step.least) / step.least
        else:
            for index in range(step.run):
                target[index] = np.float32(max(min(source[index], cap), np.int32(0))) * unit
        runs += 1
    # Look up several before storing any. Many processors hold each load back until all earlier stores
    # have their address, which makes one at a time three times as slow.
    for first in range(runs, len(steps), AT_ONCE):
        some = steps[first:]
        for place, value in (
            _look_up(cells, some[0], entries),
            _look_up(cells, some[1], entries),
            _look_up(cells, some[2], entries),
            _look_up(cells, some[3], entries),
            _look_up(cells, some[4], entries),
            _look_up(cells, some[5], entries),
        ):
            features[place] = value
