"""Loading a bot, and taking it elsewhere."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kortspill.agents import advice, loading
from kortspill.agents.advice import Advice
from kortspill.agents.bot import Bot
from kortspill.agents.heuristic.bot import RuleBot, best_strategy
from kortspill.agents.search.bot import SearchBot
from kortspill.common.errors import KortspillError, quote
from kortspill.common.json_files import read_json
from kortspill.common.text_files import user_path
from kortspill.envs.engine.registry import named_game
from kortspill.envs.engine.variant import Rules
from kortspill.envs.views.saves import is_save, read_save
from kortspill.envs.views.view import read_view, write_view
from kortspill.jobs import PathLike
from kortspill.progress import progress_bar

if TYPE_CHECKING:
    from kortspill.agents.export.folder import ExportResult
    from kortspill.envs.spec.game import Game

PAGE = Path(__file__).parents[1] / "server" / "page"


def load_bot(bot: Any, game: str | None = None, seed: int | None = None) -> Bot:
    """A bot with `act(view)`, from a name, a path, `module:name` or an object. A trained bot knows its game."""
    return loading.load_bot(bot, None if game is None else named_game(game), seed)


def advise(view: Mapping[str, Any] | PathLike, bot: Any = None, *, seed: int | None = 0) -> Advice:
    """A bot's move for a view, or for a JSON file that holds one, with each legal move's probability.

    A game that a kit saved stands for the view of the seat that is to move. The default bot is `hard`, or
    for a game from another package the best that it has.
    """
    document = read_json(Path(view)) if isinstance(view, str | os.PathLike) else view
    if is_save(document):
        tables = read_save(document)
        document = write_view(tables, 0, tables.actor(0))
    position = read_view(document)
    bot = loading.best_shipped(position.variant.game) if bot is None else bot
    return advice.advise(loading.load_bot(bot, position.variant.game, seed), position)


def export(
    bot: PathLike | Bot,
    out: PathLike,
    *,
    game: str | None = None,
    players: int | None = None,
    rules: Rules | None = None,
    native: str | Iterable[str] = (),
    site: bool = False,
    progress: bool = False,
) -> "ExportResult":
    """Write a kit: the game with its bots, as WebAssembly for JavaScript, and as a C library for each `native` target.

    A bot that comes with kortspill needs `game`. `players` and `rules` are what the kit deals unless told otherwise.
    With `site`, the folder also gets the browser table as static files, under `site/`.
    """
    with progress_bar("Exporting", progress, logged=True) as report:
        from kortspill.agents.export.folder import export_kit
        from kortspill.agents.export.kit import Kit
        from kortspill.agents.export.native import targets_named
        from kortspill.agents.export.site.files import Frontend
        from kortspill.agents.neural.bot import TrainedBot
        from kortspill.reference import game_details, game_entry

        folder, targets = user_path(out), targets_named([native] if isinstance(native, str) else native)
        loaded, searches = _exportable(bot, None if game is None else named_game(game))
        variant, _ = loading.variant_for(loaded.game.name, [loaded], players, rules)
        frontend = Frontend(PAGE, game_entry(loaded.game), game_details(loaded.game)) if site else None
        if isinstance(loaded, RuleBot):
            kit = Kit(variant, loaded.strategy_name, searches=searches)
            return export_kit(kit, folder, None, targets, frontend, report)
        assert isinstance(loaded, TrainedBot)
        # An earlier export is checked against its own model, and weights against the forward pass in Python.
        checkpoint = loaded.checkpoint
        default = best_strategy(loaded.game) if loaded.has_own_network else checkpoint.metadata.level
        kit = Kit(variant, default, checkpoint, searches)
        return export_kit(kit, folder, loaded.probabilities, targets, frontend, report)


def _exportable(bot: PathLike | Bot, game: "Game | None") -> tuple[Bot, bool]:
    """The bot, and whether it came as `master:BOT`."""
    from kortspill.agents.neural.bot import TrainedBot

    loaded = loading.load_bot(bot, game) if isinstance(bot, str | os.PathLike | Bot) else None
    if isinstance(loaded, SearchBot) and loaded.budget.is_masters and loaded.searcher and not loaded.listens:
        return loaded.base, True
    if not isinstance(loaded, TrainedBot | RuleBot):
        raise KortspillError(
            f"Only a trained or a rule-based bot can be exported, and {loaded.name if loaded else quote(bot)} needs "
            "Python. Give a run folder, a checkpoint, an export, a shipped bot's name, or what load_bot makes of one."
        )
    return loaded, False
