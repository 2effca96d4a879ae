"""The view: all that one seat knows, as plain JSON, to and from the engine's records."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypedDict

import numpy as np

from kortspill.common.errors import KortspillError, quote
from kortspill.common.settings import tidy_keys
from kortspill.envs.engine.encoder import plan_for
from kortspill.envs.engine.kernels import kernels_of
from kortspill.envs.engine.tables import Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.rulekit.unseen import SurplusError
from kortspill.envs.spec.features import Layout
from kortspill.envs.spec.game import Game, Mask
from kortspill.envs.spec.records import CELL, Floats, Records, blank, copy_shared, rule_fields, shown_fields
from kortspill.envs.views.schema import check_fields

View = dict[str, Any]

HEADER = ("game", "players", "rules")


class Observation(TypedDict):
    observation: Floats
    action_mask: Mask


def write_view(tables: Tables, row: int, seat: int) -> View:
    variant, game = tables.variant, tables.game
    k = tables.know(tables.rows[row : row + 1], np.array([seat], np.int64))[0]
    view = _header(variant)
    for name, field in shown_fields(game.knowledge).items():
        view[name] = field.dump(k, variant.players)
    view["legal"] = _move_names(game, tables.mask(row, seat))
    return view


def _header(variant: Variant) -> View:
    return {"game": variant.game.name, "players": variant.players, "rules": variant.rules}


def _move_names(game: Game, mask: Mask) -> list[str]:
    return [game.moves.names[move] for move in np.flatnonzero(mask)]


@dataclass(frozen=True)
class Position:
    """A view that has been read and checked."""

    view: View  # as given, in our spelling, with all rules, the derived fields and the legal moves
    variant: Variant
    knowledge: Records  # of one record
    # One table that fits the view. Where the unseen cards lie in it means nothing until a redeal.
    tables: Tables
    mask: Mask

    def observe(self, layout: Layout | None = None) -> Floats:
        game = self.variant.game
        layout = layout or game.layout
        features = np.empty(layout.size, np.float32)
        k, plan = self.knowledge[0], plan_for(layout, self.variant.players)
        kernels_of(game).encode(self.knowledge.view(CELL), *plan, int(k["seat"]), features)
        return features * layout.kept(k["forgotten"]) if k["forgotten"] else features


def encode(view: Mapping[str, Any], env_version: int | None = None) -> Observation:
    """The observation and action mask that the environments give for this view."""
    position = read_view(view)
    _, layout, moves = position.variant.spaces(env_version)
    if position.mask[moves:].any():
        raise KortspillError(f"The view's 'legal' has {position.view['legal'][-1]!r}, which needs a newer env_version.")
    return {"observation": position.observe(layout), "action_mask": position.mask[:moves]}


def as_view(value: object) -> View:
    if not isinstance(value, Mapping):
        raise KortspillError(f"A view is an object of names and values, not {quote(value)}.")
    return tidy_keys(value)


def read_view(view: Mapping[str, Any]) -> Position:
    try:
        view = as_view(view)
        variant = _read_variant(view)
        game = variant.game
        derived = {name: field for name, field in shown_fields(game.knowledge).items() if field.shown.derived}
        given = check_fields(game, {name: value for name, value in view.items() if name not in (*HEADER, *derived)})
    except RecursionError:
        raise KortspillError("The view is nested far too deeply.") from None

    knowledge = _read_knowledge(variant, given)
    k = knowledge[0]
    tables = _restore(variant, k, given)
    if derived:
        worked_out = tables.know(tables.rows, np.array([k.seat], np.int64))[0]
        for name, field in derived.items():
            k[name] = worked_out[name]
            given[name] = field.dump(k, variant.players)

    mask = np.zeros(len(game.moves), np.int8)
    if "legal" in given:
        _check_held(game, given)
        mask[[game.moves.index[move] for move in given["legal"]]] = 1
    elif k.to_move:
        tables.refresh(tables.rows)
        mask = tables.mask(0, k.seat)
    return Position({**_header(variant), **given, "legal": _move_names(game, mask)}, variant, knowledge, tables, mask)


def _restore(variant: Variant, k: Any, given: View) -> Tables:
    tables = Tables(variant, 1)
    tables.states[:] = variant.template
    s = tables.states[0]
    copy_shared(k, s)
    s.actor = k.seat if k.to_move else k.turn
    if k.over and (k.to_move or given.get("legal")):
        raise KortspillError("The view says that the game is 'over', so nobody is 'to_move' and nothing is 'legal'.")
    try:
        variant.game.restore(k, s)
    except SurplusError as error:
        places = [repr(name) for name, value in given.items() if json.dumps(error.card) in json.dumps(value)]
        raise KortspillError(f"{error} See {' and '.join(places)}.") from None
    return tables


def _check_held(game: Game, given: View) -> None:
    """An app's own rules decide what is legal, but under none can a seat part with cards that it lacks."""
    fields, held = shown_fields(game.knowledge), []
    for name in given.keys() & game.held_in:
        held += given[name][given["seat"]] if fields[name].shown.by_seat else given[name]
    for name in given["legal"]:
        move = game.typed_moves[game.moves.index[name]]
        found, wanted = sum(card in move.needs for card in held), move.count or 1
        if move.needs and found < wanted:
            places, cards = " or ".join(map(repr, game.held_in)), ", ".join(move.needs)
            lack = f"it needs {wanted} of {cards}, and the seat has {found or 'none'}"
            lack = f"{cards!r} is not" if wanted == len(move.needs) == 1 else lack
            raise KortspillError(f"The view's 'legal' has {name!r}, but {lack} in {places}.")


def _read_variant(view: Mapping[str, Any]) -> Variant:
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
        elif not field.shown.derived:
            default = field.shown.default
            field.load([default] * variant.players if field.shown.by_seat else default, k, variant.players)
    return knowledge
