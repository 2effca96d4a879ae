"""The list of games. It imports a game only when that game is asked for."""

import logging
import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import TYPE_CHECKING

from kortspill.common.errors import KortspillError, unknown

if TYPE_CHECKING:
    from kortspill.envs.spec.game import Game

ENTRY_POINTS = "kortspill.games"
NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")

log = logging.getLogger("kortspill")


@dataclass(frozen=True)
class Listing:
    name: str
    rules: str  # the module that holds GAME
    bots: str  # the module that holds BOTS, if there are any
    aliases: tuple[str, ...] = ()
    # Whether all seats choose at once. They then move one by one, each unseen by the others, the last move
    # resolves the turn, and `legal` works for any of them as the actor.
    parallel: bool = False


LISTINGS = (
    Listing("uno", "kortspill.envs.games.uno", "kortspill.agents.games.uno"),
    Listing(
        "vri-atter", "kortspill.envs.games.vri_atter", "kortspill.agents.games.vri_atter", ("olsen", "crazy eights")
    ),
    Listing(
        "idioten", "kortspill.envs.games.idioten", "kortspill.agents.games.idioten", ("shithead", "palace", "karma")
    ),
    Listing("glass", "kortspill.envs.games.glass", "kortspill.agents.games.glass"),
    Listing("gris", "kortspill.envs.games.gris", "kortspill.agents.games.gris", ("pig",), parallel=True),
    Listing("krig", "kortspill.envs.games.krig", "kortspill.agents.games.krig", ("war",), parallel=True),
    Listing("liverpool", "kortspill.envs.games.liverpool", "kortspill.agents.games.rummy"),
    Listing("remi", "kortspill.envs.games.remi", "kortspill.agents.games.rummy", ("united",)),
    Listing("kort-og-lang", "kortspill.envs.games.kort_og_lang", "kortspill.agents.games.rummy"),
)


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


@cache
def _by_folded_name() -> dict[str, Listing]:
    return {_fold(name): listing for listing in listings() for name in (listing.name, *listing.aliases)}


def find_listing(name: str) -> Listing:
    listing = _by_folded_name().get(_fold(name)) if isinstance(name, str) else None
    if listing is None:
        raise KortspillError(unknown("game", name, (one for game in listings() for one in (game.name, *game.aliases))))
    return listing


def find_game(name: str) -> "Game":
    listing = find_listing(name)
    try:
        game: Game = import_module(listing.rules).GAME
    except Exception as error:
        if listing in LISTINGS:
            raise
        raise KortspillError(f"Cannot load the game {listing.name} from {listing.rules}: {error!r}.") from error
    if getattr(game, "name", None) != listing.name:
        raise KortspillError(f"{listing.rules}.GAME must be a Game named {listing.name!r}, as its entry point is.")
    return game


def working_games() -> list["Game"]:
    """All games that load. A broken one from another package is named, and hides none of the others."""
    games = []
    for listing in listings():
        try:
            games.append(find_game(listing.name))
        except KortspillError as error:
            log.warning(str(error))
    return games
