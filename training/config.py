"""The training config: its schema, and how a recipe, a file and overrides combine into one."""

import os
from collections.abc import Mapping
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any

from pydantic import Field

from kortspill.envs.dice import MAX_SEED
from kortspill.envs.errors import KortspillError
from kortspill.envs.registry import find_game
from kortspill.envs.settings import Settings, tidy_key, tidy_keys
from kortspill.envs.toml_files import read_toml
from kortspill.envs.variant import Variant

FORMAT_VERSION = 1
DEFAULT_MINUTES = 5.0
MAX_BATCH = 2**19
BUDGETS = ("minutes", "decisions")


class NetworkConfig(Settings):
    width: int = Field(64, ge=4, le=1024)
    """Units in each layer."""
    depth: int = Field(2, ge=1, le=8)
    """Hidden layers."""


class PpoConfig(Settings):
    games: int = Field(512, ge=1, le=8192)
    """Games played side by side."""
    steps: int = Field(64, ge=16, le=1024)
    """Decisions in each game between two updates."""
    minibatches: int = Field(16, ge=1, le=1024)
    """Gradient steps in each pass over a batch."""
    epochs: int = Field(1, ge=1, le=32)
    """Passes over each batch."""
    learning_rate: float = Field(4e-3, gt=0, le=1)
    """Adam's step size, for the outputs and biases. It falls in a straight line to 0 over the budget."""
    hidden_learning_rate: float = Field(0.025, gt=0, le=1)
    """Muon's step size, for the hidden layers. It falls likewise."""
    clip: float = Field(0.2, gt=0, le=1)
    """How far one update may change a move's probability."""
    gae_lambda: float = Field(0.8, ge=0, le=1)
    """How far advantages look ahead. Lower trusts the value estimate more."""
    entropy: float = Field(0.02, ge=0, le=1)
    """The weight of the bonus for trying moves. It falls like the learning rate."""
    value_weight: float = Field(0.5, ge=0, le=100)
    """The weight of the value loss."""
    max_gradient_norm: float = Field(1.0, gt=0, le=1000)
    """Longer gradients are scaled down to this."""
    stall_cost: float = Field(0.0, ge=0, le=1)
    """What each decision costs a seat in an overlong deal. A bot that is losing can otherwise learn to stall."""
    patience: int = Field(200, ge=0, le=1_000_000)
    """Turns after which a deal is overlong."""
    other_table_games: float = Field(0.0, ge=0, le=0.9)
    """The share of games played at the game's smallest and largest table, so that the bot copes with any."""
    forgetful_games: float = Field(0.1, ge=0, le=1)
    """The share of games played with memories left out, as an outside app's views may leave them out."""


class TeacherConfig(Settings):
    weight: float = Field(0.0, ge=0, le=100)
    """The weight of a loss that pulls the policy toward a fixed bot's moves, as a head start. 0 is no teacher."""
    until: float = Field(0.5, gt=0, le=1)
    """The share of the budget over which that weight falls to 0. In `ppo.other_table_games` it stays."""
    bot: str = "expert"
    """The teacher."""


class EvaluationConfig(Settings):
    opponents: list[str] = Field(["greedy", "expert"])
    """The bots that the strength curves are measured against."""
    games: int = Field(2000, ge=1, le=1_000_000)
    """Games against each, on deals that training does not use."""
    times: int = Field(6, ge=1, le=10_000)
    """How often in a run strength is measured and a checkpoint is saved."""


class TrainConfig(Settings):
    format_version: int = Field(FORMAT_VERSION, ge=1, le=FORMAT_VERSION)
    """The version of this file's format."""
    game: str
    """The game to learn."""
    players: int | None = Field(None, ge=2, le=10)
    """The number of players. By default the game's own."""
    rules: dict[str, Any] = Field({})
    """House rules."""
    minutes: float | None = Field(None, gt=0, le=100_000)
    """The budget in time, not counting start-up. The default is 5."""
    decisions: int | None = Field(None, ge=1, le=10**13)
    """The budget in decisions, in place of minutes. It makes a run repeatable on one machine."""
    seed: int = Field(0, ge=0, le=MAX_SEED)
    """Decides the deals and the first weights."""
    temperature: float = Field(0.0, ge=0, le=100)
    """How the trained bot plays: 0 is always its best move, and 1 draws moves as in training."""
    threads: int = Field(1, ge=1, le=256)
    """The most threads that torch may use. A second gains little, and costs much on a busy machine."""
    network: NetworkConfig = NetworkConfig()
    ppo: PpoConfig = PpoConfig()
    teacher: TeacherConfig = TeacherConfig()
    evaluation: EvaluationConfig = EvaluationConfig()

    def variant(self) -> Variant:
        return Variant.of(self.game, self.players, self.rules)


def resolve_config(source: str | os.PathLike[str], *overrides: Mapping[str, Any]) -> TrainConfig:
    """Lay the user's file, if `source` is one, and then `overrides` over the game's recipe.

    The keys of `overrides` may be dotted, as in "ppo.clip". The result names every value, defaults too.
    """
    path = Path(source)
    is_file = path.suffix.casefold() == ".toml" or len(path.parts) > 1 or isinstance(source, os.PathLike)
    own = read_toml(path) if is_file else {"game": source}
    if isinstance(version := own.get("format_version"), int) and version > FORMAT_VERSION:
        raise KortspillError(f"{path} has the newer format {version}. Upgrade kortspill.")
    changes: dict[str, Any] = {}
    for dotted, value in (item for layer in overrides for item in layer.items()):
        for key in reversed(tidy_key(dotted).split(".")):
            value = {key: value}
        changes = _merge(changes, value)
    game = changes.get("game", own.get("game"))
    if game is None:
        raise KortspillError(f'{path} names no game. Add a line such as: game = "uno"')

    values = _recipe(find_game(game).with_choices().name)
    for layer in (own, changes):
        budgets = [budget for budget in BUDGETS if budget in layer]
        if len(budgets) > 1:
            raise KortspillError("Give the budget as minutes or as decisions, not both.")
        values = _merge({key: value for key, value in values.items() if not (budgets and key in BUDGETS)}, layer)
    config = TrainConfig.parse(values, "config key")
    if config.ppo.games * config.ppo.steps > MAX_BATCH:
        raise KortspillError(f"A batch, which is ppo.games times ppo.steps, can hold at most {MAX_BATCH:,} decisions.")
    variant = config.variant()
    minutes = config.minutes or (None if config.decisions else DEFAULT_MINUTES)
    return config.model_copy(
        update={"game": variant.game.name, "players": variant.players, "rules": variant.rules, "minutes": minutes}
    )


def _recipe(game: str) -> dict[str, Any]:
    recipe = files("kortspill.configs") / f"{game}.toml"
    if not recipe.is_file():
        return {}
    with as_file(recipe) as path:
        return read_toml(path)


def _merge(below: Mapping[str, Any], above: Mapping[str, Any]) -> dict[str, Any]:
    """Sections merge key by key. A table within one, such as a house rule's, is replaced whole."""
    merged = tidy_keys(below)
    for key, value in tidy_keys(above).items():
        both_tables = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = tidy_keys(merged[key]) | tidy_keys(value) if both_tables else value
    return merged
