"""A sweep's file: a training config, and a table [sweep] that says what varies."""

import itertools
import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

from kortspill.common.errors import KortspillError, quote
from kortspill.common.settings import SettingError, Settings, blaming, tidy_key, tidy_keys
from kortspill.common.text_files import user_path
from kortspill.common.toml_files import line_of, read_toml
from kortspill.envs.engine.registry import LISTINGS, named_game
from kortspill.eval.runner import MAX_GAMES
from kortspill.training.config.resolve import Values, anchored, nested, resolve_config
from kortspill.training.config.schema import TrainConfig

MOST_SETTINGS, MOST_SEEDS = 1000, 100
# Settings that differed in these could not be compared.
SHARED = ("format_version", "game", "seed", "evaluation.opponents")

# For each key that varies: a number from its range, or the index of one of its choices.
Point = dict[str, float]


class SweepConfig(Settings):
    seeds: Annotated[int, Field(ge=1, le=MOST_SEEDS)] | list[Annotated[int, Field(ge=0, le=2**32)]] = 3
    """How many runs each setting gets, with seeds that count up from the config's `seed`, or a list of the seeds."""
    grid: dict[str, Any] = Field({})
    """For each config key, a list of values. Every combination is a setting."""
    search: dict[str, Any] = Field({})
    """In place of `grid`: for each key a list of values or a range, from which Optuna picks the settings."""
    trials: int = Field(20, ge=1, le=MOST_SETTINGS)
    """How many settings a search tries."""
    together: int = Field(4, ge=1, le=MOST_SETTINGS)
    """How many of them are picked at a time, and can thus train side by side."""
    games: int = Field(10_000, ge=1, le=MAX_GAMES)
    """Games on fresh deals for each of the winner's runs, against each opponent."""


class _File(Settings):
    sweep: SweepConfig


class Range(Settings):
    low: float
    """The least value."""
    high: float
    """The greatest value."""
    log: bool = False
    """Whether each power of ten is as likely."""
    whole: bool = False
    """Whether only whole numbers are tried. They are by default, if both ends are written as such."""


@dataclass(frozen=True)
class Definition:
    file: Path
    written: dict[str, Any]  # all of the file
    sweep: SweepConfig
    space: dict[str, list[Any] | Range]

    @classmethod
    def read(cls, file: Path) -> Self:
        written = read_toml(file := user_path(file))
        if "game" not in written:
            raise KortspillError(f'{file} names no game. Add a line such as: game = "{LISTINGS[0].name}"')
        if "sweep" not in written:
            raise KortspillError(f"{file} has no table [sweep]. Add one with the number of seeds, and a [sweep.grid].")
        with citing(file):
            sweep = _File.parse({"sweep": written["sweep"]}, "key").sweep
            with blaming("sweep"):
                _check(sweep)
                with blaming("search" if sweep.search else "grid"):
                    space: dict[str, list[Any] | Range] = {}
                    for key, dimension in _dimensions(sweep.search or sweep.grid, bool(sweep.search)):
                        if space.setdefault(key, dimension) is not dimension:
                            raise KortspillError(f"{key} is given twice.")
                    if sweep.grid and (size := math.prod(map(_size, space.values()))) > MOST_SETTINGS:
                        raise KortspillError(f"The grid has {size:,} settings, and the limit is {MOST_SETTINGS:,}.")
        return cls(file, written, sweep, space)

    def seeds(self) -> list[int]:
        if isinstance(self.sweep.seeds, list):
            return self.sweep.seeds
        first = self.config(next(self.samples())).seed
        return list(range(first, first + self.sweep.seeds))

    def grid(self) -> Iterator[Point]:
        return (
            dict(zip(self.space, at, strict=True)) for at in itertools.product(*map(_extremes, self.space.values()))
        )

    def samples(self) -> Iterator[Point]:
        """What is checked before any run: a whole grid, or each choice and each end of a range in a search."""
        if not self.sweep.search:
            return self.grid()
        first = next(self.grid())
        return (first | {key: at} for key, dimension in self.space.items() for at in _extremes(dimension))

    def values(self, point: Point) -> dict[str, Any]:
        """The config keys that make this setting."""
        return {
            key: (int if one.whole else float)(point[key]) if isinstance(one, Range) else one[int(point[key])]
            for key, one in self.space.items()
        }

    def overrides(self, point: Point) -> list[Values]:
        """They go over the game's recipe."""
        with blaming("game"):
            game = named_game(self.written["game"])
        base = {key: value for key, value in self.written.items() if key != "sweep"}
        layers, budgets = [base, self.values(point)], {"minutes", "decisions"}
        if budgets & self.space.keys():
            layers[0] = {key: value for key, value in base.items() if key not in budgets}
        # One entry of a table, as in "network.arguments.width", leaves its other entries as they are.
        flat = {key: value for layer in layers for key, value in _flat_sections(layer)}
        return [anchored(nested(flat), self.file.parent, game)]

    def config(self, point: Point) -> TrainConfig:
        return resolve_config(self.written["game"], *self.overrides(point))


