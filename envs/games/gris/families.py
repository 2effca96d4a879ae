"""How families vary Gris."""

from collections.abc import Mapping
from random import Random
from typing import Any

from kortspill.envs.spec import Families


def _hand_size(random: Random, drawn: Mapping[str, Any]) -> int:
    """Those who collect four of a kind mostly hold four cards."""
    return random.choice((6, 6, 5) if drawn["goal"] == "suit" else (4, 4, 4, 6, 6))


FAMILIES = Families(
    players={3: 5, 4: 7, 5: 4, 6: 3, 7: 1.5, 8: 1.5},
    rules={
        "goal": {"suit": 3, "four-of-a-kind": 2},
        "hand_size": _hand_size,
        "letters": {4: 32, 1: 5, 2: 3, 3: 6, 5: 2, 6: 1, 10: 1},
    },
)
