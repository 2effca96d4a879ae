"""The state records of the first release, which runs stored as bare bytes."""

import inspect
import json
from pathlib import Path
from typing import Any, cast

import numpy as np

from kortspill.envs.spec.game import Game
from kortspill.envs.spec.records import CACHE_LINE, dtype_of

# Beside the state of each game that the release had.
FIRST_LAYOUT = "first_layout.json"


def first_layout(game: Game) -> tuple[int, np.dtype[Any]]:
    """The game's version and state record in the first release, which knew the fields that have an alias by that."""
    frozen = Path(inspect.getfile(game.state)).with_name(FIRST_LAYOUT)
    formats: dict[str, Any] = {}
    if frozen.is_file():
        version = 1
        for name, kind in json.loads(frozen.read_bytes()).items():
            formats[name] = (kind[0], tuple(kind[1])) if isinstance(kind[0], str) else list(map(tuple, kind))
    else:
        version, dtype = game.version, cast(Any, dtype_of(game.state))
        for name in (name for name in dtype.names if name != "event_log"):
            kind, _, *alias = dtype.fields[name]
            formats[alias[0] if alias else name] = kind.descr if kind.names else kind
    lines = -(-np.dtype(list(formats.items()), align=True).itemsize // CACHE_LINE) | 1
    layout: Any = {"names": list(formats), "formats": list(formats.values()), "itemsize": lines * CACHE_LINE}
    return version, np.dtype((np.record, np.dtype(layout, align=True)))
