"""Cards and moves as people type them."""

import pytest

from kortspill import KortspillError
from kortspill.envs.engine.registry import find_game
from kortspill.envs.views.schema import check_fields
from kortspill.envs.views.spelling import Speller, fold


def hand_of(game, *cards):
    view = {"seat": 0, "hand": list(cards), "hand_sizes": [1, 1]}
    return check_fields(find_game(game), view | ({"top": "red-2", "colour": "red"} if game == "uno" else {}))["hand"]


@pytest.mark.parametrize(
    ("game", "card", "typed"),
    [
        ("gris", "10H", ["TH", "th", "H10", "HT", "10 h", "h-10", "T♥", "♥10", "ten of hearts", "Hearts 10"]),
        ("gris", "AS", ["SA", "as", "Ace of Spades", "spade ace", "a♠"]),
        ("gris", "7D", ["D7", "7 of diamonds", "seven diamonds", "7_D"]),
        ("uno", "blue-draw2", ["blue +2", "blue+2", "Blue + 2", "blue draw 2", "Blue Draw Two", "blue-draw-2"]),
        ("uno", "wild-draw4", ["wild +4", "wild draw four", "WILD_DRAW_4"]),
        ("uno", "red-7", ["red7", "Red 7", "red seven"]),
        ("uno", "blue-2", ["blue 2", "blue two"]),
    ],
)
def test_a_card_is_read_in_each_usual_spelling(game, card, typed):
    assert hand_of(game, *typed) == [card] * len(typed)


@pytest.mark.parametrize(
    ("game", "typed", "advice"),
    [
        ("uno", "+4", r"Did you mean 'wild-draw4'\?"),
        ("uno", "draw four", r"Did you mean 'wild-draw4'\?"),
        ("uno", "R7", r"Did you mean 'red-7'\?"),
        ("uno", "b+2", r"Did you mean 'blue-draw2'\?"),
        ("uno", "green rev", r"Did you mean 'green-reverse'\?"),
        ("uno", "yelow-5", r"Did you mean 'yellow-5'\?"),
        ("uno", "+2", r"Did you mean 'red-draw2' or 'yellow-draw2' or 'green-draw2' or 'blue-draw2'\?"),
        ("uno", "7H", "Some valid ones: red-0"),
        ("gris", "K", r"Did you mean 'KC' or 'KD' or 'KH' or 'KS'\?"),
        *(("gris", typed, "Some valid ones: 2C") for typed in ("1H", "11H", "7X", "HD", "", None)),
    ],
)
def test_a_card_that_is_not_read_gets_the_right_suggestion_or_none(game, typed, advice):
    with pytest.raises(KortspillError, match=rf"'hand': Unknown name [^.]*\. {advice}"):
        hand_of(game, typed)


@pytest.mark.parametrize(
    ("game", "typed", "move"),
    [
        ("uno", "Play blue +2", "play blue-draw2"),
        ("uno", "play wild +4 red", "play wild-draw4 red"),
        ("vri-atter", "play D8 clubs", "play 8D clubs"),
        ("vri-atter", "play 8 of clubs diamonds", "play 8C diamonds"),
        ("idioten", "play T x2", "play 10 x2"),
        ("idioten", "play 4 x5", "play 4 x5"),
        ("remi", "discard H10", "discard 10H"),
    ],
)
def test_a_move_is_read_likewise(game, typed, move):
    assert Speller(find_game(game).moves.names).name(typed) == move


def test_the_beginning_of_a_word_is_not_folded_into_a_card():
    assert [fold(word) for word in ("SK", "ha", "♠K")] == ["sk", "ha", "ks"]
