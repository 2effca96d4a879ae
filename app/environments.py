"""The public functions that make environments."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kortspill.agents.bot import Bot
from kortspill.agents.loading import load_bot, variant_for
from kortspill.common.errors import KortspillError, quote
from kortspill.common.json_files import parse_json, read_json
from kortspill.envs.adapters.aec import CardGameEnv
from kortspill.envs.adapters.batch import BatchEnv
from kortspill.envs.adapters.gym import SeatEnv
from kortspill.envs.adapters.one_seat import OneSeat
from kortspill.envs.adapters.parallel import SimultaneousEnv
from kortspill.envs.engine.registry import LISTINGS, named_game
from kortspill.envs.engine.variant import Rules, Variant
from kortspill.envs.views import saves

if TYPE_CHECKING:
    from kortspill.training.sb3.vec_env import SeatVecEnv

# Even a damaged save has a quote in it, or starts with a bracket.
FILE_NAME = re.compile(r'[^"\0{[][^"\0]*')


def env(
    game: str,
    players: int | None = None,
    rules: Rules | None = None,
    render_mode: str | None = None,
    *,
    env_version: int | None = None,
) -> CardGameEnv:
    """A PettingZoo AEC environment, with an action mask in each observation.

    `env_version` chooses the observation and the move numbers. Without it, a table gets the oldest that can hold it.
    """
    return CardGameEnv(Variant.of(named_game(game), players, rules), render_mode, env_version)


def restore(
    save: str | os.PathLike[str], render_mode: str | None = None, *, env_version: int | None = None
) -> CardGameEnv:
    """The environment of `env`, at the position that a kit saved.

    `save` is the text, or the path of a file with it. Do not call `reset`, which deals the next game.
    """
    if isinstance(save, os.PathLike) or (isinstance(save, str) and FILE_NAME.fullmatch(save)):
        document = read_json(Path(save), saves.MAX_BYTES)
    elif isinstance(save, str):
        document = parse_json(save.encode(errors="replace"), "The saved game", saves.MAX_BYTES)
    else:
        raise KortspillError(f"A saved game is a kit's text, or the path of a file with it, not {quote(save)}.")
    return CardGameEnv.at(saves.read_save(document), render_mode, env_version)


def parallel_env(
    game: str,
    players: int | None = None,
    rules: Rules | None = None,
    render_mode: str | None = None,
    *,
    env_version: int | None = None,
) -> SimultaneousEnv:
    """A PettingZoo parallel environment, for a game in which all seats choose at once."""
    variant = Variant.of(named_game(game), players, rules)
    if not variant.game.simultaneous:
        others = " and ".join(listing.name for listing in LISTINGS if listing.parallel)
        raise KortspillError(f"{game} is played in turns, so use kortspill.env. Only {others} are parallel.")
    return SimultaneousEnv(variant, render_mode, env_version)


def gym_env(
    game: str,
    players: int | None = None,
    rules: Rules | None = None,
    *,
    opponents: Any = "expert",
    seat: int = 0,
    render_mode: str | None = None,
    env_version: int | None = None,
) -> SeatEnv:
    """One seat as a Gymnasium environment with `action_masks()`, and the bot `opponents` in all others."""
    variant, (opponent,) = variant_for(game, [opponents], players, rules)
    return SeatEnv(OneSeat(variant, 1, opponent, seat, env_version, logged=True), render_mode)


def vec_env(
    game: str,
    num_envs: int,
    players: int | None = None,
    rules: Rules | None = None,
    *,
    opponents: Any = "expert",
    seat: int = 0,
    env_version: int | None = None,
) -> "SeatVecEnv":
    """`gym_env` for many games at once, as a Stable-Baselines3 VecEnv."""
    variant, (opponent,) = variant_for(game, [opponents], players, rules)
    from kortspill.training.sb3.vec_env import SeatVecEnv

    return SeatVecEnv(OneSeat(variant, num_envs, opponent, seat, env_version))


def batch_env(
    game: str,
    num_envs: int,
    players: int | None = None,
    rules: Rules | None = None,
    *,
    skip_forced: bool = False,
    env_version: int | None = None,
) -> BatchEnv:
    """The fast engine, with every seat yours. With `skip_forced`, a step goes on through moves with no choice."""
    return BatchEnv(Variant.of(named_game(game), players, rules), num_envs, skip_forced, _bot_at, env_version)


def _bot_at(bot: Any, variant: Variant) -> Bot:
    loaded = load_bot(bot, variant.game)
    loaded.warn_if_untrained(variant)
    return loaded
