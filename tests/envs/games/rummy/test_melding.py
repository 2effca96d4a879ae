"""Laying down, laying off and freeing jokers, with either mask."""

import numpy as np
import pytest

from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.rummy.moves import MOVES, TAKE_BACK
from tests.envs.games.rummy.scripted import RummyScript
from tests.support.playing import dealt

OTHERS = ["2D", "2H"]
FULL = {"mask": "full"}
MINE = ["0: 9C 9D 9H", "0: 5H joker 7H 8H"]
THEIRS = ["1: KC KD joker", "1: 4S 5S joker 7S"]


def playing(game, hand, round_number=2, rules=None, melds=()):
    return RummyScript(game, [hand, *OTHERS], rules, melds, round_number=round_number)


@pytest.mark.parametrize(
    ("game", "round_number", "hand", "melds"),
    [
        ("remi", 1, "7H 7H 7S 9C 9D joker 3C", ["7H 7H 7S", "9C 9D joker"]),
        ("remi", 1, "7H 7H 7S 7S 7C 7D 3C", None),
        ("remi", 1, "7H 7S 7C 9C joker joker 3C", None),
        ("remi", 3, "AH 2H 3H 4H JH QH KH AH 9C", ["AH 2H 3H 4H", "JH QH KH AH"]),
        ("remi", 3, "KS AS 2S 3S 5H 6H 7H 8H", None),
        ("remi", 3, "AH 2H 3H 4H JH QH KH", None),
        ("remi", 2, "QC QD QH 5H joker joker 8H 3C", ["5H joker joker 8H", "QC QD QH"]),
        ("liverpool", 2, "QC QD QH 5H joker joker 8H 3C", None),
        (
            "liverpool",
            2,
            "QC QD QS 4H 7H 10H joker joker joker joker 3C",
            ["4H joker joker 7H joker joker 10H", "QC QD QS"],
        ),
        # The set needs the 8 as a natural card, so the run does with a joker.
        ("remi", 2, "5H 6H 7H 8H 8C joker joker 3C", ["5H 6H 7H joker", "8C 8H joker"]),
        ("remi", 2, "4H 5H 6H 7H 8H 9H QC QD QH QS joker", ["4H 5H 6H 7H 8H 9H", "QC QD QH QS"]),
        ("remi", 2, "5H 6H 7H 9H QC QD QH joker 3C", ["5H 6H 7H joker 9H", "QC QD QH"]),
        ("remi", 1, "3C 3D 3H 9C 9D 9H AC AD AH", ["9C 9D 9H", "AC AD AH"]),
    ],
)
def test_lay_down(game, round_number, hand, melds):
    script = playing(game, hand, round_number)
    assert ("lay-down" in script.legal) == bool(melds)
    if melds:
        assert script.play("lay-down").melds == melds
        assert "No melds are laid beyond the contract" in script.refusal("lay-down")


def test_laying_down_is_a_choice_and_lay_offs_wait_for_it():
    script = playing("remi", "QC QD QH 5C 6C 7C 8C KS 3D", melds=THEIRS)
    assert {move.split()[0] for move in script.legal} == {"lay-down", "discard"}
    assert "Only a player who has laid" in script.refusal("lay-off KS")
    assert script.play("lay-down").legal == {"lay-off KS", "discard KS", "discard 3D"}


def test_remis_last_round_takes_the_whole_hand_in_one_move():
    runs = "2C 3C 4C 5C 8D 9D 10D JD 5H 6H 7H joker"
    for bought, fits in (("", True), ("6C QD", True), ("6C joker", True), ("6C KS", False), ("7C 9C", False)):
        script = playing("remi", f"{runs} {bought}", 7)
        assert ("lay-down" in script.legal) == fits
        if fits:
            assert script.play("lay-down").payoffs[0] == 1
        else:
            assert "the whole hand must go into 3 runs of 4" in script.refusal("lay-down")


def test_the_limit_on_jokers_holds_after_each_lay_off():
    melds = ["0: 9C 9D joker", "0: 5H joker joker 8H"]
    script = playing("remi", "joker joker 4H 3C", melds=melds).play("lay-off joker")
    assert script.melds[0] == "9C 9D joker joker"
    assert "lay-off joker" not in script.legal
    assert script.play("lay-off 4H", "lay-off joker").melds[1] == "4H 5H joker joker 8H joker"
    assert (
        "lay-off joker" in playing("liverpool", "joker 3C", melds=["0: 9C 9D joker joker", "0: 5H 6H joker 8H"]).legal
    )