def _flat_sections(layer: Values) -> Iterator[tuple[str, Any]]:
    for key, value in layer.items():
        if isinstance(value, Mapping) and "." not in key:
            yield from ((f"{key}.{name}", one) for name, one in tidy_keys(value).items())
        else:
            yield key, value


@contextmanager
def citing(file: Path, varied: Mapping[str, Any] | None = None) -> Iterator[None]:
    """Name the file in an error about a key, with the line or else the setting."""
    try:
        yield
    except SettingError as error:
        is_varied = any(f"{error.key}.".startswith(f"{key}.") for key in varied or ())
        if line := not is_varied and line_of(file, error.key):
            raise KortspillError(f"{file}, line {line}: {error}") from None
        raise KortspillError(f"{file}{f', with {in_words(varied)}' if varied else ''}: {error}") from None


def in_words(values: Mapping[str, Any]) -> str:
    shown = {key: f"{one:.4g}" if isinstance(one, float) else _as_json(one) for key, one in values.items()}
    return ", ".join(f"{key}={text}" for key, text in shown.items()) or "the config as it is"


_as_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


def _check(sweep: SweepConfig) -> None:
    if sweep.grid and sweep.search:
        with blaming("search"):
            raise KortspillError("Give sweep.grid or sweep.search, not both. A search takes lists of values too.")
    for key in ("trials", "together"):
        if key in sweep.model_fields_set and not sweep.search:
            with blaming(key):
                raise KortspillError(f"sweep.{key} is for a search, and the file has no [sweep.search].")
    if isinstance(sweep.seeds, list) and not 0 < len(set(sweep.seeds)) == len(sweep.seeds) <= MOST_SEEDS:
        with blaming("seeds"):
            raise KortspillError(f"sweep.seeds must list from 1 to {MOST_SEEDS} seeds, each once.")


def _dimensions(table: Values, is_search: bool, section: str = "") -> Iterator[tuple[str, list[Any] | Range]]:
    """A key may be written as "ppo.clip", or without the quotes, which TOML makes a table of."""
    for written, value in table.items():
        key = section + tidy_key(written)
        with blaming(tidy_key(written)):
            if isinstance(value, Mapping) and not {"low", "high"} & tidy_keys(value).keys():
                yield from _dimensions(value, is_search, f"{key}.")
            elif any(f"{one}.".startswith(f"{key}.") for one in SHARED):
                raise KortspillError(f"All settings of a sweep share {key}. For several seeds, use sweep.seeds.")
            elif isinstance(value, Mapping) and is_search:
                yield key, _range(key, tidy_keys(value))
            elif isinstance(value, list) and 0 < len(set(map(_as_json, value))) == len(value):
                yield key, value
            else:
                other = ", or a range such as { low = 0.1, high = 0.3 }" if is_search else ""
                raise KortspillError(f"Give {key} a list of different values{other}, not {quote(value)}.")


def _range(key: str, given: Values) -> Range:
    is_whole = all(isinstance(given.get(end), int) for end in ("low", "high"))
    found = Range.parse({"whole": is_whole, **given}, "key of a range")
    if found.low >= found.high or (found.log and found.low <= 0) or (found.whole and (found.low % 1 or found.high % 1)):
        raise KortspillError(
            f"The range of {key} needs a low below its high, above 0 with log, and without a fraction with whole."
        )
    return found


def _extremes(dimension: list[Any] | Range) -> list[float]:
    return [dimension.low, dimension.high] if isinstance(dimension, Range) else list(range(len(dimension)))


def _size(dimension: list[Any] | Range) -> int:
    return len(_extremes(dimension))
