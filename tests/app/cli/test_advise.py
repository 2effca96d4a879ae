"""Advice for positions as people type and save them."""

import codecs
import json
import random
import re
from functools import reduce
from itertools import islice

import numpy as np
import pytest
from typer.testing import CliRunner

import kortspill
from kortspill import KortspillError
from kortspill.cli.commands import app
from kortspill.envs.views.spelling import Speller
from kortspill.envs.views.view import read_view, write_view
from tests.support.playing import busy_variant, dealt, random_play
from tests.support.tools import ROOT

PAGE = (ROOT / "docs" / "views.md").read_text(encoding="utf-8")
SHORTEST = {view["game"]: view for view in map(json.loads, re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL))}
SHARED = {"glass": "uno", "liverpool": "remi", "kort-og-lang": "remi"}
UNO, VRI_ATTER, GRIS = SHORTEST["uno"], SHORTEST["vri-atter"], SHORTEST["gris"]
MELDS = [{"seat": 1, "set": "K", "cards": ["KC", "KD", "joker"]}, {"seat": 1, "cards": ["3C", "3D", "3S"]}]


def test_the_docs_have_a_view_of_each_game_with_nothing_to_spare(game):
    view = SHORTEST[SHARED.get(game.name, game.name)] | {"game": game.name}
    advice = kortspill.advise(view)
    assert sum(advice.probabilities.values()) == pytest.approx(1)
    assert advice.probabilities[advice.move] > 0
    assert list(advice.probabilities.values()) == sorted(advice.probabilities.values(), reverse=True)
    for name in view:
        with pytest.raises(KortspillError, match=f"no '{name}'"):
            kortspill.advise({key: view[key] for key in view if key != name})


def test_the_probabilities_are_how_each_kind_of_bot_chooses():
    class Drawer:
        def act(self, view):
            return "draw"

    view = UNO | {"hand": ["red-7", "red-8", "blue-5"]}
    assert kortspill.advise(view, "random").probabilities == dict.fromkeys(["play red-7", "play red-8", "draw"], 1 / 3)
    assert kortspill.advise(view, Drawer()).probabilities == {"draw": 1, "play red-7": 0, "play red-8": 0}
    expected = {"play red-7": 0.5, "play red-8": 0.5, "draw": 0}
    assert kortspill.advise(view, "greedy").probabilities == pytest.approx(expected, abs=0.15)


def test_no_two_names_of_a_game_are_read_alike(game):
    for vocabulary in (game.moves, *game.knowledge.vocabularies.values()):
        speller = Speller(vocabulary.names)
        assert tuple(speller.name(name.swapcase()) for name in vocabulary.names) == vocabulary.names


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        (UNO, {"game": "UNO", "hand": ["Red 7", "BLUE-2", " wild"], "top": "red_2", "colour": "Red"}),
        (UNO | {"drew_on": [{}, {"red": 0}]}, {"drew_on": [{}, {"RED": 0}]}),
        (VRI_ATTER, {"game": "Vri åtter", "hand": ["7♥", "♠k", "8♦\ufe0f"], "top": "K ♡", "suit": "♥"}),
        (VRI_ATTER | {"legal": ["play 7H", "play 8D clubs"]}, {"legal": ["Play ♥7", "play 8♦ ♣"]}),
        (
            SHORTEST["remi"] | {"melds": MELDS},
            {"melds": [{"Seat": 1, "SET": "k", "cards": ["k♣", "kd", "Joker"]}, MELDS[1]]},
        ),
        (SHORTEST["idioten"], {"to_beat": 7, "face_up": [["kh", "a♠", "♣10"], ["qd", "qc", "js"]]}),
    ],
)
def test_names_are_read_as_people_type_them(clean, typed):
    assert read_view({name.title(): value for name, value in (clean | typed).items()}).view == read_view(clean).view


@pytest.mark.parametrize(
    ("encoding", "start", "newline"),
    [("utf-8", codecs.BOM_UTF8, "\r\n"), ("utf-16", b"", "\r\n"), ("cp1252", b"", "\r")],
)
def test_a_file_is_read_as_people_save_it(tmp_path, encoding, start, newline):
    text = json.dumps(
        VRI_ATTER | {"game": "vri åtter", "players": 3.0, "seat": 0.0}, indent="\t", ensure_ascii=False
    ).replace("\n", newline)
    (tmp_path / "mitt spill.json").write_bytes(start + text.encode(encoding))
    assert kortspill.advise(tmp_path / "mitt spill.json") == kortspill.advise(VRI_ATTER)


