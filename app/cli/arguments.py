"""The arguments that several commands share."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option

from kortspill.cli.streams import output_to_stderr
from kortspill.common.errors import KortspillError, quote
from kortspill.common.spelling import refuse_grouped
from kortspill.envs.engine.registry import find_game, named_game

if TYPE_CHECKING:
    from kortspill.envs.spec.game import Game


def _whole(text: str | int) -> int:
    try:
        refuse_grouped(text)
    except KortspillError as error:
        raise BadParameter(str(error)) from None
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        if float(text).is_integer():
            return int(float(text))
    raise BadParameter(f"{quote(text)} is not a whole number. Write one as 500, 10_000 or 1e5.")


def whole(metavar: str, meaning: str) -> Any:
    """A flag that takes a whole number."""
    return Option(metavar=metavar, help=meaning, parser=_whole)


BOT_HELP = (
    "random, greedy, expert, expert-v1, beginner, easy, medium, hard, hard-v1, master, "
    "skill@X with X from 0 to 1, easy:BOT or another level of a trained bot, master:BOT, search:BOT, "
    "a run folder, a checkpoint, an exported folder, module:name or 'exec:COMMAND'."
)

GameName = Annotated[str, Argument(metavar="GAME", help="A name that `kortspill games` lists, or module:GAME.")]
OwnGame = Annotated[
    str | None, Option("--game", metavar="module:GAME", help="A game of your own that is not installed.")
]
BestBot = Annotated[str | None, Option("--bot", metavar="BOT", help=f"{BOT_HELP} Default: hard.")]
Players = Annotated[int | None, whole("N", "The number of players. Default: a trained bot's, or the game's.")]
Rule = Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="A house rule. Can be repeated.")]
RulesFile = Annotated[Path | None, Option("--rules", metavar="FILE.toml", help="House rules and players from a file.")]
Games = Annotated[int, whole("N", "The number of games.")]
Seed = Annotated[int, whole("S", "The same seed gives the same games.")]
Ray = Annotated[str | None, Option(metavar="ADDRESS", help="Run on the Ray cluster at HOST:PORT, or auto.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]


def assignments(texts: list[str] | None) -> dict[str, Any]:
    from kortspill.common.settings import tidy_key
    from kortspill.common.toml_files import parse_assignment

    return {tidy_key(key): value for key, value in map(parse_assignment, texts or ())}


def load_game(text: str) -> "Game":
    """The game that was typed. A user's own module may print as it loads."""
    with output_to_stderr():
        return named_game(text)


def own_game(text: str | None) -> "Game | None":
    return None if text is None else load_game(text)


def check_game(file: Path | None, stated: Any, game: "Game | None") -> None:
    """Refuse a file that is for another game than the command is."""
    if game and stated is not None and find_game(stated) is not game:
        raise KortspillError(f"{file or '--rule'} has the game {quote(stated)}, but this command is for {game.name}.")


def house_rules(file: Path | None, texts: list[str] | None) -> dict[str, Any]:
    """Every key of the file, from its top and from a [rules] table, with `--rule` over them."""
    from kortspill.common.settings import tidy_keys
    from kortspill.common.toml_files import read_toml
    from kortspill.training.config.schema import TrainConfig

    rules = read_toml(file) if file else {}
    if isinstance(rules.get("rules"), dict):
        section = tidy_keys(rules.pop("rules"))
        for key in rules:
            if key in section:
                raise KortspillError(f"{file} gives {key!r} twice: above [rules] and under it.")
            if key in TrainConfig.model_fields and key not in ("game", "players"):
                raise KortspillError(
                    f"{file} has {key!r}, but --rules takes only the game, the players and house rules. "
                    "Move those to a file of their own."
                )
        rules |= section
    return rules | assignments(texts)


def players_and_rules(source: str, players: Any, file: Path | None, texts: list[str] | None) -> tuple[Any, Any]:
    """What `--players`, `--rules` and `--rule` come to. `source` is the game, or a TOML file that names it."""
    from kortspill.common.toml_files import read_toml
    from kortspill.training.config.resolve import file_of
    from kortspill.training.run.folder import CONFIG

    rules = house_rules(file, texts)
    stated, in_file = rules.pop("game", None), rules.pop("players", None)
    if stated not in (None, source):
        config = file_of(source)
        named = read_toml(config).get("game", stated) if config else source
        # A run's folder never chooses a module to import.
        check_game(file, stated, find_game(named) if config and config.name == CONFIG else load_game(named))
    return _player_counts(in_file if players is None else players), rules


def _player_counts(given: Any) -> Any:
    """Read "3" and "2,3". Anything else is left for the command to check."""
    if not (isinstance(given, str) and re.fullmatch(r"\[?\s*\d{1,2}([\s,]+\d{1,2})*\s*\]?", given)):
        return given
    counts = list(map(int, re.findall(r"\d+", given)))
    return counts if len(counts) > 1 else counts[0]
