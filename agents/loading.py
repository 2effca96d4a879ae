"""Turn what a user calls a BOT into one: a name, a path, `module:name`, a prefixed form or an object."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kortspill.agents.bot import Bot
from kortspill.agents.external.program_bot import ProgramBot, beside, command_in
from kortspill.agents.external.python_bot import PythonBot
from kortspill.agents.external.recurrent_bot import RecurrentBot
from kortspill.agents.heuristic.bot import RuleBot, best_strategy, strategies
from kortspill.agents.heuristic.manifest import exported_rule_bot
from kortspill.agents.neural.levels import LEVEL_NAMES
from kortspill.agents.search.bot import SearchBot
from kortspill.agents.search.budget import Budget
from kortspill.common.errors import KortspillError, unknown
from kortspill.common.imports import MODULE_AND_NAME, import_named, refuse_script
from kortspill.common.settings import tidy_keys
from kortspill.common.text_files import user_path
from kortspill.envs.engine.registry import LISTINGS, find_game, named_game
from kortspill.envs.engine.variant import Rules, Variant
from kortspill.envs.spec.game import Game

if TYPE_CHECKING:
    from kortspill.agents.neural.checkpoint import Checkpoint
    from kortspill.agents.neural.metadata import BotMetadata

SEARCH = re.compile(r"search(@(?P<budget>[^:]*))?:(?P<base>.*)", re.IGNORECASE | re.DOTALL)
AT_LEVEL = re.compile(rf"(?P<level>{'|'.join(LEVEL_NAMES)})(:(?P<base>.*))?", re.IGNORECASE)
SHIPPED = Path(__file__).with_name("shipped")


def load_bot(bot: Any, game: Game | None, seed: int | None = None) -> Bot:
    """A shipped bot's name comes before a folder of that name, which `./expert` reaches."""
    if isinstance(bot, Bot):
        loaded = bot
    elif _is_rule_bot(bot, game):
        loaded = RuleBot(bot.casefold(), _needed(game, bot), seed)
    elif search := _search_in(bot):
        if _search_in(search["base"]):
            raise KortspillError(
                f"{bot} would search within a search. Give one a larger budget, as in search@5000:BOT."
            )
        budget = Budget.parse(search["budget"])
        loaded = SearchBot(search.string, load_bot(search["base"], game, seed), budget, seed)
    elif not isinstance(bot, str | os.PathLike):
        loaded = _python_bot(bot, _needed(game, bot))
    elif (command := command_in(bot)) is not None:
        loaded = ProgramBot(command, _needed(game, bot))
    elif _level_in(bot):
        loaded = _load_trained(bot, game, seed)
    else:
        refuse_script(bot, "A Python bot", "NAME")
        if isinstance(bot, str) and MODULE_AND_NAME.fullmatch(bot) and not Path(bot).exists():
            loaded = _python_bot(import_named(bot, "bot"), _needed(game, bot), bot)
        else:
            loaded = _load_trained(bot, game, seed)
    check_game(loaded.name, loaded.game, game)
    return loaded


def load_checkpoint(bot: str | os.PathLike[str], game: Game | None, any_game: bool = False) -> "Checkpoint":
    """The network that a shipped bot's name, a run folder, an export or a file stands for."""
    path = _path_of(bot, game)
    checkpoint = _checkpoint_at(path, bot)
    check_game(str(path), checkpoint.metadata.variant.game, None if any_game else game)
    return checkpoint


def located(bot: str, folders: Iterable[Path], game: Game) -> str:
    """With its path made absolute, if it has one that is in one of these folders."""
    if (named := _search_in(bot) or _level_in(bot)) and named["base"]:
        return bot[: named.start("base")] + located(named["base"], folders, game)
    if (command := command_in(bot)) is not None:
        return beside(command, next(iter(folders)))
    if bot and bot.casefold() not in shipped_names(game):
        for folder in folders:
            if (found := folder / user_path(bot)).exists():
                return str(found.resolve())
    return bot


def starts_a_command(bot: str) -> bool:
    search = _search_in(bot)
    return command_in(search["base"] if search else bot) is not None


def check_game(name: str, played: Game, wanted: Game | None) -> None:
    if wanted not in (None, played):
        raise KortspillError(f"{name} is a bot for {played.name}, not for {wanted.name}.")


def variant_for(game: str, bots: list[Any], players: int | None, rules: Rules | None) -> tuple[Variant, list[Bot]]:
    """Load the bots. The first trained one gives the players and rules, where the caller does not."""
    found = named_game(game)
    loaded = [load_bot(bot, found) for bot in bots]
    if home := next((bot.home for bot in loaded if bot.home), None):
        players = home.players if players is None else players
        if rules is None or hasattr(rules, "items"):
            rules = {**home.rules, **tidy_keys(rules or {})}
    variant = Variant.of(found, players, rules)
    for bot in loaded:
        bot.warn_if_untrained(variant)
    return variant, loaded


