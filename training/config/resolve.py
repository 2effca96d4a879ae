"""How a recipe, a user's file and overrides combine into one config."""

import json
import os
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kortspill.agents.bot import printable
from kortspill.agents.heuristic.bot import strategies
from kortspill.agents.loading import located, starts_a_command
from kortspill.common.errors import KortspillError
from kortspill.common.imports import refuse_script
from kortspill.common.settings import SettingError, blaming, tidy_key, tidy_keys
from kortspill.common.text_files import user_path
from kortspill.common.toml_files import line_of, read_toml
from kortspill.envs.engine.families import families_of
from kortspill.envs.engine.registry import LISTINGS, NAMED_GAMES, find_game, named_game
from kortspill.envs.spec.game import Game
from kortspill.training.config.first_release import BOT_KEYS, frozen, upgraded
from kortspill.training.config.recipes import recipe_values
from kortspill.training.config.schema import FORMAT_VERSION, EvaluationConfig, TrainConfig
from kortspill.training.config.start import load_start

DEFAULT_MINUTES = 5.0
MAX_BATCH = 2**19
MAX_VARIANTS = 32
BUDGETS = ("minutes", "decisions")
# With longer steps, a strong bot to start from loses more than minutes win back.
PACE_FROM_A_BOT = {"learning_rate": 2e-3, "hidden_learning_rate": 0.007}

# A game's name, or a file.
Source = str | os.PathLike[str]
Values = Mapping[str, Any]


def resolve_config(source: Source, *overrides: Values, saved: Path | None = None) -> TrainConfig:
    """Lay the user's file, if `source` is one, and then `overrides` over the game's recipe, or over a `saved` config.

    The keys of `overrides` may be dotted, as in "ppo.clip". The result names every value, defaults too.
    """
    file = file_of(source)
    own, changes = _read(file) if file else {"game": source}, nested(*overrides)
    name = changes.get("game", own.get("game"))
    if name is None:
        raise KortspillError(f'{file} names no game. Add a line such as: game = "{LISTINGS[0].name}"')
    is_saved = file and saved and file.resolve() == saved.resolve()
    with blaming("game"):
        game = (_stored_game(name) if is_saved and "game" not in changes else named_game(name)).with_choices()
    own, changes = anchored(own, file.parent if file else Path(), game), anchored(changes, Path(), game)

    values = (
        upgraded(_read(saved), game) if saved else _defaults(game, changes.get("start_from", own.get("start_from")))
    )
    if saved and values.get("game") != game.name:
        raise KortspillError(f"The run in {saved.parent} learns {values.get('game')}, not {game.name}.")
    stored = flattened(values) if saved else {}
    for layer in (own, changes):
        budgets = [budget for budget in BUDGETS if budget in layer]
        if len(budgets) > 1:
            with blaming("decisions"):
                raise KortspillError("Give the budget as minutes or as decisions, not both.")
        values = _merge({key: value for key, value in values.items() if not (budgets and key in BUDGETS)}, layer)
    # The command that began a run of the first release still says `hard`.
    same = {
        key: stored[key]
        for key, bots in flattened(values).items()
        if key in BOT_KEYS and key in stored and frozen(bots, game) == stored[key]
    }
    values = _merge(values, nested(same))
    config = _completed(TrainConfig.parse(values | {"game": game.name}, "config key"))
    if saved:
        _refuse_stored_commands(config, saved, [changes] if is_saved else [changes, own])
    return config


def _refuse_stored_commands(config: TrainConfig, saved: Path, given: list[Values]) -> None:
    """A run's folder may come from anyone, so a command starts only if the user has named it again."""
    for key, bots in config.bot_names().items():
        if any(map(starts_a_command, bots)) and not any(key in flattened(layer) for layer in given):
            setting = f"{key}={json.dumps(bots[0] if key == 'teacher.bot' else bots, ensure_ascii=False)}"
            raise KortspillError(
                f"The run in {saved.parent} plays a program, and a folder never starts one by itself. "
                f"If you trust it, add: --set {printable(shlex.quote(setting))}"
            )


def _stored_game(name: str) -> Game:
    """A run's folder may come from anyone, so it never chooses the module of a game."""
    try:
        return find_game(name)
    except KortspillError as error:
        raise KortspillError(
            f"{error} If the run's game is not installed, name its module: "
            f"kortspill train module:GAME --out RUN --resume, or set {NAMED_GAMES}=module:GAME."
        ) from None


def file_of(source: Source) -> Path | None:
    refuse_script(source, "A game of your own", "GAME")
    path = Path(source)
    is_file = path.suffix.casefold() == ".toml" or len(path.parts) > 1 or isinstance(source, os.PathLike)
    return user_path(path) if is_file else None


@contextmanager
def citing_lines(source: Source, *overrides: Values) -> Iterator[None]:
    """Name the file and the line in an error about a key that the file sets."""
    try:
        yield
    except SettingError as error:
        file = file_of(source)
        overridden = any(f"{error.key}.".startswith(f"{key}.") for key in flattened(nested(*overrides)))
        if file and not overridden and (line := line_of(file, error.key)):
            raise KortspillError(f"{file}, line {line}: {error}") from None
        raise


