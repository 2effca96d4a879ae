"""Playing bots against each other."""

from typing import TYPE_CHECKING, Any

from kortspill.agents import loading
from kortspill.envs.variant import Rules
from kortspill.eval import simulation
from kortspill.eval.match import MatchResult, play_match
from kortspill.progress import progress_bar

if TYPE_CHECKING:
    pass


def simulate(
    game: str,
    bot: Any = "expert",
    *,
    players: int | None = None,
    rules: Rules | None = None,
    games: int = 10_000,
    seed: int = 0,
    progress: bool = False,
) -> simulation.SimulationResult:
    """Play many games with one bot in all seats."""
    variant, (loaded,) = loading.table_for(game, [bot], players, rules)
    with progress_bar("Playing", progress) as report:
        return simulation.simulate(variant, loaded, games, seed, report)


def match(
    game: str,
    bot: Any,
    opponent: Any,
    *,
    players: int | None = None,
    rules: Rules | None = None,
    games: int = 10_000,
    seed: int = 0,
    progress: bool = False,
) -> MatchResult:
    """Play `bot` in one seat against `opponent` in all others, with the seats rotated over the same deals."""
    variant, (first, second) = loading.table_for(game, [bot, opponent], players, rules)
    with progress_bar("Playing", progress) as report:
        return play_match(variant, first, second, games, seed, progress=report)
