"""How rules say what happened.

While a host wants events, `s.event_log` is the address of a buffer: a count, and then the entries. Otherwise it is 0,
and an event costs one comparison.
"""

import ctypes
import inspect
from typing import Any

from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

from kortspill.envs.jit.compiler import rule
from kortspill.envs.spec.events import Entry
from kortspill.envs.spec.fields import NONE
from kortspill.envs.spec.records import Ints
from kortspill.envs.spec.table import State

ENTRY_CELLS = len(Entry._fields)
# In one step. Entries beyond these are counted and not written.
MOST_ENTRIES = 16_384
LOG_CELLS = 1 + MOST_ENTRIES * ENTRY_CELLS


def emit(
    s: State,
    kind: int,
    seat: int = NONE,
    other: int = NONE,
    card: int = NONE,
    count: int = NONE,
    cause: int = NONE,
    detail: int = NONE,
) -> None:
    """Log an event. A card counts as one, unless `count` says more.

    Within a move, entries that follow each other and differ only in card and count become one event.
    """
    if s.event_log:
        cells = (ctypes.c_int32 * LOG_CELLS).from_address(int(s.event_log))
        start = 1 + cells[0] * ENTRY_CELLS
        cells[0] += 1
        if start < LOG_CELLS:
            cells[start : start + ENTRY_CELLS] = [int(one) for one in (kind, seat, other, card, count, cause, detail)]


@rule
def emit_cards(s: State, kind: int, seat: int, other: int, cards: Ints, cause: int) -> None:
    """Log one event with `cards[card]` of each card."""
    if s.event_log:
        for card in range(len(cards)):
            if cards[card]:
                emit(s, kind, seat, other, card, cards[card], cause)


# As a `@rule`, `emit` would be compiled anew for each mix of arguments, and be a call even with the log off.
class _EmitTemplate(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        typed = signature(types.none, args[0], *[types.int64] * ENTRY_CELLS)
        return typed.replace(pysig=inspect.signature(emit))


def _generate_emit(context: Any, builder: Any, typed: Any, arguments: Any) -> Any:
    state, *values = arguments
    cell, wide = cgutils.int32_t, values[0].type
    address = builder.load(cgutils.get_record_member(builder, state, typed.args[0].offset("event_log"), wide))
    with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, address)):
        cells = builder.inttoptr(address, cell.as_pointer())
        count = builder.load(cells)
        builder.store(builder.add(count, cell(1)), cells)
        with builder.if_then(builder.icmp_unsigned("<", count, cell(MOST_ENTRIES))):
            entry = builder.gep(cells, [builder.mul(count, cell(ENTRY_CELLS))])
            for place, value in enumerate(values, 1):
                builder.store(builder.trunc(value, cell), builder.gep(entry, [cell(place)]))
    return context.get_dummy_value()


vars(emit)["generated_by"] = _generate_emit
infer_global(emit)(_EmitTemplate)
lower_builtin(emit, types.Record, *[types.int64] * ENTRY_CELLS)(_generate_emit)
