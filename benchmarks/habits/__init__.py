"""What a player would call absurd. Each game's module has `TABLES` and `habits(decisions)`.

`TABLES` lists the game, the players and the rules to watch at. `habits` gets one seat's decisions in one deal, each as
its view and its move, and says of each habit whether it showed. It reads only views, and shares no code with the bots.
"""

from typing import Any

Decisions = list[tuple[dict[str, Any], str]]
