"""The view: all that one seat knows, as plain JSON, to and from the engine's records."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypedDict

import numpy as np
import pydantic

from kortspill.envs.encoder import plan_for
from kortspill.envs.errors import KortspillError, quote, unknown
from kortspill.envs.features import Layout
from kortspill.envs.fields import Name, Vocabulary
from kortspill.envs.game import Game, Mask
from kortspill.envs.kernels import kernels_of
from kortspill.envs.records import CELL, Floats, Records, blank, copy_shared, rule_fields, shown_fields
from kortspill.envs.tables import Tables, layout_of
from kortspill.envs.variant import Variant

View = dict[str, Any]


class Observation(TypedDict):
    observation: Floats
    action_mask: Mask


def write_view(tables: Tables, row: int, seat: int) -> View:
    variant, game = tables.variant, tables.game
    k = tables.know(tables.rows[row : row + 1], np.array([seat], np.int64))[0]
    view: View = {"game": game.name, "players": variant.players, "rules": variant.rules}
    for name, field in shown_fields(game.knowledge).items():
        view[name] = field.dump(k, variant.players)
    view["legal"] = _move_names(game, tables.mask(row, seat))
    return view


def _move_names(game: Game, mask: Mask) -> list[str]:
    return [game.moves.names[move] for move in np.flatnonzero(mask)]


@dataclass(frozen=True)
class Position:
    """A view that has been read and checked."""

    view: View  # as given, with its legal moves
    variant: Variant
    knowledge: Records  # of one record
    # One table that fits the view. Where the unseen cards lie in it means nothing until a redeal.
    tables: Tables
    mask: Mask

    def observe(self, layout: Layout | None = None) -> Floats:
        game = self.variant.game
        layout = layout or layout_of(game)
        features = np.empty(layout.size, np.float32)
        k, plan = self.knowledge[0], plan_for(layout, self.variant.players)
        kernels_of(game).encode(self.knowledge.view(CELL), *plan, int(k["seat"]), features)
        return features * layout.kept(k["forgotten"]) if k["forgotten"] else features


def encode(view: Mapping[str, Any]) -> Observation:
    """The observation and action mask that the environments give for this view."""
    position = read_view(view)
    return {"observation": position.observe(), "action_mask": position.mask}


def read_view(view: Mapping[str, Any]) -> Position:
    variant = _read_variant(view)
    game = variant.game
    given = {name: value for name, value in view.items() if name not in ("game", "players", "rules")}
    try:
        _view_model(game).model_validate(given)
    except pydantic.ValidationError as error:
        raise KortspillError(_explain(error, game)) from None

    knowledge = _read_knowledge(variant, given)
    k = knowledge[0]
    tables = Tables(variant, 1)
    tables.states[:] = variant.template
    s = tables.states[0]
    copy_shared(k, s)
    s.actor = k.seat if k.to_move else k.turn
    game.restore(k, s)

    mask = np.zeros(len(game.moves), np.int8)
    if "legal" in given:
        mask[[game.moves.index[move] for move in given["legal"]]] = 1
    elif k.to_move:
        tables.refresh(tables.rows)
        mask = tables.mask(0, k.seat)
    return Position({**view, "legal": _move_names(game, mask)}, variant, knowledge, tables, mask)


def _read_variant(view: Mapping[str, Any]) -> Variant:
    if not isinstance(view, Mapping):
        raise KortspillError(f"A view is an object of names and values, not {quote(view)}.")
    for name in ("game", "players"):
        if view.get(name) is None:
            raise KortspillError(f"The view has no {name!r}.")
    header = view["game"], view["players"], view.get("rules")
    try:
        return _cached_variant(json.dumps(header))
    except TypeError:
        return Variant.of(*header)


@lru_cache(maxsize=64)
def _cached_variant(header: str) -> Variant:
    return Variant.of(*json.loads(header))


def _read_knowledge(variant: Variant, given: View) -> Records:
    knowledge = blank(variant.game.knowledge)
    k = knowledge[0]
    for name in ("rules", "players", *rule_fields(variant.game.knowledge)):
        k[name] = variant.template[0][name]
    turn = given.get("turn", given["seat"])
    given = {"turn": turn, "to_move": turn == given["seat"] and not given.get("over"), **given}
    for name, field in shown_fields(variant.game.knowledge).items():
        if name in given:
            field.load(given[name], k, variant.players)
        elif field.shown.memory:
            k.forgotten |= field.memory_bit
        else:
            default = field.shown.default
            field.load([default] * variant.players if field.shown.by_seat else default, k, variant.players)
    return knowledge


@cache
def _view_model(game: Game) -> type[pydantic.BaseModel]:
    fields: dict[str, Any] = {
        name: (field.annotation(), ... if field.required else None)
        for name, field in shown_fields(game.knowledge).items()
    }
    fields["legal"] = (pydantic.conlist(Name().annotation(game.moves), max_length=len(game.moves)), None)
    return pydantic.create_model("View", __config__=pydantic.ConfigDict(extra="forbid", strict=True), **fields)


def _explain(error: pydantic.ValidationError, game: Game) -> str:
    # A misspelt field also leaves one missing, and the misspelling is the cause.
    problem = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
    name = str(problem["loc"][0])
    vocabularies: dict[str, Vocabulary] = {"legal": game.moves}
    vocabularies |= {name: field.vocabulary for name, field in shown_fields(game.knowledge).items()}
    if name not in vocabularies:
        return unknown(f"field of a {game.name} view", name, vocabularies)
    if problem["type"] == "missing":
        return f"The view has no {name!r}."
    if problem["type"] == "literal_error" and vocabularies[name]:
        return f"In the view's {name!r}: {unknown('name', problem['input'], vocabularies[name].names)}"
    return f"In the view's {name!r}: {problem['msg']}, not {quote(problem['input'])}."
