"""Turn what a user calls a BOT into one: a name, a path, `module:name`, a prefixed form or an object."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kortspill.agents.bot import Bot
from kortspill.agents.external.program_bot import ProgramBot, beside, command_in
from kortspill.agents.external.python_bot import PythonBot
from kortspill.agents.external.recurrent_bot import RecurrentBot
from kortspill.agents.heuristic.bot import RuleBot, best_strategy, strategies
from kortspill.agents.heuristic.manifest import exported_rule_bot
from kortspill.agents.naming import (
    AT_MASTER,
    FROZEN,
    FROZEN_FOLDER,
    MASTER,
    SHIPPED,
    has_master,
    is_frozen,
    is_users_own,
    level_in,
    masters_file,
    search_in,
    shipped_file,
)
from kortspill.agents.neural.levels import DIAL, LEVEL_NAMES, level_named
from kortspill.agents.search.bot import SearchBot
from kortspill.agents.search.budget import MASTERS_BUDGET, Budget
from kortspill.agents.search.master import Master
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


def load_bot(bot: Any, game: Game | None, seed: int | None = None) -> Bot:
    """A name of the first release comes before a folder of that name, which `./expert` reaches."""
    if isinstance(bot, Bot):
        loaded = bot
    elif _is_rule_bot(bot, game):
        loaded = RuleBot(bot.casefold(), _needed(game, bot), seed)
    elif search := search_in(bot):
        loaded = _load_search(search, game, seed)
    elif not isinstance(bot, str | os.PathLike):
        loaded = _python_bot(bot, _needed(game, bot))
    elif (command := command_in(bot)) is not None:
        loaded = ProgramBot(command, _needed(game, bot))
    elif named := level_in(bot):
        is_shipped = named["base"] is None and has_dial(_needed(game, bot))
        loaded = load_shipped(named.string, _needed(game, bot), seed) if is_shipped else _load_trained(bot, game, seed)
    else:
        refuse_script(bot, "A Python bot", "NAME")
        if isinstance(bot, str) and MODULE_AND_NAME.fullmatch(bot) and not Path(bot).exists():
            loaded = _python_bot(import_named(bot, "bot"), _needed(game, bot), bot)
        else:
            loaded = _load_trained(bot, game, seed)
    check_game(loaded.name, loaded.game, game)
    return loaded


def load_shipped(name: str, game: Game, seed: int | None = None) -> Bot:
    """One of `shipped_names`, or with `has_dial` any `skill@X`. It is never a bot of the user's that has that name."""
    name = name.casefold()
    if name in strategies(game):
        return RuleBot(name, game, seed)
    if name == MASTER:
        return _load_master(game, seed)
    level = "hard" if name == FROZEN else level_named(name)
    loaded: Bot
    if _plays_alike(game):
        loaded = RuleBot("hard", game, seed)
    else:
        from kortspill.agents.neural.bot import TrainedBot
        from kortspill.agents.neural.checkpoint import Checkpoint

        checkpoint = Checkpoint.load(shipped_file(game, frozen=name == FROZEN))
        loaded = TrainedBot(name, checkpoint.metadata.at_level(level), checkpoint.weights, seed)
    loaded.name, loaded.home = name, None
    return loaded


def load_checkpoint(bot: str | os.PathLike[str], game: Game | None, any_game: bool = False) -> "Checkpoint":
    """The network that a shipped bot's name, a run folder, an export or a file stands for."""
    path = _path_of(bot, game)
    checkpoint = _checkpoint_at(path, bot)
    check_game(str(path), checkpoint.metadata.variant.game, None if any_game else game)
    return checkpoint


def located(bot: str, folders: Sequence[Path], game: Game) -> str:
    """With its path made absolute, if it has one that is in one of these folders."""
    for folder in folders:
        if is_users_own(bot, folder) and (folder / bot).exists():
            return str((folder / bot).resolve())
    if (named := search_in(bot) or level_in(bot)) and named["base"]:
        return bot[: named.start("base")] + located(named["base"], folders, game)
    if (command := command_in(bot)) is not None:
        return beside(command, folders[0])
    if bot and bot.casefold() not in shipped_names(game):
        for folder in folders:
            if (found := folder / user_path(bot)).exists():
                return str(found.resolve())
    return bot


def starts_a_command(bot: str) -> bool:
    search = search_in(bot)
    return command_in((search["base"] or "") if search else bot) is not None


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
    """The bots that need no file of the user's: the rule-based ones and then the trained ones, each weakest first."""
    game = game or find_game(LISTINGS[0].name)
    *lower, hard = LEVEL_NAMES
    frozen = [FROZEN] * shipped_file(game, frozen=True).exists()
    trained = [*lower, *frozen, hard] if shipped_file(game).exists() else []
    return list(dict.fromkeys([*strategies(game), *trained, *[MASTER] * has_master(game)]))


