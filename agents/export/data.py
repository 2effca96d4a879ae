"""The constant data that tells the core about one game and its bots. `core.memory.Memory` has its regions."""

import math
import re
from collections.abc import Iterator
from dataclasses import astuple, is_dataclass
from itertools import accumulate, chain, product
from string import Formatter
from typing import Any

import numpy as np

from kortspill.agents.export.core import memory
from kortspill.agents.export.core.events import EVENT_KEYS
from kortspill.agents.export.core.memory import ALIGNMENT, BASES, REGIONS, Base, BotForm, EventForm, Piece, Stored
from kortspill.agents.export.core.requests import DEAL_KEYS, DIRECTORY
from kortspill.agents.export.core.views import KNOWN, VIEW_KEYS
from kortspill.agents.export.fields import CELL_BYTES, Fields, compact, fixed_rules
from kortspill.agents.export.kit import Kit
from kortspill.agents.export.pools import Pools
from kortspill.agents.heuristic.bot import strategies
from kortspill.agents.naming import MASTER
from kortspill.agents.neural.choice import DRAWS
from kortspill.agents.neural.compiled.forward import ForwardPass
from kortspill.agents.neural.compiled.program import LOGITS
from kortspill.agents.neural.levels import skill_of
from kortspill.agents.neural.manifest import value_layers
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.search.budget import MASTERS_BUDGET
from kortspill.agents.search.master import default_rules
from kortspill.agents.search.race import roles_of
from kortspill.common.errors import KortspillError
from kortspill.envs.engine.encoder import DIRECTIONS, plans_for
from kortspill.envs.engine.kernels import direction_cell
from kortspill.envs.engine.variant import REFUSAL_NUMBERS, unprepared
from kortspill.envs.rulekit.log import LOG_CELLS
from kortspill.envs.spec import MAX_SEATS, NONE, Options
from kortspill.envs.spec.network import policy_layers
from kortspill.envs.spec.records import blank, cell_of, dtype_of, rule_fields, shown_fields
from kortspill.envs.views import saves
from kortspill.envs.views.checksum import LONGEST_WORD

# How much longer than the export's own the text of a deal's house rules may be.
SPARE_RULE_BYTES = 1024
# The most keys of an object within a view or a save.
INNER_SLOTS = 64
LONG = 8


def data_of(kit: Kit) -> bytes:
    return _Data(kit).packed()


def about(kit: Kit) -> dict[str, Any]:
    """What an app can ask a kit about itself."""
    game = kit.game
    return {
        "game": game.name,
        "title": game.title,
        "version": game.version,
        "min_players": game.players[0],
        "max_players": game.players[-1],
        "players": kit.variant.players,
        "rules": kit.variant.rules,
        "fixed_rules": fixed_rules(game),
        "bot": kit.default_bot,
        "bots": kit.bots,
        "has_skill_dial": kit.has_dial,
        "moves": game.moves.names,
    }


