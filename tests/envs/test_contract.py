"""Our games are plug-ins like anyone's: they use only what `authoring` offers, and nothing else knows them."""

import ast
import re

import pytest

from kortspill import authoring
from kortspill.envs.engine.registry import LISTINGS, find_game
from tests.support.tools import ROOT

HOMES = (ROOT / "envs" / "games", ROOT / "agents" / "games")
SOURCES = [
    path for top in ("agents", "app", "common", "envs", "eval", "training") for path in (ROOT / top).rglob("*.py")
]
OWN = [path for path in SOURCES if any(map(path.is_relative_to, HOMES))]
# A game may import these whole, under their own names. Each attribute that it reads off them is then checked.
KITS = ("rulekit", "spec")
FAMILIES = [{"shedding", "uno", "glass", "vri_atter"}, {"rummy", "liverpool", "remi", "kort_og_lang"}]
GAMES = [find_game(listing.name) for listing in LISTINGS]
NAMES = {*(game.name for game in GAMES), *(game.title for game in GAMES), *FAMILIES[0], *FAMILIES[1]}
A_GAMES_NAME = re.compile(rf"(?<![^\W_])({'|'.join(NAMES)})(?![^\W_])", re.IGNORECASE)
# Words that generic code needs for its own ends.
PLAIN_WORDS = {"add", "close", "run", "set", "colour"}
MOVES = {word for game in GAMES for move in game.typed_moves for word in (move.name, move.kind)} - PLAIN_WORDS


def foreign_imports(source, folder):
    family = next((family for family in FAMILIES if folder in family), {folder})
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in KITS:
            if node.attr not in authoring.__all__:
                yield f"kortspill.envs.{ast.unparse(node)}"
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith("kortspill"))
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("kortspill"):
            for alias in node.names:
                if node.module == "kortspill.envs" and alias.name in KITS and not alias.asname:
                    continue
                name = f"{node.module}.{alias.name}"
                offered = re.fullmatch(r"kortspill\.envs\.(spec|rulekit)\.(\w+)", name)
                related = re.match(r"kortspill\.(envs|agents)\.games\.(\w+)", name)
                if not (offered and offered[2] in authoring.__all__) and not (related and related[2] in family):
                    yield name


def mentions(source):
    """Games and moves that the code names. A docstring may give a game as an example."""
    tree = ast.parse(source)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if node not in docstrings:
            for text in (value for _, value in ast.iter_fields(node) if isinstance(value, str)):
                yield from (found[0] for found in A_GAMES_NAME.finditer(text))
            if isinstance(node, ast.Constant) and node.value in MOVES:
                yield node.value


@pytest.mark.parametrize("path", OWN, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_game_imports_only_the_authoring_names_and_its_family(path):
    assert list(foreign_imports(path.read_text(encoding="utf-8"), path.parent.name)) == []


def test_no_generic_module_names_a_game_or_a_move():
    # The border at which a game that gives only its moves' names has them parsed.
    generic = set(SOURCES) - {*OWN, ROOT / "envs" / "spec" / "moves.py"}
    found = {path: sorted(set(mentions(path.read_text(encoding="utf-8")))) for path in generic}
    assert {str(path.relative_to(ROOT)): names for path, names in found.items() if names} == {}


def test_the_two_checks_find_what_they_look_for():
    source = """
from kortspill.envs.spec import Game, records
from kortspill.envs.games.gris.state import SIGN
from kortspill.envs.games.uno import cards
from kortspill.envs import jit, rulekit, spec as renamed
rulekit.emit(rulekit.log)
def is_rummy(game, move):
    "As in Krig."
    return game.name == "remi" or move == "lay-down"
"""
    assert list(foreign_imports(source, "glass")) == [
        "kortspill.envs.spec.records",
        "kortspill.envs.games.gris.state.SIGN",
        "kortspill.envs.jit",
        "kortspill.envs.spec",
        "kortspill.envs.rulekit.log",
    ]
    assert sorted(mentions(source)) == ["gris", "lay-down", "remi", "rummy", "uno"]


def test_a_listing_agrees_with_its_game():
    assert [listing.parallel for listing in LISTINGS] == [game.simultaneous for game in GAMES]


def test_each_of_our_games_types_its_moves_and_declares_events():
    assert [game.name for game in GAMES if game.moves is not game.typed_moves or not game.events.are_declared] == []
