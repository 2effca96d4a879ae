from typing import Annotated, ClassVar, Literal

import numpy as np
import pytest
from pydantic import Field

from kortspill import KortspillError
from kortspill.envs.engine.encoder import plan_for, write_features
from kortspill.envs.games.rummy.state import RummyKnowledge
from kortspill.envs.spec.features import Block, Form, Layout
from kortspill.envs.spec.fields import (
    Cards,
    Direction,
    Flag,
    Kind,
    Name,
    NameByName,
    Names,
    Number,
    NumberByName,
    Numbers,
    Seat,
    Shown,
    Vocabulary,
)
from kortspill.envs.spec.options import Options
from kortspill.envs.spec.records import CELL, Ints, blank
from kortspill.envs.spec.table import Knowledge

HAND = Block("hand.v1", "hand", Form.SCALED)


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [([HAND, HAND], "Two feature blocks"), ([Block("scores.v1", "scores", Form.SCALED)], "may be below -1")],
)
def test_blocks_that_would_overwrite_each_other_are_refused(blocks, cause):
    with pytest.raises(KortspillError, match=cause):
        Layout(RummyKnowledge, blocks)


def test_a_misspelt_field_of_a_record_raises():
    k = blank(RummyKnowledge)[0]
    k.rules.buy_limit = 3
    assert (k["rules"]["buy_limit"], hasattr(k, "buy_limit")) == (3, False)
    with pytest.raises(ValueError, match="trun"):
        k.trun = 1


CARDS = Vocabulary(rank + suit for suit in "CDHS" for rank in "2345")
ODD = Vocabulary([*CARDS.names, "joker"])
PLAYERS, VIEWER = 3, 1


class Rules(Options):
    bonus: int = Field(0, ge=-5)
    size: Literal[2, -3] = 2
    limit: int = 3


class Wide(Kind):
    label, cell = "wide", np.int64

    def annotation(self, vocabulary):
        return int


def counts(names, vocabulary=CARDS):
    return [names.count(name) for name in vocabulary.names]


def by_name(numbers):
    return [numbers.get(name) for name in CARDS.names]


HELD = ["2C", "3C", "2D", "5S", "2S"]
NUMERIC = {Form.SCALED, Form.INVERSE, Form.ONE_HOT, Form.REMEMBERED}
# A kind, its vocabulary, a value, that value's numbers and the forms that can show it.
KINDS = {
    "number": (Number(), "", 3, [3], NUMERIC),
    "large": (Number(), "", 900, [900], NUMERIC),
    "no number": (Number(low=-1), "", -1, [None], NUMERIC),
    "negative": (Number(low=-9), "", -5, None, set()),
    "seat": (Seat(), "", 0, [0], {*NUMERIC, Form.PLACE}),
    "no seat": (Seat(low=-1), "", -1, [None], {*NUMERIC, Form.PLACE}),
    "direction": (Direction(), "", -1, [None], NUMERIC),
    "flag": (Flag(), "", True, [1], NUMERIC),
    "name": (Name(), "cards", "3D", [5], NUMERIC),
    "null": (Name(nullable=True), "cards", None, [None], NUMERIC),
    "nameless": (Cards(), "", [], None, set()),
    "cards": (Cards(), "cards", HELD, counts(HELD), {*NUMERIC, Form.TALLY, Form.BY_SUIT}),
    "with a joker": (Cards(), "odd", [*HELD, "joker"], counts([*HELD, "joker"], ODD), NUMERIC),
    "names": (Names(4), "cards", ["3D", "2C"], [], {Form.REMEMBERED}),
    "numbers": (Numbers(Number(), 4), "", [], None, set()),
    "by name": (NumberByName(), "cards", {"2C": 0, "4H": 7}, by_name({"2C": 0, "4H": 7}), {*NUMERIC, Form.BY_SUIT}),
    "powers": (NameByName(("a", "b", "c")), "cards", {"4H": "c"}, by_name({"4H": 2}), {*NUMERIC, Form.BY_SUIT}),
    "own": (Wide(), "", 1, None, set()),
}