def shipped_names(game: Game | None) -> list[str]:
    """The bots that need no file of the user's."""
    is_shipped = game is None or _shipped_file(game).exists()
    return [*_rule_bot_names(game), *(LEVEL_NAMES if is_shipped else ())]


def best_shipped(game: Game) -> str:
    return "hard" if "hard" in shipped_names(game) else best_strategy(game)


def _python_bot(source: Any, game: Game, name: str | None = None) -> Bot:
    bot = PythonBot(source, game, name)
    return RecurrentBot(bot.player, game, bot.name) if hasattr(bot.player, "act_recurrent") else bot


def _shipped_file(game: Game) -> Path:
    return SHIPPED / f"{game.name}.safetensors"


def _level_in(bot: object) -> re.Match[str] | None:
    return AT_LEVEL.fullmatch(bot) if isinstance(bot, str) else None


def _at_level(metadata: "BotMetadata", bot: object) -> "BotMetadata":
    named = _level_in(bot)
    return metadata.model_copy(update={"level": named["level"].casefold()}) if named else metadata


def _search_in(bot: object) -> re.Match[str] | None:
    return SEARCH.fullmatch(bot) if isinstance(bot, str) else None


def _rule_bot_names(game: Game | None) -> list[str]:
    return list(strategies(game or find_game(LISTINGS[0].name)))


def _is_rule_bot(bot: object, game: Game | None) -> bool:
    return isinstance(bot, str) and bot.casefold() in _rule_bot_names(game)


def _needed(game: Game | None, bot: object) -> Game:
    if game is None:
        example = LISTINGS[0].name
        raise KortspillError(f"Say which game {bot} is to play, as in --game {example} or game={example!r}.")
    return game


def _path_of(bot: str | os.PathLike[str], game: Game | None) -> Path:
    """Where a trained bot's files are."""
    if _search_in(bot):
        raise KortspillError(f"{bot} searches at play time, which needs the engine. Give a run folder or a checkpoint.")
    if command_in(bot) is not None:
        raise KortspillError(f"{bot} is a program, with no network and no levels. Give a run folder or a checkpoint.")
    if _is_rule_bot(bot, game):
        raise KortspillError(f"{bot} is a rule-based bot, with no network. Give a run folder or a checkpoint.")
    if named := _level_in(bot):
        if named["base"] is not None:
            if MODULE_AND_NAME.fullmatch(named["base"]) and not _level_in(named["base"]):
                raise KortspillError(f"Only a trained bot has levels, and {named['base']} is a Python bot.")
            return _path_of(named["base"], game)
        if (shipped := _shipped_file(_needed(game, bot))).exists():
            return shipped
    path = user_path(bot)
    if os.fspath(bot) and path.exists():
        return path
    if len(path.parts) > 1 or path.suffix:
        raise KortspillError(f"There is no run folder, checkpoint or export at {path}.")
    others = (
        "A bot can also be a run folder, a checkpoint, an exported folder, module:name, easy:BOT or search:BOT, "
        "or a program as exec:COMMAND."
    )
    raise KortspillError(f"{unknown('bot', os.fspath(bot), shipped_names(game))} {others}")


def _checkpoint_at(path: Path, bot: object) -> "Checkpoint":
    from kortspill.agents.neural.checkpoint import Checkpoint, checkpoint_in
    from kortspill.agents.neural.manifest import MANIFEST

    if (path / MANIFEST).exists():
        from kortspill.agents.neural.onnx_model import from_export

        checkpoint = from_export(path)
    else:
        checkpoint = Checkpoint.load(checkpoint_in(path) if path.is_dir() else path)
    return Checkpoint(_at_level(checkpoint.metadata, bot), checkpoint.weights)


def _load_trained(bot: str | os.PathLike[str], game: Game | None, seed: int | None) -> Bot:
    # Imported late, so that a match between rule-based bots does not load the code of the networks.
    from kortspill.agents.neural.bot import TrainedBot
    from kortspill.agents.neural.manifest import MANIFEST, MODEL, read_export

    path = _path_of(bot, game)
    name = os.fspath(bot) if _level_in(bot) else str(path)
    is_export = (path / MANIFEST).exists()
    if is_export and not (path / MODEL).exists() and (rule_bot := exported_rule_bot(path / MANIFEST, seed)):
        if _level_in(bot):
            raise KortspillError(f"Only a trained bot has levels, and {path} is a rule-based bot.")
        return rule_bot
    if is_export:
        # An export plays with its own model, which its user may also run elsewhere.
        manifest, model = read_export(path)
        loaded = TrainedBot(name, _at_level(manifest, bot), model, seed)
        loaded.home = manifest.home
        return loaded
    loaded = TrainedBot.of(name, _checkpoint_at(path, bot), seed)
    if path.parent == SHIPPED:
        # It leaves the choice of variant to a bot of the user's.
        loaded.name, loaded.home = name.casefold(), None
    return loaded
