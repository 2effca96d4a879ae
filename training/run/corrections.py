"""A run goes on when its game, a rule-based bot or the search has been corrected, and says so."""

import math
from collections.abc import Iterable

from kortspill.agents.bot import Bot
from kortspill.agents.heuristic.bot import RuleBot
from kortspill.agents.search.bot import SearchBot
from kortspill.envs.spec import Game
from kortspill.training.state import State


def with_versions(state: State, game: Game, bots: Iterable[Bot]) -> State:
    """The state with the versions that the run began with, and with those of today."""
    ours = (bot for bot in bots if isinstance(bot, RuleBot | SearchBot))
    today = {f"the game {game.name}": game.version, **{f"the bot {bot.name}": bot.version for bot in ours}}
    # The first release stored none, and all of its own were 1.
    earlier = dict.fromkeys(today, 1) if "progress" in state and "versions" not in state else {}
    first, last = (today | state.get(key, earlier) for key in ("first_versions", "versions"))
    if state.get("judge") and any(last[name] != version for name, version in today.items()):
        # A record against other opponents may be out of reach.
        state = state | {"judge": state["judge"] | {"record": -math.inf}}
    return state | {"first_versions": first, "versions": today}


def corrections(state: State) -> list[str]:
    return [
        f"Since this run began, {name} has been corrected. The run goes on with today's version."
        for name, version in state["versions"].items()
        if version != state["first_versions"][name]
    ]
