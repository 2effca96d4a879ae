"""A tournament's settings, from a TOML file or from arguments."""

from pathlib import Path
from typing import Any

from pydantic import Field

from kortspill.agents.bot import printable
from kortspill.agents.loading import located
from kortspill.common.errors import KortspillError
from kortspill.common.settings import Settings
from kortspill.common.text_files import user_path
from kortspill.common.toml_files import read_toml
from kortspill.envs.engine.registry import named_game
from kortspill.envs.engine.seeds import MAX_SEED

MOST_GAMES = 1_000_000_000
MOST_BOTS = 32


class TournamentConfig(Settings):
    game: str
    """A name that `kortspill games` lists, or module:GAME."""
    bots: list[str] | dict[str, str] = Field([])
    """The bots, or a table from the names that they are to have."""
    players: int | None = Field(None, ge=2, le=10)
    """Left out: the first trained bot's, or the game's."""
    rules: dict[str, Any] = Field({})
    """House rules, over those of the first trained bot."""
    games: int = Field(10_000, ge=1, le=MOST_GAMES)
    """The least number of games."""
    seed: int = Field(0, ge=0, le=MAX_SEED)
    """Decides the deals and the line-ups."""
    anchor: str | None = None
    """The bot whose rating is 0."""


def read_config(file: Path) -> TournamentConfig:
    """Its bots are all named, and a path is looked for beside the file before the working directory."""
    config = TournamentConfig.parse(read_toml(file), "tournament key")
    check_bot_count(len(config.bots), least=0)
    game, beside = named_game(config.game), [user_path(file).parent]
    bots = config.bots
    named = bots.items() if isinstance(bots, dict) else zip(numbered(list(map(printable, bots))), bots, strict=True)
    return config.model_copy(update={"bots": {name: located(bot, beside, game) for name, bot in named}})


def check_bot_count(count: int, least: int = 2) -> None:
    if not least <= count <= MOST_BOTS:
        raise KortspillError(f"A tournament needs from 2 to {MOST_BOTS} bots, not {count:,}.")


def numbered(names: list[str]) -> list[str]:
    """A name that is taken gets a number."""
    result: list[str] = []
    for name in names:
        candidates = (f"{name} #{number}" for number in range(2, 2 * len(names) + 2))
        result.append(next(one for one in candidates if one not in (*result, *names)) if name in result else name)
    return result