BAD_FILES = {
    "is empty": " \n",
    "cut off": json.dumps(UNO)[:-1],
    "line 2, column 1. Remove the comma": '{"game": "uno",\n}',
    "straight double quotes": "{“game”: “uno”}",
    "Remove the comment": "// mine\n{}",
    "limit of 1 MiB": " " * 2**21,
    "deeper than the limit": "[" * 100_000,
    "limit of 16 levels": "[" * 17 + "]" * 17,
    "gives 'seat' twice": '{"seat": 0, "seat": 1}',
    "no finite number": '{"seat": 1e999}',
    "more than 30 digits": '{"seat": ' + "9" * 10_000 + "}",
    "half a character": '{"game": "\\ud800"}',
    "A view is an object": json.dumps([UNO]),
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, message):
    (tmp_path / "view.json").write_text(BAD_FILES[message], encoding="utf-8")
    with pytest.raises(KortspillError, match=message):
        kortspill.advise(tmp_path / "view.json")


@pytest.mark.parametrize("field", ["hand", "rules"])
def test_a_deep_view_is_refused_from_python_too(field):
    with pytest.raises(KortspillError):
        kortspill.advise(UNO | {field: reduce(lambda inner, _: [inner], range(20_000), [])})


ELEVEN_DIAMONDS = {f"{rank}D": turn for turn, rank in enumerate("23456789JQK")}


@pytest.mark.parametrize(
    ("view", "message"),
    [
        (GRIS | {"turns": 5, "passed": {"3D": 1, "4D": 1}}, "two cards 'passed' in one turn"),
        (GRIS | {"turns": 5, "passed": {"3D": 1}, "last_card": "3D"}, "'last_card' has only just come"),
        (GRIS | {"turns": 2, "received": {"hearts": 3}}, "more cards 'received'"),
        (GRIS | {"turns": 20, "players": 3, "hand_sizes": [6] * 3, "passed": ELEVEN_DIAMONDS}, "completed another"),
        (VRI_ATTER | {"draws": 4}, "'max_draws' is 3"),
        (VRI_ATTER | {"pending": 2}, "needs the house rule 'twos_draw_two'"),
        (UNO | {"turn": 1}, "not this seat's move"),
    ],
)
def test_a_position_that_no_play_leads_to_is_refused(view, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.advise(view)


def test_a_muddled_view_is_refused_or_else_playable(game):
    tables, rng = dealt(busy_variant(game, game.default_players), 1), random.Random(1)
    views = [write_view(tables, 0, int(tables.states[0].actor)) for _ in islice(random_play(tables, 1), 200)]
    bot, played = kortspill.load_bot("expert", game.name), 0
    for _ in range(400):
        view = {name: value for name, value in rng.choice(views).items() if name != "legal"}
        for name in rng.sample(sorted(view), 2):
            view[name] = rng.choice([*(other[name] for other in rng.choices(views, k=20)), None, -1, 2, "7H", [[]], {}])
        try:
            position = read_view(view)
            move = game.moves.index[bot.act(view)]
        except KortspillError:
            continue
        made = position.tables
        made.redeal(made.rows, np.array([view["seat"]]), tables.states["origin"])
        pack = game.count_cards(made.states[0])
        made.step(made.rows, np.array([move]))
        assert (game.count_cards(made.states[0]) == pack).all()
        played += 1
    assert 20 < played < 380


def test_the_command_reads_a_pipe_and_prints_json_or_a_table():
    view = json.dumps(UNO | {"hand": ["red-7", "blue-5", "green-1"]})
    as_json = json.loads(CliRunner().invoke(app, ["advise", "-", "--bot", "greedy", "--json"], input=view).stdout)
    probabilities = {"play red-7": 1, "draw": 0}
    assert as_json == {
        "game": "uno",
        "bot": "greedy",
        "move": "play red-7",
        "probabilities": probabilities,
        "warning": None,
    }
    shown = CliRunner().invoke(app, ["advise", "-"], input=view).stdout
    assert re.search(r"hard says: play red-7.*play red-7 +(9\d|100)\.\d%", shown, re.DOTALL)
