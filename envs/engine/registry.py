"""The list of games. It imports a game only when that game is asked for."""

import logging
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kortspill.common.errors import KortspillError, quote, unknown
from kortspill.common.imports import MODULE_AND_NAME, import_named, refuse_script

if TYPE_CHECKING:
    from kortspill.envs.spec.game import Game

ENTRY_POINTS = "kortspill.games"
# Games as module:GAME, with commas between. Being in the environment, they also reach worker processes.
NAMED_GAMES = "KORTSPILL_GAMES"
NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")

log = logging.getLogger("kortspill")


@dataclass(frozen=True)
class Listing:
    name: str
    rules: str  # the module that holds the game
    bots: str  # the module that holds BOTS, if there are any
    aliases: tuple[str, ...] = ()
    # Whether PettingZoo's registry has it as a parallel game. Only loading it would tell that of another package's.
    parallel: bool = True
    attribute: str = "GAME"
    # How many values of `env_version` the registries have.
    env_versions: int = 1


def _own_listings() -> Iterator[Listing]:
    """From the listing.toml in each game's folder, which is read without importing Numba."""
    found = {
        path.parent.name: tomllib.loads(path.read_text(encoding="utf-8"))
        for path in (Path(__file__).parents[1] / "games").glob("*/listing.toml")
    }
    for folder, listed in sorted(found.items(), key=lambda item: item[1]["order"]):
        modules = f"kortspill.envs.games.{folder}", f"kortspill.agents.games.{listed.get('bots', folder)}"
        aliases, parallel = tuple(listed.get("aliases", ())), listed.get("parallel", False)
        yield Listing(listed["name"], *modules, aliases, parallel, env_versions=listed.get("env_versions", 1))


LISTINGS = tuple(_own_listings())


def _fold(name: str) -> str:
    """Drop letter case, accents and separators, and read the å that is typed as aa."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if letter.isalnum()).replace("aa", "a")


@cache
def listings() -> tuple[Listing, ...]:
    """Our games, and then those of other installed packages. None of those can take a name that is in use."""
    found = list(LISTINGS)
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        taken = {_fold(name) for listing in found for name in (listing.name, *listing.aliases)}
        if _fold(entry.name) in taken or not NAME.fullmatch(entry.name):
            log.warning(
                f"The game {entry.name!r} of {entry.module} is left out: its name is taken, or not like my-game."
            )
        else:
            found.append(Listing(entry.name, entry.module, entry.module))
    return tuple(found)


def named_listings() -> Iterator[Listing]:
    return map(_listing_of, filter(None, os.environ.get(NAMED_GAMES, "").split(",")))


@cache
def _listing_of(reference: str) -> Listing:
    from kortspill.envs.spec.game import Game

    refuse_script(reference, "A game of your own", "GAME")
    game = import_named(reference, "game")
    if not isinstance(game, Game):
        raise KortspillError(f"{reference} must be a Game, not {quote(game)}.")
    if not NAME.fullmatch(game.name):
        raise KortspillError(f"The name of the game {reference} must be like my-game, not {quote(game.name)}.")
    module, _, attribute = reference.partition(":")
    return Listing(game.name, module, module, attribute=attribute)


@cache
def _by_folded_name() -> dict[str, Listing]:
    return {_fold(name): listing for listing in listings() for name in (listing.name, *listing.aliases)}


def _look_up(name: str) -> Listing | None:
    named = (listing for listing in named_listings() if _fold(listing.name) == _fold(name))
    return _by_folded_name().get(_fold(name)) or next(named, None)


def find_listing(name: str) -> Listing:
    listing = _look_up(name) if isinstance(name, str) else None
    if listing is None:
        names = (one for game in listings() for one in (game.name, *game.aliases))
        hint = f"A game of your own is named as module:GAME, on the command line or in {NAMED_GAMES}."
        raise KortspillError(f"{unknown('game', name, names)} {hint}")
    return listing


def named_game(text: str) -> "Game":
    """The game that a user typed: a name, or `module:GAME`, which is known by its name from then on."""
    refuse_script(text, "A game of your own", "GAME")
    if not (isinstance(text, str) and MODULE_AND_NAME.fullmatch(text)):
        return find_game(text)
    listing = _listing_of(text)
    if not _look_up(listing.name):
        os.environ[NAMED_GAMES] = ",".join(filter(None, (os.environ.get(NAMED_GAMES), text)))
    if (game := find_game(listing.name)) is not import_named(text, "game"):
        raise KortspillError(f"The game {text} is named {listing.name!r}, but another game has that name.")
    return game


def find_game(name: str) -> "Game":
    """By name alone, so that a view, a request or a stored file never chooses a module to import."""
    listing = find_listing(name)
    try:
        game: Game = getattr(import_module(listing.rules), listing.attribute)
    except Exception as error:
        if listing in LISTINGS:
            raise
        raise KortspillError(f"Cannot load the game {listing.name} from {listing.rules}: {error!r}.") from error
    if getattr(game, "name", None) != listing.name:
        raise KortspillError(f"{listing.rules}.GAME must be a Game named {listing.name!r}, as its entry point is.")
    return game


def for_bots(game: "Game", name: str) -> Any:
    """What the game's bots module has under this name, such as BOTS, or None."""
    return getattr(import_module(find_listing(game.name).bots), name, None)


def working_games() -> list["Game"]:
    """All games that load. A broken one from another package is named, and hides none of the others."""
    games = []
    for listing in (*listings(), *named_listings()):
        try:
            games.append(find_game(listing.name))
        except KortspillError as error:
            log.warning(str(error))
    return games
