"""A game that a kit saved, opened in Python. docs/kit.md describes the format, and the kit's core writes it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from kortspill.common.errors import KortspillError, quote
from kortspill.envs.engine.kernels import know_table
from kortspill.envs.engine.logged import Logged, LoggedTables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import NONE, Game
from kortspill.envs.spec.events import Entry
from kortspill.envs.spec.records import blank, dtype_of, rule_fields
from kortspill.envs.views.checksum import checksum_of

FORMAT, VERSION = "kortspill-save", 1
MAX_BYTES = 64 * 2**20
KEYS = ("format", "format_version", "game", "game_version", "players", "rules", "state", "events", "checksum")
# The players and the rules give these, or no game needs them to go on.
_UNSAVED = ("rules", "players", "event_log", "training_rewards", "slip", "reaction")


def saved_fields(game: Game) -> list[str]:
    return [name for name in dtype_of(game.state).names or () if name not in (*_UNSAVED, *rule_fields(game.state))]


def twins(game: Game) -> list[int]:
    """For each kind of event, how many earlier ones have its name."""
    names = [kind.name for kind in game.events.kinds]
    return [names[:number].count(name) for number, name in enumerate(names)]


def is_save(document: object) -> bool:
    return isinstance(document, Mapping) and document.get("format") == FORMAT


def read_save(save: Any) -> LoggedTables:
    """One table, from the JSON value of a save."""
    if not is_save(save):
        raise KortspillError(f"This is no saved game from kortspill: {quote(save)}")
    if isinstance(version := save.get("format_version"), int) and version > VERSION:
        raise KortspillError(f"The saved game has the newer format {version}. Upgrade kortspill.")
    for key in set(KEYS) - set(save):
        raise KortspillError(f"The saved game is damaged: it has no {key!r}.")
    try:
        if checksum_of({key: value for key, value in save.items() if key != "checksum"}) != save["checksum"]:
            raise KortspillError("The saved game is damaged: its checksum does not fit.")
        return _tables(save)
    except KortspillError:
        raise
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise KortspillError(f"The saved game does not fit the rules: {error!r}.") from None


def _tables(save: Mapping[str, Any]) -> LoggedTables:
    variant = Variant.of(save["game"], save["players"], save["rules"])
    game, tables = variant.game, LoggedTables(variant, 1)
    if save["game_version"] > game.version:
        raise KortspillError(f"The saved game is of the newer version {save['game_version']} of {game.name}.")
    tables.states[:] = variant.template
    for name in set(saved_fields(game)) & set(save["state"]):
        cells = tables.states[name]
        _fill(cells.view(f"i{cells.itemsize}"), [save["state"][name]])
    _try_uncompiled(tables)
    kinds = {(kind.name, twin): at for at, (kind, twin) in enumerate(zip(game.events.kinds, twins(game), strict=True))}
    tables.log(0).extend(_event(game, kinds[event["kind"], event.get("twin", 0)], event) for event in save["events"])
    tables.games_started += 1
    tables.refresh(tables.rows)
    return tables


def _fill(cells: Any, values: list[Any]) -> None:
    """A newer release's array may be longer than the saved one."""
    for index, value in enumerate(values):
        if cells.ndim > 1:
            _fill(cells[index], value)
        else:
            cells[index] = np.uint64(value).view(np.int64) if isinstance(value, str) else value


def _try_uncompiled(tables: LoggedTables) -> None:
    """The compiled rules check no index, and these raise where those would read outside an array."""
    game, s = tables.game, tables.states[0]
    if not (0 <= s.actor < s.players and 0 <= s.turn < s.players) or game.count_cards(s).min(initial=0) < 0:
        raise ValueError("the position is impossible")
    for seat in range(s.players):
        know_table(s, seat, k := blank(game.knowledge)[0])
        game.know(s, seat, k)
    if not s.over:
        game.legal(s, np.zeros(len(game.moves), np.int8))


def _event(game: Game, kind: int, event: Mapping[str, Any]) -> Logged:
    seat, other, count, detail = (event.get(key, NONE) for key in ("seat", "other", "count", "detail"))
    cause = [cause.name for cause in game.events.causes].index(event["cause"]) if "cause" in event else NONE
    if (values := game.events.kinds[kind].values) and "detail" in event:
        detail = values.index(detail)
    cards = tuple(game.cards.index[card] for card in event.get("cards", ()))
    return Logged(Entry(kind, seat, other, NONE, count, cause, detail), cards)