def flattened(values: Values) -> dict[str, Any]:
    """The values in sections under dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in values.items():
        flat |= {f"{key}.{name}": one for name, one in value.items()} if isinstance(value, Mapping) else {key: value}
    return flat


def _read(file: Path) -> dict[str, Any]:
    if file.is_dir():
        raise KortspillError(f"{file} is a folder. Give a config file, or to go on with a run its folder and --resume.")
    values = read_toml(file)
    if isinstance(version := values.get("format_version"), int) and version > FORMAT_VERSION:
        raise KortspillError(f"{file} has the newer format {version}. Upgrade kortspill.")
    if "sweep" in values:
        raise KortspillError(f"{file} has a table [sweep]. Run it with `kortspill sweep`, or remove that table.")
    return values


def _defaults(game: Game, start_from: object) -> dict[str, Any]:
    # A game from outside may lack the usual bots.
    yardsticks = [name for name in EvaluationConfig().opponents if name in strategies(game)] or ["random"]
    values = _merge(
        {"evaluation": {"opponents": yardsticks}, "opponents": {"bots": yardsticks[-1:]}}, recipe_values(game)
    )
    if not (start_from and isinstance(start_from, str)):
        return values
    with blaming("start_from"):
        metadata = load_start(start_from, game).metadata
    # A trained bot needs no head start from a teacher.
    values = _merge(values, {"teacher": {"until": 0}})
    values["near_miss_margin"] = metadata.levels["easy"].margin
    values["beginner_margin"] = beginner.margin if (beginner := metadata.levels.get("beginner")) else None
    if metadata.game != game.name:
        return values
    pace = {key: min(most, values.get("ppo", {}).get(key, most)) for key, most in PACE_FROM_A_BOT.items()}
    return _merge(values, {"ppo": pace}) | {
        "players": metadata.players,
        "rules": metadata.rules,
        "temperature": metadata.temperature,
    }


def anchored(values: Values, folder: Path, game: Game) -> dict[str, Any]:
    """Make the paths of bots absolute, so that the saved config works from anywhere."""

    def anchor(bot: Any) -> Any:
        if isinstance(bot, list):
            return [anchor(one) for one in bot]
        if isinstance(bot, os.PathLike):
            # A path is never a shipped bot's name.
            bot = os.path.join(os.curdir, bot)  # noqa: PTH118 (pathlib would drop the dot)
        return located(bot, (folder, Path()), game) if isinstance(bot, str) else bot

    bots = {tidy_key(key): anchor(value) for key, value in flattened(values).items() if tidy_key(key) in BOT_KEYS}
    return _merge(values, nested(bots))


def _completed(config: TrainConfig) -> TrainConfig:
    """Check the keys that limit each other, and spell out the defaults."""
    counts = len(config.players) if isinstance(config.players, list) else 1
    most_variants = min(MAX_VARIANTS, int(config.ppo.games * (1 - config.ppo.other_table_games)) or 1)
    if config.ppo.games * config.ppo.steps > MAX_BATCH:
        with blaming("ppo.games"):
            raise KortspillError(
                f"A batch, which is ppo.games times ppo.steps, can hold at most {MAX_BATCH:,} decisions."
            )
    if config.opponents.league_games + config.opponents.bot_games > 1:
        with blaming("opponents.bot_games"):
            raise KortspillError("opponents.league_games and opponents.bot_games add up to more than 1.")
    if counts * (1 + len(config.other_rules)) > most_variants:
        with blaming("other_rules"):
            raise KortspillError(
                f"The player counts times the sets of rules may come to {MAX_VARIANTS} at most, "
                "and each needs one of ppo.games."
            )
    if config.search.games and (config.algorithm != "ppo" or config.network.module):
        with blaming("search.games"):
            raise KortspillError('The search can teach only our own networks, with the algorithm "ppo".')
    home = config.variants()[0]
    if config.any_rules:
        with blaming("any_rules"):
            families_of(home.game)
    return config.model_copy(
        update={
            "players": config.players or home.players,
            "rules": home.rules,
            "other_rules": [tidy_keys(changes) for changes in config.other_rules],
            "minutes": config.minutes or (None if config.decisions else DEFAULT_MINUTES),
        }
    )


def nested(*overrides: Values) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for layer in overrides:
        own: dict[str, Any] = {}
        for dotted, value in layer.items():
            keys = tidy_key(dotted).split(".")
            # A table within a section is replaced whole, so the entries that one layer sets must be gathered first.
            if len(keys) == 3 and isinstance(entries := flattened(own).get(".".join(keys[:2])), Mapping):
                value = {**entries, keys.pop(): value}
            for key in reversed(keys):
                value = {key: value}
            own = _merge(own, value)
        changes = _merge(changes, own)
    return changes


def _merge(below: Values, above: Values) -> dict[str, Any]:
    """Sections merge key by key. A table within one, such as a house rule's, is replaced whole."""
    merged = tidy_keys(below)
    for key, value in tidy_keys(above).items():
        if isinstance(value, Mapping):
            with blaming(key):
                value = (tidy_keys(merged[key]) if isinstance(merged.get(key), Mapping) else {}) | tidy_keys(value)
        merged[key] = value
    return merged
