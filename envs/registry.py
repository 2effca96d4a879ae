"""The list of games. It imports a game only when that game is asked for."""

import unicodedata
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from kortspill.envs.errors import KortspillError, unknown

if TYPE_CHECKING:
    from kortspill.envs.game import Game


@dataclass(frozen=True)
class Listing:
    name: str
    rules: str  # the module that holds GAME
    bots: str  # the module that holds BOTS
    aliases: tuple[str, ...] = ()
    # Whether all seats choose at once. They then move one by one, each unseen by the others, the last move
    # resolves the turn, and `legal` works for any of them as the actor.
    parallel: bool = False


LISTINGS = (
    Listing("uno", "kortspill.envs.uno", "kortspill.agents.uno"),
    Listing("vri-atter", "kortspill.envs.vri_atter", "kortspill.agents.vri_atter", ("olsen", "crazy eights")),
    Listing("idioten", "kortspill.envs.idioten", "kortspill.agents.idioten", ("shithead", "palace", "karma")),
    Listing("glass", "kortspill.envs.glass", "kortspill.agents.glass"),
    Listing("gris", "kortspill.envs.gris", "kortspill.agents.gris", ("pig",), parallel=True),
    Listing("krig", "kortspill.envs.krig", "kortspill.agents.krig", ("war",), parallel=True),
    Listing("liverpool", "kortspill.envs.liverpool", "kortspill.agents.rummy"),
    Listing("remi", "kortspill.envs.remi", "kortspill.agents.rummy", ("united",)),
    Listing("kort-og-lang", "kortspill.envs.kort_og_lang", "kortspill.agents.rummy"),
)


def _fold(name: str) -> str:
    """Drop letter case, accents and separators, and read the å that is typed as aa."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if letter.isalnum()).replace("aa", "a")


_BY_NAME = {name: listing for listing in LISTINGS for name in (listing.name, *listing.aliases)}
_BY_FOLDED_NAME = {_fold(name): listing for name, listing in _BY_NAME.items()}


def find_listing(name: str) -> Listing:
    listing = _BY_FOLDED_NAME.get(_fold(name)) if isinstance(name, str) else None
    if listing is None:
        raise KortspillError(unknown("game", name, _BY_NAME))
    return listing


def find_game(name: str) -> "Game":
    game: Game = import_module(find_listing(name).rules).GAME
    return game
