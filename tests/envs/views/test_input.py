"""Names, house rules, views and actions as users give them."""

import unicodedata

import numpy as np
import pytest

import kortspill
from kortspill import IllegalMoveError, KortspillError
from kortspill.common.settings import allowed_values
from kortspill.common.toml_files import parse_assignment
from kortspill.envs.engine.registry import find_game
from kortspill.envs.engine.variant import Variant

VIEW = {
    "game": "uno",
    "players": 2,
    "seat": 1,
    "hand": ["red-7", "blue-2", "wild"],
    "hand_sizes": [4, 3],
    "top": "red-2",
    "colour": "red",
}


@pytest.mark.parametrize(
    "name",
    [
        "vri åtter",
        "VRI ÅTTER",
        "Vri-Atter",
        "vri_aatter",
        "vriåtter",
        unicodedata.normalize("NFD", "vri åtter"),
        "Olsen",
        "Crazy Eights",
    ],
)
def test_a_game_is_found_under_all_its_names(name):
    assert find_game(name).name == "vri-atter"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("unno",), "Unknown game 'unno'. Did you mean 'uno'"),
        ((None,), "Unknown game None"),
        (("uno", 11), "from 2 to 10, not 11"),
        (("uno", 2.5), "from 2 to 10, not 2.5"),
        (("uno", 2, {"stakking": True}), "Did you mean 'stacking'"),
        (("uno", "2", {}), "not '2'. Write it without quotes"),
        (("uno", 2, {"stacking": "maybe"}), "'stacking' must be true or false, not 'maybe'"),
        (("uno", 2, {"deck": 100}), "must be 112 or 108, not 100"),
        (("uno", 2, {"target": True}), "from 0 to 100,000, not True"),
        (("uno", 2, {"slip": float("nan")}), "'slip' must be a number from 0 to 1"),
        (("uno", 2, {"slip": [0, 2]}), r"not \[0, 2\]"),
        (("uno", 2, {"slip": [0, 0, 0]}), "lists 3 seats, but the table has 2"),
        (("uno", 2, {"jump_in": True, "Jump-In": False}), "given twice"),
        (("uno", 2, ["stacking"]), "a table of names and values"),
        (("vri-atter", 2, {"hand_size": 9}), "from 5 to 8, not 9"),
        (("uno", 2, None, "rgb_array"), "Unknown render mode"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(arguments, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.env(*arguments)


def test_house_rules_are_read_as_people_type_them():
    typed = dict(map(parse_assignment, ["Jump-In = True", "stacking=on", "target=5e2", "deck=108", "slip=[0, 0.5]"]))
    expected = {"jump_in": True, "stacking": True, "target": 500, "deck": 108, "slip": [0, 0.5]}
    assert Variant.of("uno", np.int64(2), typed).changed_rules == expected


def test_a_view_written_by_hand_gets_its_legal_moves():
    names = np.array(kortspill.env("uno").action_names)
    legal = set(names[kortspill.encode(VIEW)["action_mask"] == 1])
    assert legal == {
        "play red-7",
        "play blue-2",
        "draw",
        *(f"play wild {c}" for c in ("red", "yellow", "green", "blue")),
    }
    assert not kortspill.encode({**VIEW, "turn": 0})["action_mask"].any()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": ["red-7"] * 3}, "3 of 'red-7', but the pack has 2"),
        ({"hand": ["rde-7", "blue-2", "wild"]}, "Did you mean 'red-7'"),
        ({"hand": ["red-7"]}, "'hand' has 1 cards"),
        ({"hand": "red-7"}, "'hand': Input should be a valid list"),
        ({"hand_sizes": [150, 3]}, "add up to 154 cards"),
        ({"hand_sizes": [4, 3, 1]}, "lists 3 seats, not 2"),
        ({"hand_sizes": [0, 3]}, "no cards"),
        ({"stock_size": 5, "discards": []}, "add up to 13 cards"),
        ({"known_cards": [["wild", "wild", "blank", "blank", "blank"], []]}, "knows more cards of seat 0"),
        ({"seat": 2}, "seats run from 0 to 1"),
        ({"color": "red"}, "Did you mean 'colour'"),
        ({"colour": "blue"}, "'colour' must be 'red'"),
        ({"top": "wild", "colour": None}, "must be null in the phase 'colour'"),
        ({"direction": 0}, "'direction'"),
        ({"direction": True}, "'direction'"),
        ({"seat": True}, "'seat'"),
        ({"hand_sizes": [True, 3]}, "'hand_sizes'"),
        ({"drew_on": [{"red": True}, {}]}, "'drew_on'"),
        ({"over": 0}, "'over'"),
        ({"phase": "drawn", "drawn": "red-1"}, "not in 'hand'"),
        ({"phase": "drawn"}, "which card was 'drawn'"),
        ({"phase": "drawn", "drawn": "wild", "turn": 0}, "another seat's 'turn'"),
        ({"phase": "swap"}, "swaps no hands"),
        ({"pending": 2}, "'pending' must be above 0"),
        ({"turn": 0, "to_move": True}, "cannot jump in"),
        ({"legal": ["play red-77"]}, "Did you mean 'play red-7'"),
        ({"hand": ["red-2", "red-2", "wild"]}, "3 of 'red-2', but the pack has 2. See 'hand' and 'top'"),
        ({"legal": ["play red-8"]}, "'red-8' is not in 'hand'"),
        ({"known_cards": [[], ["red-8"]]}, "'known_cards' give the viewer"),
        ({"over": True, "legal": ["draw"]}, "nothing is 'legal'"),
        ({"Seat": 0}, "'Seat' is given twice"),
        ({"hand": ["red-7"] * 100_000}, "'hand': List should have at most 200"),
        ({"players": None}, "no 'players'"),
    ],
)
def test_an_impossible_view_is_refused_with_the_field(change, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.encode(VIEW | change)


IDIOTEN = {"game": "idioten", "players": 2, "seat": 0, "hand": ["9H", "9S", "2D"], "hand_sizes": [3, 4]}
IDIOTEN |= {"face_up": [["KH", "KS", "10C"], ["AD", "QC", "JS"]], "face_down": [3, 3], "stock_size": 20}
IDIOTEN |= {"pile": ["7D"], "top": "7D", "to_beat": "7"}


@pytest.mark.parametrize(
    ("move", "lack"),
    [
        ("play A x4", "4 of AC, AD, AH, AS, and the seat has none in 'hand' or 'face_up'"),
        ("play A", "1 of AC, AD, AH, AS, and the seat has none"),
        ("face-up Q", "1 of QC, QD, QH, QS, and the seat has none"),
        ("play 9 x3", "3 of 9C, 9D, 9H, 9S, and the seat has 2"),
    ],
)
def test_a_legal_move_needs_enough_cards_of_its_rank(move, lack):
    assert kortspill.encode(IDIOTEN | {"legal": ["play 9 x2", "play K x2"]})["action_mask"].sum() == 2
    with pytest.raises(KortspillError, match=f"'legal' has '{move}', but it needs {lack}"):
        kortspill.encode(IDIOTEN | {"legal": ["take", move]})


def test_no_legal_move_may_part_with_a_card_that_the_seat_lacks(game):
    env = kortspill.env(game.name)
    env.reset(seed=1)
    view = env.view(env.agent_selection)
    held = {*view["hand"], *(view["face_up"][view["seat"]] if "face_up" in view else ())}
    # These name a card on the table or a meld that is to be.
    named = [move for move in game.typed_moves if (move.card or move.rank) and move.kind not in ("set", "run")]
    for move in named:
        if not any(card == move.card or card[:-1] == move.rank for card in held):
            with pytest.raises(KortspillError, match=f"'legal' has '{move.name}'"):
                kortspill.encode(view | {"legal": [move.name]})


@pytest.mark.parametrize("action", [None, -1, 10**30, 1.0, True, "draw", [72], 0])
def test_a_bad_action_raises_and_changes_nothing(action):
    env = kortspill.env("uno")
    env.reset(seed=1)
    before = env.view(env.agent_selection)
    with pytest.raises(IllegalMoveError, match=r"Legal moves: .*'draw'"):
        env.step(action)
    assert env.view(env.agent_selection) == before


def test_an_env_must_be_reset_first():
    for env in (kortspill.env("uno"), kortspill.gym_env("uno"), kortspill.batch_env("uno", 1)):
        with pytest.raises(KortspillError, match=r"Call reset\(\) first"):
            env.step(0)


def test_a_path_that_only_looks_like_a_users_home_is_just_missing():
    with pytest.raises(KortspillError, match="no run folder"):
        kortspill.load_bot("~no-such-user/run", "uno")


@pytest.mark.parametrize(
    ("bounds", "words"),
    [({}, ""), ({"minimum": 1}, " from 1"), ({"exclusiveMinimum": 0, "maximum": 9}, " above 0 and up to 9")],
)
def test_a_setting_is_put_into_words_with_the_bounds_that_it_has(bounds, words):
    assert allowed_values({"type": "integer", **bounds}) == f"a whole number{words}"