def record_with(kind, of="", by_seat=False):
    class Sample(Knowledge):
        vocabularies: ClassVar = {"cards": CARDS, "odd": ODD}
        rules: Rules
        it: Annotated[Ints, Shown(kind, "", of, by_seat, memory=True)]

    return Sample


def expected(form, numbers, cap):
    if form == Form.REMEMBERED:
        return [1]
    if form == Form.TALLY:
        return [sum(numbers[rank::cap]) / 4 for rank in range(cap)]
    if form == Form.BY_SUIT:
        return [min(sum(map(bool, numbers[suit * 4 : suit * 4 + 4])), cap) / cap for suit in range(4)]
    if form == Form.PLACE:
        numbers = [None if seat is None else (seat - VIEWER) % PLAYERS for seat in numbers]
    capped = [None if number is None else min(number, cap) for number in numbers]
    if form in (Form.ONE_HOT, Form.PLACE):
        return [float(number == place) for number in capped for place in range(cap + 1)]
    return [0 if number is None else number / cap if form == Form.SCALED else 1 / (1 + number) for number in capped]


@pytest.mark.parametrize("by_seat", [False, True])
@pytest.mark.parametrize("name", KINDS)
def test_each_form_of_each_kind_of_field_is_right_or_refused(name, by_seat):
    kind, of, value, numbers, forms = KINDS[name]
    record = record_with(kind, of, by_seat)
    for form in Form:
        block = Block("it.v1", "it", form, cap=4, seats=(1, PLAYERS) if by_seat else (0,))
        if form not in forms:
            with pytest.raises(KortspillError, match=r"'it\.v1' cannot show 'it'"):
                Layout(record, [block])
            continue
        layout, k = Layout(record, [block, Block("seat.v1", "seat", Form.SCALED, cap=2)]), blank(record)
        k["seat"] = VIEWER
        k["it"][(0, VIEWER + 1) if by_seat else 0] = kind.load(value, layout.field(block).vocabulary)
        steps, entries = plan_for(layout, PLAYERS)
        features = np.full(layout.size, np.nan, np.float32)
        write_features(k.view(CELL), steps[VIEWER, 0], entries, features)
        wanted = expected(form, numbers, len(CARDS) - 1 if isinstance(kind, Name) else 4)
        assert features.tolist() == pytest.approx([*wanted, *[0] * len(wanted) * by_seat, 0.5]), form


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        (Block("b", "hnad", Form.SCALED), "Unknown field 'hnad'. Did you mean 'hand'"),
        (Block("b", "forgotten", Form.SCALED), "Unknown field"),
        (Block("b", "rules.slip", Form.SCALED), "Unknown field"),
        (Block("b", "limit", Form.SCALED), "Did you mean 'rules.limit'"),
        (Block("b", "rules.bonus", Form.SCALED), "may be below -1"),
        (Block("b", "rules.size", Form.SCALED), "may be below -1"),
        (Block("b", "hand", Form.SCALED, seats=(1,)), "`seats` is for a field by seat"),
        (Block("b", "hand_sizes", Form.SCALED, seats=()), "lists at least one"),
        (Block("b", "turns", Form.SCALED, cap=0), "from 1, not 0"),
        (Block("b", "turns", Form.ONE_HOT, cap=-1), "from 0, not -1"),
        (Block("b", "turns", Form.SCALED, cap=2.5), "whole number"),
        (Block("b", "it", Form.ONE_HOT), "from 2, not 1"),
        (Block("b", "hand", Form.TALLY, cap=3), "4 suits of `cap` ranks"),
        (Block("b", "hand", Form.BY_SUIT, cap=0), "from 1, not 0"),
        (Block("b", "hand", Form.BY_SUIT, least=0), "`least`"),
    ],
)
def test_a_block_that_does_not_fit_its_field_is_refused(block, cause):
    with pytest.raises(KortspillError, match=cause):
        Layout(record_with(NameByName(("a", "b", "c")), "cards"), [block])


def test_the_blocks_of_our_games_fit(game):
    assert Layout(game.knowledge, (*game.blocks, *game.retired_blocks)).size >= game.layout.size
