"""A tournament's folder, which keeps what has been played so that it can go on."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.common.errors import KortspillError, quote
from kortspill.common.files import LOCK, check_size, check_unused, write_atomically
from kortspill.envs.engine.variant import Variant
from kortspill.eval.runner import without_search
from kortspill.eval.tournament.tally import Tally

PROGRESS = "progress.npz"
VERSION = 3
MAX_PROGRESS_BYTES = 16 * 2**20
# What an error calls each of the settings.
WORDS = {
    "game": "the game",
    "game_version": "the version of the game",
    "players": "the number of players",
    "rules": "the house rule",
    "seed": "the seed",
    "names": "the list of bots",
    "bots": "the bot",
    "bot_versions": "the version of the bot",
    "searches": "the budget, in rollouts and seconds, of the bot",
    "games": "the number of games",
    "record": "the folder for records",
    "deals_in_batch": "the size of a batch",
}


@dataclass(frozen=True)
class Setup:
    """All that decides a tournament's games, as JSON."""

    game: str
    game_version: int
    players: int
    rules: dict[str, Any]
    seed: int
    names: list[str]
    # By name: a trained bot's digest or another's own name, and a search's rollouts and seconds.
    bots: dict[str, str]
    searches: dict[str, list[float | None]]
    games: int
    record: str | None
    deals_in_batch: int
    # Of rule-based bots and searches, by name. Like `game_version`, they stay those of the tournament's first games.
    bot_versions: dict[str, int] = field(default_factory=dict)


def identity(bot: Bot) -> str:
    """It changes when a bot has been trained further. A user's code may change, so that it can be mended."""
    base = without_search(bot)
    return str(getattr(base, "digest", base.name))


def check_folder(folder: Path, resume: bool) -> None:
    if resume and not (folder / PROGRESS).is_file():
        raise KortspillError(f"{folder} holds no tournament to resume: it has no {PROGRESS}.")
    if not resume and (folder / PROGRESS).is_file():
        raise KortspillError(f"{folder} already holds a tournament. Go on with --resume, or choose a new folder.")
    if not resume:
        check_unused(folder, (LOCK,))


def save_progress(folder: Path, setup: Setup, tally: Tally) -> None:
    header = json.dumps({"version": VERSION, "settings": asdict(setup), "batches": tally.batches})
    arrays: dict[str, Any] = {"header": header, **tally.sums}
    np.savez_compressed(buffer := io.BytesIO(), **arrays)
    write_atomically(folder / PROGRESS, buffer.getvalue())


def load_setup(folder: Path) -> Setup:
    with _opened(folder) as (_, saved, _):
        return saved


def load_progress(folder: Path, setup: Setup, empty: Tally) -> Tally:
    """`setup` must be the one that it was saved with, but for corrections of the game and of rule-based bots."""
    with _opened(folder) as (header, saved, file):
        _check_same(folder, saved, setup)
        sums = {}
        for name, zeros in empty.sums.items():
            # Version 1 did not count which seat came last.
            is_unknown = header["version"] == 1 and name == "seat_last"
            sums[name] = zeros + (np.nan if is_unknown else file[name].reshape(zeros.shape))
        return Tally(int(header["batches"]), sums)


@contextmanager
def _opened(folder: Path) -> Iterator[tuple[dict[str, Any], Setup, Any]]:
    """The header, its settings and the arrays."""
    path = check_size(folder / PROGRESS, MAX_PROGRESS_BYTES)
    try:
        with path.open("rb") as stream, np.load(stream, allow_pickle=False) as file:
            header = json.loads(file["header"].item())
            if header["version"] > VERSION:
                raise KortspillError(f"{path} was written by a newer kortspill. Upgrade to resume it.")
            saved = _from_version_1(header["settings"]) if header["version"] == 1 else Setup(**header["settings"])
            if not isinstance(saved.bots, dict):
                raise TypeError
            yield header, saved, file
    except KortspillError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise KortspillError(f"{path} is damaged. Start the tournament again in a new folder.") from None


def _from_version_1(saved: dict[str, Any]) -> Setup:
    """Its keys were phrases, which must stay here as they were written."""
    game, _, version = saved["the game"].rpartition(" v")
    rules = {found[1]: value for key, value in saved.items() if (found := re.fullmatch("the house rule (.*)", key))}
    names, bots, searches = saved["the list of bots"], {}, {}
    for name in names:
        bots[name], _, budget = saved[f"the bot {name}"].partition(", searching with Budget")
        if budget:
            searches[name] = [None if one == "None" else float(one) for one in re.findall(r"=([^,)]+)", budget)]
    players, seed = saved["the number of players"], saved["the seed"]
    rest = saved["the number of games"], saved["the folder for records"], saved["the size of a batch"]
    return Setup(game, int(version), players, rules, seed, names, bots, searches, *rest)


def _check_same(folder: Path, saved: Setup, now: Setup) -> None:
    for setting, words in WORDS.items():
        old, new = getattr(saved, setting), getattr(now, setting)
        if setting == "rules":
            # A house rule that has been added since takes its default. The game and players are known to be the same.
            old = Variant.of(now.game, now.players, old, quiet=True).rules
        pairs = {words: (old, new)}
        if isinstance(new, dict):
            pairs = {f"{words} {key}": (old.get(key), new.get(key)) for key in old | new}
        for what, (was, is_now) in pairs.items():
            is_corrected = setting in ("game_version", "bot_versions") and (was or 1) <= (is_now or 1)
            if was != is_now and not is_corrected:
                raise KortspillError(
                    f"The tournament in {folder} cannot go on: {what} was {quote(was)} and is now {quote(is_now)}. "
                    "Repeat its command with --resume, or start a new one in another folder."
                )
