"""Values of settings as people type them."""

from typing import Annotated, Literal

import numpy as np
import pytest
from pydantic import Field

from kortspill import KortspillError
from kortspill.common.settings import Settings
from kortspill.common.toml_files import parse_assignment
from kortspill.envs.engine.variant import Variant


class Section(Settings):
    games: int = 1


class Sample(Settings):
    count: int | None = None
    share: float | list[Annotated[float, Field(ge=0)]] = 0.0
    deck: Literal[108, 1] = 108
    sizes: int | list[int] = 0
    points: dict[Literal["10", "A", "joker"], int] = Field({})
    goal: Literal["suit", "four-of-a-kind"] | int = "suit"
    powers: dict[str, list[Literal["burn", "2"]]] = Field({})
    flag: bool = False
    section: Section = Section()


def read(text):
    return Sample.parse(dict([parse_assignment(text)]), "key").model_dump(exclude_unset=True)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((f"count={number}", 10_000) for number in ("10000", "10_000", "1e4", "1.0e4", "10000.0", "10000.000")),
        *((f"count={number}", 10) for number in ("10.0", "10.00", "10.0000", "'10'")),
        ("count=0.000", 0),
        ("share=1.000", 1.0),
        ("share=[1.500, 0.250]", [1.5, 0.25]),
        ("deck='108'", 108),
        ("goal=Suit", "suit"),
        ("goal=Four of a Kind", "four-of-a-kind"),
        ("goal=FOUR_OF_A_KIND", "four-of-a-kind"),
        ("goal=3", 3),
        ("points={a = 1, JOKER = 2, 10 = 3}", {"A": 1, "joker": 2, "10": 3}),
        ("powers={Mine = ['Burn', 2]}", {"Mine": ["burn", "2"]}),
        *((f"flag={word}", True) for word in ("true", "True", "YES", "on", "1")),
    ],
)
def test_what_has_one_meaning_is_read(text, value):
    assert repr(read(text)) == repr({text.partition("=")[0]: value})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *(
            (f"count={number}", "ambiguous.*Write 10000 or 10_000")
            for number in ("10.000", "10,000", "'10.000'", "' 10.000'")
        ),
        *((f"count={number}", "ambiguous") for number in ("1.000", "1.500", "+1.000", "-1.000", "1.000.000")),
        *((text, "ambiguous") for text in ("sizes=[5, 7.000]", "points={A = 1.000}", "deck=108.000", "goal=2.000")),
        ("section={games = 10.000}", "'section.games' must be a whole number, not 10.000. 10.000 is ambiguous"),
        *(
            (text, "True and false are not numbers")
            for text in ("count=true", "share=[false]", "deck=true", "sizes=[true]", "points={A = true}", "goal=true")
        ),
        ("section={games = true}", "'section.games' must be a whole number, not True"),
        ("powers={a = [true]}", "'powers' must be"),
        *((f"flag={value}", "'flag' must be true or false") for value in ("2", "0.5", "[true]", "ja")),
        ("points={a = 1, A = 2}", "'A' is given twice"),
        ("deck='-108'", "108 or 1"),
    ],
)
def test_what_could_be_misread_is_refused(text, message):
    with pytest.raises(KortspillError, match=message):
        read(text)


def test_a_flag_from_numpy_is_no_number_either():
    with pytest.raises(KortspillError, match="not numbers"):
        Sample.parse({"sizes": (1, np.True_)}, "key")


def changed(value, leaf):
    if isinstance(value, dict):
        return {leaf(key): changed(one, leaf) for key, one in value.items()}
    return [changed(one, leaf) for one in value] if isinstance(value, list) else leaf(value)


def test_each_house_rule_ignores_letter_case_and_takes_no_flag_for_a_number(game):
    for name, schema in game.options.schemas().items():
        for value in (schema["default"], *schema.get("examples", ()), *schema.get("enum", ())):
            clean = game.options.parse({name: value}, "rule")
            typed = changed(value, lambda one: one.swapcase() if isinstance(one, str) else one)
            assert game.options.parse({name.upper(): typed}, "rule") == clean
            flags = changed(value, lambda one: True if type(one) in (int, float) else one)
            if repr(flags) != repr(value):
                with pytest.raises(KortspillError, match=f"'{name}' must be"):
                    Variant.of(game, None, {name: flags})
