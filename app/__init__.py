"""Train, evaluate and export opponents for the card games that Nordic families play.

The names in `__all__` are the public interface. Each is imported when first used, so that importing
the package loads neither Numba nor torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kortspill.common.errors import IllegalMoveError, KortspillError
from kortspill.registries import register_games

if TYPE_CHECKING:
    from kortspill.agents.advice import Advice
    from kortspill.agents.bot import Bot
    from kortspill.agents.export.folder import ExportResult
    from kortspill.agents.external.faults import BotError
    from kortspill.environments import batch_env, env, gym_env, parallel_env, vec_env
    from kortspill.envs.views.view import encode
    from kortspill.eval.match import MatchResult
    from kortspill.eval.records.record import GameRecord
    from kortspill.eval.simulation import SimulationResult
    from kortspill.eval.tournament.result import TournamentResult
    from kortspill.jobs.bots import advise, export, load_bot
    from kortspill.jobs.evaluation import match, replay, simulate, tournament
    from kortspill.jobs.training import exploit, from_sb3, train
    from kortspill.training.run.result import ExploitResult, TrainResult

__all__ = [
    "Advice",
    "Bot",
    "BotError",
    "ExploitResult",
    "ExportResult",
    "GameRecord",
    "IllegalMoveError",
    "KortspillError",
    "MatchResult",
    "SimulationResult",
    "TournamentResult",
    "TrainResult",
    "advise",
    "batch_env",
    "encode",
    "env",
    "exploit",
    "export",
    "from_sb3",
    "gym_env",
    "load_bot",
    "match",
    "parallel_env",
    "replay",
    "simulate",
    "tournament",
    "train",
    "vec_env",
]

_HOMES = {
    "kortspill.agents.advice": ("Advice",),
    "kortspill.agents.bot": ("Bot",),
    "kortspill.agents.export.folder": ("ExportResult",),
    "kortspill.agents.external.faults": ("BotError",),
    "kortspill.environments": ("batch_env", "env", "gym_env", "parallel_env", "vec_env"),
    "kortspill.envs.views.view": ("encode",),
    "kortspill.eval.match": ("MatchResult",),
    "kortspill.eval.records.record": ("GameRecord",),
    "kortspill.eval.simulation": ("SimulationResult",),
    "kortspill.eval.tournament.result": ("TournamentResult",),
    "kortspill.jobs.bots": ("advise", "export", "load_bot"),
    "kortspill.jobs.evaluation": ("match", "replay", "simulate", "tournament"),
    "kortspill.jobs.training": ("exploit", "from_sb3", "train"),
    "kortspill.training.run.result": ("ExploitResult", "TrainResult"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(module), name)
                return globals()[name]
        raise AttributeError(f"module 'kortspill' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


register_games()