def test_a_run_never_gets_both_aces():
    long = "0: AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH"
    assert playing("remi", "AH joker 3C", melds=["0: 9C 9D joker joker", long]).legal_like("lay-off") == set()


def test_a_card_is_laid_off_where_the_player_can_go_on_and_else_in_a_set():
    assert playing("remi", "9H 10H 3C", melds=MINE).play("lay-off 9H").melds[1] == "5H joker 7H 8H 9H"
    assert playing("remi", "9H 3C", melds=MINE).play("lay-off 9H").melds[0] == "9C 9D 9H 9H"
    assert playing("remi", "joker 3H 3C", melds=MINE).play("lay-off joker").melds[1] == "joker 5H joker 7H 8H"


def test_liverpool_has_no_exchange():
    assert "not exchanged" in playing("liverpool", "6H 3C", melds=MINE).refusal("exchange 6H")


def test_in_remi_a_player_who_is_down_takes_a_joker_from_a_run_into_the_hand():
    script = playing("remi", "6S KH 3C", melds=MINE + THEIRS)
    assert script.legal_like("exchange") == {"exchange 6S"}
    script.play("exchange 6S")
    assert (script.held(0), script.melds[3], script["known_cards"][0]) == (
        ["3C", "KH", "joker"],
        "4S 5S 6S 7S",
        ["joker"],
    )
    assert "discard 3C" in script.legal
    assert "who has laid the contract" in playing("remi", "6S 3C", melds=THEIRS).refusal("exchange 6S")


def test_in_kort_og_lang_a_freed_joker_is_laid_again_at_once():
    script = playing("kort-og-lang", "6S KH 3C", melds=MINE + THEIRS).play("exchange 6S")
    assert script.legal == {"lay-off joker"}
    assert "laid again at once" in script.refusal("discard 3C")
    assert "discard 3C" in script.play("lay-off joker").legal


def test_a_joker_with_no_place_cannot_be_freed():
    melds = ["0: 9C 9D joker joker", "0: AH 2H 3H 4H 5H joker 7H 8H 9H 10H JH QH KH"]
    assert "No meld would take it" in playing("kort-og-lang", "6H 3C", melds=melds).refusal("exchange 6H")


def test_a_joker_is_freed_in_order_to_go_down_only_if_that_works():
    script = playing("kort-og-lang", "6S QC QD 5C 6C 7C 8C 3D", melds=THEIRS).play("exchange 6S")
    assert script.legal == {"lay-down"}
    assert script.play("lay-down").melds[2:] == ["5C 6C 7C 8C", "QC QD joker"]
    for hand in ("6S QC 5C 6C 7C 8C 3D", "6S 6D 5C 6C 7C 8C 3D"):
        assert "could not be laid with it" in playing("kort-og-lang", hand, melds=THEIRS).refusal("exchange 6S")


def test_two_jokers_are_freed_in_order_to_go_down():
    melds = ["1: KC KD KH", "1: 4S joker joker 7S"]
    script = playing("kort-og-lang", "5S 6S QC QD 8C 9C 10C 3D", melds=melds).play("exchange 5S")
    assert script.legal == {"exchange 6S"}
    assert script.play("exchange 6S", "lay-down").held(0) == ["3D"]


def test_wild_twos_are_jokers_and_never_exchanged_for_a_two():
    rules = {"wild_twos": True}
    script = playing("remi", "AC 2S 3C 4C QC QD 2S 9D", rules=rules).play("lay-down")
    assert script.melds == ["AC 2S 3C 4C", "QC QD 2S"]
    script = playing(
        "remi", "2C 5H 9S", rules=rules, melds=["0: QC QD QH", "0: AC joker 3C 4C", "1: KC KD KH", "1: 4H 2S 6H 7H"]
    )
    assert script.legal_like("exchange") == {"exchange 5H"}
    assert script.play("exchange 5H").held(0) == ["2C", "2S", "9S"]
    assert "lay-down" not in playing("remi", "2C 2S 2S 9C 9D 9H", 1, rules).legal