def _aligned(size: int, to: int = ALIGNMENT) -> int:
    return -(-size // to) * to


class _Data:
    def __init__(self, kit: Kit) -> None:
        self._kit, self._game, self._pools = kit, kit.game, Pools()
        self._places: dict[str, tuple[int, int]] = {}  # each region's offset from its base, and its count
        self._sizes = {
            Base.DATA: CELL_BYTES * (DIRECTORY + 3 * len(REGIONS)),
            Base.WORK: 2 * LONG * len(REGIONS),
            Base.TABLE: 0,
        }
        self._contents: dict[str, Any] = {name: [] for name, base in BASES.items() if base == Base.DATA}

    def packed(self) -> bytes:
        self._lay_out_position()
        self._describe_game()
        self._describe_bots()
        self._place("step_log", LOG_CELLS)
        self._places["work"], self._places["cells"] = (0, size := self._sizes[Base.WORK]), (0, size // CELL_BYTES)
        self._contents["kit"] = [self._head()]
        parts = {}
        for name, content in (self._contents | self._pools.regions()).items():
            rows = [astuple(row) for row in content] if len(content) and is_dataclass(content[0]) else content
            parts[name] = np.array(rows, REGIONS[name].dtype)
            self._place(name, len(content))
        directory = [(BASES[name], *self._places.get(name, (0, 0))) for name in REGIONS]
        start = np.array([self._sizes[Base.WORK], self._sizes[Base.TABLE], *chain(*directory)], np.int32).tobytes()
        data = bytearray(start.ljust(self._sizes[Base.DATA], b"\0"))
        for name, part in parts.items():
            data[self._places[name][0] : self._places[name][0] + part.nbytes] = part.tobytes()
        return bytes(data)

    def _place(self, name: str, count: int) -> int:
        base = BASES[name]
        at = _aligned(self._sizes[base], LONG if base == Base.TABLE else ALIGNMENT)
        self._places[name], self._sizes[base] = (at, count), at + count * REGIONS[name].dtype.itemsize
        return at

    def _lay_out_position(self) -> None:
        game = self._game
        state, knowledge, moves = dtype_of(game.state).itemsize, dtype_of(game.knowledge).itemsize, len(game.moves)
        longs = _aligned(state + moves, LONG) // LONG
        self._state_at, self._knowledge_at = self._place("position", longs), self._place("knowledge", knowledge)
        self._places["state"], self._places["mask"] = (self._state_at, state), (self._state_at + state, moves)
        self._places["knowledge_cells"] = self._knowledge_at, knowledge // CELL_BYTES
        keys = len(shown_fields(game.knowledge)), len(game.options.model_fields), len(saves.saved_fields(game))
        counts = {"call": 1, "word": LONGEST_WORD, "slots": max(keys) + INNER_SLOTS, "draws": DRAWS + 1}
        counts |= {"numbers": REFUSAL_NUMBERS, "reals": max(moves, MAX_SEATS), "head": 1, "saved_position": longs}
        counts |= {"rules": len(compact(self._kit.variant.rules)) + SPARE_RULE_BYTES, "log": 0}
        counts |= {"allowed": moves, "logits": moves, "tried_position": longs}
        counts |= {"progress": 1, "race": 1, "entrants": moves + 1, "root": longs, "redealt": longs}
        for name, count in counts.items():
            self._place(name, count)

    def _describe_game(self) -> None:
        game, pools, home = self._game, self._pools, self._kit.variant.options
        pieces = [list(self._pieces(refusal)) for refusal in game.refusals]
        self._contents |= {
            "templates": [
                self._template(count, options) for count in game.players for options in (game.options(), home)
            ],
            "fields": Fields(self._kit, pools, self._state_at, self._knowledge_at).described(),
            "stored": [*map(self._stored, saves.saved_fields(game))],
            "refusals": [0, *accumulate(map(len, pieces))],
            "pieces": [*chain(*pieces)],
            "known": [cell_of(game.knowledge, name) for name in KNOWN],
        }
        for kind, twin in zip(game.events.kinds, saves.twins(game), strict=True):
            detail = pools.name(kind.detail) if kind.detail else NONE
            values = pools.list(kind.values) if kind.values else NONE
            self._contents["event_forms"].append(EventForm(pools.name(kind.name), twin, kind.private, detail, values))
        for name in ("rules", "players", *rule_fields(game.knowledge)):
            source = self._state_at // CELL_BYTES + cell_of(game.state, name)
            target = self._knowledge_at // CELL_BYTES + cell_of(game.knowledge, name)
            self._contents["carried"] += source, target, dtype_of(game.knowledge)[name].itemsize // CELL_BYTES

    def _template(self, players: int, options: Options) -> int:
        try:
            options.check(players)
            return self._pools.patch(self._state_at, unprepared(self._game, players, options))
        except KortspillError as error:
            return ~self._pools.name(str(error))

    def _stored(self, name: str) -> Stored:
        dtype: Any = dtype_of(self._game.state)
        own, offset = dtype.fields[name][:2]
        strides = (math.prod(own.shape[first:]) for first in range(len(own.shape) + 1))
        return Stored(self._state_at + offset, own.base.itemsize, self._pools.numbers(strides))

    def _pieces(self, refusal: str) -> Iterator[Piece]:
        rules = list(self._game.options.model_fields)
        for text, braced, _, _ in Formatter().parse(refusal):
            name, item = re.findall(r"(\w*)(?:\[(\d+)\])?", braced or "")[0]
            number = REFUSAL_NUMBERS if name == "players" else int(name) if name.isdigit() else NONE
            yield Piece(self._pools.name(text), number, rules.index(name) if name in rules else NONE, int(item or NONE))

    def _describe_bots(self) -> None:
        checkpoint, own = self._kit.network, list(strategies(self._game))
        searched = NONE if self._kit.masters_strategy is None else own.index(self._kit.masters_strategy)
        forms = {name: BotForm(NONE, skill_of(name)) for name in self._kit.levels}
        forms = {MASTER: BotForm(searched, searches=True)} | {name: BotForm(at) for at, name in enumerate(own)} | forms
        self._contents |= {
            "bot_forms": [forms[name] for name in self._kit.bots],
            "settings": [MASTERS_BUDGET.settings(self._game, checkpoint.metadata if checkpoint else searched)],
            "roles": roles_of(self._game),
        }
        if checkpoint:
            metadata = checkpoint.metadata
            # In the order that an export has them, so that exporting one again gives the same core.
            layers = *policy_layers(metadata.layers), *value_layers(metadata.layers)
            forward = ForwardPass(layers, metadata.shapes, checkpoint.weights)
            self._contents |= zip(("layer_steps", "addresses", "weights", "ports"), forward.arrays, strict=True)
            if masters := self._kit.masters_network:
                _, _, weights, _ = ForwardPass(layers, metadata.shapes, masters.weights).arrays
                self._contents["masters_halves"] = weights.view(np.uint32) >> 16
                first_cell = self._state_at // CELL_BYTES
                self._contents["default_rules"] = (default_rules(self._game) + np.array([first_cell, 0])).ravel()
                self._place("masters_weights", len(weights))
            self._contents["levels"] = metadata.settings
            values = self._place("values", forward.program.cell_count)
            self._places["outputs"] = values + CELL_BYTES * forward.program.ports[LOGITS], len(metadata.moves)
        if self._kit.checkpoint:
            self._describe_features(self._kit.checkpoint.metadata)

    def _describe_features(self, metadata: BotMetadata) -> None:
        """The plans have most of their steps in common, so each lists the numbers of its steps."""
        layout, counts = metadata.layout, self._kit.seat_counts
        steps: dict[Any, int] = {}
        starts: dict[tuple[int, ...], int] = {}
        spans, listed = np.zeros((counts[-1] + 1, MAX_SEATS, len(DIRECTIONS), 2), np.int32), list[int]()
        for players, plan in zip(counts, plans := plans_for(layout, counts), strict=True):
            for viewer, direction in product(range(players), range(len(DIRECTIONS))):
                own = tuple(steps.setdefault(step, len(steps)) for step in plan.steps[viewer, direction].tolist())
                if starts.setdefault(own, len(listed)) == len(listed):
                    listed += own
                spans[players, viewer, direction] = starts[own], starts[own] + len(own)
        self._contents |= {"plans": spans.ravel(), "plan_steps": listed, "steps": [*steps], "entries": plans[0].entries}
        for block in layout.blocks:
            span = layout.spans[block.name]
            self._contents["memories"] += span.start, span.stop, layout.memory_bits(block)
        self._place("plan", max(map(len, starts)))
        self._place("features", layout.size)

    def _blank_view(self) -> int:
        knowledge = blank(self._game.knowledge)
        for field in shown_fields(self._game.knowledge).values():
            shown = field.shown
            if shown.default is not ... and not (shown.memory or shown.derived or field.name in ("turn", "to_move")):
                field.load([shown.default] * field.seats if shown.by_seat else shown.default, knowledge[0], field.seats)
        return self._pools.patch(self._knowledge_at, knowledge)

    def _head(self) -> memory.Kit:
        kit, game, pools = self._kit, self._game, self._pools
        metadata = kit.network and kit.network.metadata
        unlearned = metadata.unlearned_moves if metadata else slice(0, 0)
        return memory.Kit(
            game=pools.name(game.name),
            about=pools.name(compact(about(kit))),
            save_format=pools.name(saves.FORMAT),
            moves=pools.list(game.moves.names),
            cards=pools.list(game.cards.names),
            causes=pools.list(cause.name for cause in game.events.causes),
            event_names=pools.list(kind.name for kind in game.events.kinds),
            bots=pools.list(kit.bots),
            field_names=pools.list(shown_fields(game.knowledge)),
            rule_names=pools.list(game.options.model_fields),
            stored_names=pools.list(saves.saved_fields(game)),
            deal_keys=pools.list(DEAL_KEYS),
            save_keys=pools.list(saves.KEYS),
            event_keys=pools.list(EVENT_KEYS),
            view_keys=pools.list(VIEW_KEYS),
            game_version=game.version,
            fewest_players=game.players[0],
            most_players=game.players[-1],
            fewest_seats=kit.seat_counts[0],
            most_seats=kit.seat_counts[-1],
            players=kit.variant.players,
            bot=kit.bots.index(kit.default_bot),
            master=kit.bots.index(MASTER) if kit.has_master else NONE,
            dial_bot=kit.bots.index("hard") if kit.has_dial else NONE,
            has_fixed_rules=bool(fixed_rules(game)),
            head_size=self._places["saved_position"][0],
            blank_knowledge=pools.patch(self._knowledge_at, blank(game.knowledge)),
            blank_view=self._blank_view(),
            event_log=cell_of(game.state, "event_log") * CELL_BYTES // LONG,
            bot_rng=cell_of(game.state, "bot_rng") * CELL_BYTES // LONG,
            players_at=self._state_at // CELL_BYTES + cell_of(game.state, "players"),
            actor=self._state_at // CELL_BYTES + cell_of(game.state, "actor"),
            over=self._state_at // CELL_BYTES + cell_of(game.state, "over"),
            deals=self._state_at // CELL_BYTES + cell_of(game.state, "deals"),
            direction=direction_cell(game),
            temperature=metadata.temperature if metadata else 0,
            is_restrained=bool(kit.checkpoint and kit.checkpoint.metadata.restrained),
            network_moves=len(kit.checkpoint.metadata.moves) if kit.checkpoint else 0,
            unlearned_start=unlearned.start,
            unlearned_stop=unlearned.stop,
        )