def has_dial(game: Game) -> bool:
    """Whether `skill@X` needs no file of the user's."""
    return shipped_file(game).exists() or _plays_alike(game)


def best_shipped(game: Game) -> str:
    return "hard" if "hard" in shipped_names(game) else best_strategy(game)


def _load_master(game: Game, seed: int | None) -> Bot:
    usual = SearchBot(MASTER, load_shipped(best_shipped(game), game, seed), MASTERS_BUDGET, seed)
    if not masters_file(game).exists():
        return usual
    from kortspill.agents.neural.bot import TrainedBot

    # Rounded as in a kit, which has little room for a second network.
    own = TrainedBot.of(MASTER, load_checkpoint(masters_file(game), game).in_16_bits(), seed)
    return Master(usual, SearchBot(MASTER, own, MASTERS_BUDGET, seed), seed)


def _load_search(named: re.Match[str], game: Game | None, seed: int | None) -> Bot:
    if named["base"] is None:
        return load_shipped(MASTER, _needed(game, named.string), seed)
    if search_in(named["base"]):
        raise KortspillError(
            f"{named.string} would search within a search. Give one a larger budget, as in search@5000:BOT."
        )
    budget = MASTERS_BUDGET if named.re is AT_MASTER else Budget.parse(named["budget"])
    return SearchBot(named.string, load_bot(named["base"], game, seed), budget, seed)


def _python_bot(source: Any, game: Game, name: str | None = None) -> Bot:
    bot = PythonBot(source, game, name)
    return RecurrentBot(bot.player, game, bot.name) if hasattr(bot.player, "act_recurrent") else bot


def _plays_alike(game: Game) -> bool:
    """A game with no choices has strategies under the levels' names."""
    return not game.has_choices and "hard" in strategies(game)


def _at_level(metadata: "BotMetadata", bot: object) -> "BotMetadata":
    named = level_in(bot)
    return metadata.at_level(named["level"]) if named else metadata


def _is_rule_bot(bot: object, game: Game | None) -> bool:
    if not (isinstance(bot, str) and bot.casefold() in strategies(game or find_game(LISTINGS[0].name))):
        return False
    return not (game and _plays_alike(game) and is_users_own(bot))


def _needed(game: Game | None, bot: object) -> Game:
    if game is None:
        example = LISTINGS[0].name
        raise KortspillError(f"Say which game {bot} is to play, as in --game {example} or game={example!r}.")
    return game


def _path_of(bot: str | os.PathLike[str], game: Game | None) -> Path:
    """Where a trained bot's files are."""
    if search_in(bot):
        raise KortspillError(f"{bot} searches at play time, which needs the engine. Give a run folder or a checkpoint.")
    if command_in(bot) is not None:
        raise KortspillError(f"{bot} is a program, with no network and no levels. Give a run folder or a checkpoint.")
    if _is_rule_bot(bot, game):
        raise KortspillError(f"{bot} is a rule-based bot, with no network. Give a run folder or a checkpoint.")
    if named := level_in(bot):
        if named["base"] is not None:
            if MODULE_AND_NAME.fullmatch(named["base"]) and not level_in(named["base"]):
                raise KortspillError(f"Only a trained bot has levels, and {named['base']} is a Python bot.")
            return _path_of(named["base"], game)
        if (shipped := shipped_file(_needed(game, bot))).exists():
            return shipped
    if is_frozen(bot) and (shipped := shipped_file(_needed(game, bot), frozen=True)).exists():
        return shipped
    path = user_path(bot)
    if os.fspath(bot) and path.exists():
        return path
    if len(path.parts) > 1 or path.suffix:
        raise KortspillError(f"There is no run folder, checkpoint or export at {path}.")
    others = (
        "A bot can also be a run folder, a checkpoint, an exported folder, module:name, easy:BOT, "
        f"{DIAL}0.4:BOT, master:BOT or search:BOT, or a program as exec:COMMAND."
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
    name = os.fspath(bot) if level_in(bot) or is_frozen(bot) else str(path)
    is_export = (path / MANIFEST).exists()
    if is_export and not (path / MODEL).exists() and (rule_bot := exported_rule_bot(path / MANIFEST, seed)):
        if level_in(bot):
            raise KortspillError(f"Only a trained bot has levels, and {path} is a rule-based bot.")
        return rule_bot
    if is_export:
        # An export plays with its own model, which its user may also run elsewhere.
        manifest, model = read_export(path)
        loaded = TrainedBot(name, _at_level(manifest, bot), model, seed)
        loaded.home = manifest.home
        return loaded
    loaded = TrainedBot.of(name, _checkpoint_at(path, bot), seed)
    if path.parent in (SHIPPED, FROZEN_FOLDER):
        # It leaves the choice of variant to a bot of the user's.
        loaded.name, loaded.home = name.casefold(), None
    return loaded