def test_runs_of_three_and_of_seven():
    assert "lay-down" in playing("liverpool", "QC QD QH 5H joker 7H", rules={"run_length": 3}).legal
    for hand, fits in (("3H 4H 5H 6H 7H 8H 9C", False), ("3H 4H 5H 6H 7H 8H joker", True)):
        assert ("lay-down" in playing("liverpool", hand, 1, {"contracts": ["R7"]}).legal) == fits


def test_by_hand_a_player_chooses_the_melds_and_the_jokers_place():
    script = playing("remi", "5H 6H 7H joker QC QD QH QS 3C", rules=FULL)
    assert script.legal_like("run") == {"run 4H", "run 5H"}
    assert script.play("run 4H").legal == {"add joker"}
    assert script.play("add joker", "add 5H", "add 6H", "add 7H", "close").legal == {"set Q"}
    assert not script.view(1)["down"][0]
    script.play("set Q", "add QS", "add QC", "add QH", "close")
    assert (script.melds, script.held(0), script["down"][0]) == (["joker 5H 6H 7H", "QS QC QH"], ["3C", "QD"], True)


def test_by_hand_a_player_chooses_the_meld_and_the_end():
    script = playing("remi", "9H joker 6H 3C", rules=FULL, melds=MINE)
    assert script.legal_like("onto") == {"onto 0", "onto 1", "onto 1 low", "onto 1 high"}
    assert script.play("onto 1 high").legal == {"add 9H", "add joker"}
    script.play("add 9H", "onto 1 low", "add joker", "onto 1", "add 6H")
    assert (script.melds[1], script.held(0)) == ("joker 5H 6H 7H 8H 9H", ["3C", "joker"])


def test_the_last_card_may_close_a_contract_laid_by_hand():
    script = playing("remi", "QC QD QH", 1, FULL | {"contracts": ["S"]}).play("set Q", "add QC", "add QD", "add QH")
    assert script.play("close").payoffs[0] == 1


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("set Q, add QC, add 3C", "3C does not belong in a set of Qs"),
        ("set Q, add QC, add QD, close", "A set needs at least 3 cards"),
        ("set Q, add QS", "The hand has no QS"),
        ("set Q, add QC, discard 3C", "must first be finished"),
        ("set Q, add QC, add joker, add joker, close", "A set of 3 needs 2 natural cards"),
        ("set Q, add QC, add QD, add QH, close, set 3", "no melds are laid beyond it"),
        ("set Q, add QC, add QD, add QH, close, discard 3C", "The whole contract, 1 set and 1 run of 4, must be laid"),
        ("set 9", "cannot make that meld"),
        ("run JS, add JS, add KS", "That place in the run is for QS, not KS"),
        ("run JS, add JS, add joker, add KS, add AS, add 2S", "cannot go round the corner"),
    ],
)
def test_an_illegal_meld_is_refused_with_the_reason(moves, reason):
    *legal, last = moves.split(", ")
    script = playing("remi", "QC QD QH JS KS AS 2S 3S 4S 3C joker joker", rules=FULL).play(*legal)
    assert reason in script.refusal(last)


def test_a_refused_lay_down_says_how_far_off_the_hand_is():
    script = playing("remi", "QC QD 5H 6H 7H 3C")
    assert "The hand is 2 cards short of 1 set and 1 run of 4" in script.refusal("lay-down")
    assert "mask = 'full'" in script.refusal("set Q")


@pytest.mark.parametrize("mask", ["assisted", "full"])
def test_random_play_meets_no_dead_end(mask):
    rules = {"mask": mask, "jokers": 12, "wild_twos": True, "hand_size": 14, "max_turns": 40}
    tables, random, owing = dealt(Variant.of("kort-og-lang", rules=rules), 0, 60), np.random.default_rng(0), 0
    # Discards are the least liked, so that hands go down and jokers are freed.
    liking = np.array([0.3 if name.startswith(("discard", "buy")) else 1 for name in MOVES.names])
    while len(rows := tables.rows[~tables.over(tables.rows)]):
        masks = tables.masks[rows]
        assert not masks[:, TAKE_BACK].any()
        tables.step(rows, (masks * liking * (0.1 + random.random(masks.shape))).argmax(axis=1))
        owing += np.count_nonzero((tables.states["owed"] > 1) & tables.masks.any(axis=1))
    assert owing > 0
