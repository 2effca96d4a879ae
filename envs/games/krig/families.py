"""How families vary Krig."""

from collections.abc import Mapping
from random import Random
from typing import Any

from kortspill.envs.games.krig.state import MOST_PLAYERS
from kortspill.envs.spec import Families


def _teams(random: Random, drawn: Mapping[str, Any]) -> bool:
    return bool(drawn["players"] == MOST_PLAYERS and random.random() < 0.3)


FAMILIES = Families(
    players={2: 5, 3: 3, 4: 2},
    rules={
        "face_down": {3: 2, 1: 1},
        "short": {"loses": 3, "last-card": 2},
        "pickup": {"shuffled": 3, "winner-first": 1},
        "teams": _teams,
        "war": {"all": 1, "tied": 1},
    },
)
