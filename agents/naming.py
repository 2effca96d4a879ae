"""The names that stand for bots: levels, searches and the shipped files, and a user's own claim to the newer names."""

import logging
import re
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from kortspill.agents.heuristic.bot import strategies
from kortspill.agents.neural.levels import DIAL, LEVEL_NAMES
from kortspill.common.imports import MODULE_AND_NAME
from kortspill.envs.spec.game import Game

SHIPPED = Path(__file__).with_name("shipped")
# The `hard` of the first release, which never changes.
FROZEN, FROZEN_FOLDER = "hard-v1", SHIPPED / "v1"
MASTER = "master"
SEARCH = re.compile(r"search(@(?P<budget>[^:]*))?:(?P<base>.*)", re.IGNORECASE | re.DOTALL)
AT_MASTER = re.compile(rf"{MASTER}(:(?P<base>.*))?", re.IGNORECASE | re.DOTALL)
AT_LEVEL = re.compile(rf"(?P<level>{'|'.join(LEVEL_NAMES)}|{DIAL}[^:]*)(:(?P<base>.*))?", re.IGNORECASE)
# The first release took these for a path or a module.
NEWER_NAME = re.compile(rf"{FROZEN}|(beginner|{MASTER}|{DIAL}[^:]*)(:.*)?", re.IGNORECASE)

log = logging.getLogger("kortspill")


def search_in(bot: object) -> re.Match[str] | None:
    """Of `search:BOT`, `master` or `master:BOT`."""
    if not isinstance(bot, str):
        return None
    return SEARCH.fullmatch(bot) or (found if (found := AT_MASTER.fullmatch(bot)) and not is_users_own(bot) else None)


def level_in(bot: object) -> re.Match[str] | None:
    return AT_LEVEL.fullmatch(bot) if isinstance(bot, str) and not is_users_own(bot) else None


def is_frozen(bot: object) -> bool:
    return isinstance(bot, str) and bot.casefold() == FROZEN and not is_users_own(bot)


def has_master(game: Game) -> bool:
    """Whether `master` is our search in this game, and so can review a person's moves."""
    return game.has_choices and MASTER not in strategies(game)


def shipped_file(game: Game, frozen: bool = False) -> Path:
    return (FROZEN_FOLDER if frozen else SHIPPED) / f"{game.name}.safetensors"


def masters_file(game: Game) -> Path:
    """Where the restraint costs `hard` much, `master` has a network without it for the default rules."""
    return SHIPPED / MASTER / f"{game.name}.safetensors"


def frozen_name(bot: str, game: Game) -> str:
    """Today's name for what a BOT stood for in the first release, such as `search:easy:hard-v1` for `search:easy`."""
    if (named := search_in(bot) or level_in(bot)) and named["base"]:
        return bot[: named.start("base")] + frozen_name(named["base"], game)
    file = shipped_file(game, frozen=True)
    if not (level_in(bot) and file.exists()):
        return bot
    frozen = FROZEN if is_frozen(FROZEN) else str(file)
    return frozen if bot.casefold() == "hard" else f"{bot}:{frozen}"


def is_users_own(bot: str, folder: Path = Path()) -> bool:
    """Whether it is one of the newer names, and the user has a bot of that name in this folder, or such a module."""
    if not NEWER_NAME.fullmatch(bot):
        return False
    if _holds_a_bot(folder / bot):
        what = f"{(folder / bot).resolve()}"
    elif MODULE_AND_NAME.fullmatch(bot) and (origin := _origin_of(bot.partition(":")[0])):
        what = f"module in {origin}"
    else:
        return False
    _warn_once(f"{bot} means your own {what} here, and not what kortspill has of that name. Rename yours to get both.")
    return True


def _holds_a_bot(path: Path) -> bool:
    if not path.is_dir():
        return path.is_file()
    # Imported late, so that a match between rule-based bots does not load the code of the networks.
    from kortspill.agents.neural.checkpoint import BEST, LATEST
    from kortspill.agents.neural.manifest import MANIFEST

    return any((path / name).exists() for name in (BEST, LATEST, MANIFEST))


def _origin_of(module: str) -> str | None:
    """Its file, without running it. A mere folder has none."""
    specs = find_spec(module), PathFinder.find_spec(module, [str(Path.cwd())])
    return next((spec.origin for spec in specs if spec and spec.origin), None)


@cache
def _warn_once(sentence: str) -> None:
    log.warning(sentence)
