"""House rules and views as people write them."""

import numpy as np
import pytest

import kortspill
from kortspill import KortspillError
from kortspill.envs.engine.variant import Variant, unprepared
from kortspill.envs.games.rummy.options import point_table
from kortspill.envs.jit.compiler import array_of, compile_kernel
from kortspill.envs.views.view import read_view
from tests.envs.games.rummy.scripted import RummyScript, typed
from tests.support.scripted import cards_that_can_turn_up


@pytest.mark.parametrize(
    ("game", "players", "rules", "reason"),
    [
        ("liverpool", 4, {"buy_limit": 1}, "round 7, SSRR, cannot be met: it needs 14 cards.*only 2 more"),
        ("kort-og-lang", 4, {"buy_limit": 0}, "round 6, RRR, cannot be met: it needs 12 cards"),
        ("liverpool", 4, {"last_discard": True, "buy_limit": 0}, "round 5, SRR, cannot be met: it needs 12 cards"),
        ("remi", 4, {"contracts": ["S!"], "joker_limit": "one"}, "at most 9"),
        ("remi", 2, {"contracts": ["RRRR11"]}, "the limit is 40"),
        ("remi", 4, {"max_buy": 16}, "from 1 to 15"),
        ("remi", 4, {"contracts": ["R!"], "hand_size": 13}, "a hand of 14 cards must be laid at once.*at most 13"),
        ("remi", 4, {"contracts": ["S!"], "jokers": 1}, "at most 9"),
        ("remi", 4, {"contracts": ["RRRR11"]}, "the limit is 40"),
        ("remi", 5, {"contracts": ["RRRR9"], "hand_size": 20}, "too few cards to draw and buy"),
        ("remi", 4, {"contracts": ["R14"]}, "a run has from 3 to 13"),
        ("remi", 4, {"contracts": ["SSSSS"]}, "The limit is 4"),
        ("remi", 4, {"contracts": ["SSRR!"]}, "or 3 with"),
        ("remi", 4, {"contracts": ["two sets"]}, "Write S for each set"),
        ("remi", 4, {"contracts": ["SS4"]}, "Write S for each set"),
        ("remi", 4, {"contracts": ["R0"]}, "a run has from 3 to 13"),
        ("remi", 4, {"contracts": "SS SR"}, "'SS SR' could be one contract or several"),
        ("remi", 4, {"contracts": "ss\trr"}, "could be one contract or several"),
        ("remi", 4, {"contracts": "R7, SS R"}, "could be one contract or several"),
        ("remi", 4, {"contracts": ["SS SR", "RR"]}, "could be one contract or several"),
        ("remi", 4, {"contracts": "SS,,SR"}, "Write S for each set"),
        ("remi", 4, {"points": {"a": 1, "A": 2}}, "is given twice"),
        ("remi", 4, {"points": {2: 1, "2": 2}}, "is given twice"),
        ("remi", 4, {"contracts": []}, "from 1 to 16 rounds"),
        ("remi", 4, {"points": {"A": True}}, "not numbers"),
        ("remi", 4, {"hand_size": "10.000, 12"}, "must be a whole number"),
        ("remi", 4, {"rounds": [8]}, "from 1 to 7"),
        ("remi", 4, {"rounds": [2, 1]}, "rising order"),
        ("remi", 4, {"hand_size": [10] * 8}, "lists 8 rounds"),
        ("remi", 4, {"contracts": ["S"] * 17}, "lists 17, and the limit is 16"),
        ("remi", 4, {"hand_size": []}, "lists 0 rounds"),
        ("remi", 4, {"jokers": 13}, "from 0 to 12"),
        ("remi", 4, {"points": {"knight": 3}}, "each key is"),
    ],
)
def test_house_rules_that_cannot_work_are_refused_with_the_reason(game, players, rules, reason):
    with pytest.raises(KortspillError, match=reason):
        Variant.of(game, players, rules)


def test_a_contract_that_is_not_played_is_no_obstacle():
    assert Variant.of("liverpool", rules={"buy_limit": 0, "rounds": [1, 2, 3]})


def test_contracts_are_read_in_any_case_and_order():
    for contracts in (["r s s"], "SSR", ["SRS4"], "S S R", ["SS R"], "ssr 4"):
        schedule = Variant.of("remi", rules={"contracts": contracts}).template[0].schedule
        assert schedule[:3].tolist() == [[0] * 5, [2, 1, 4, 0, 10], [0] * 5]


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("contracts", "SS,SR", ["SS", "SR"]),
        ("contracts", "[ss, r7, RRR!]", ["SS", "R7", "RRR!"]),
        ("contracts", "R07,SR10", ["R7", "SR10"]),
        ("rounds", "1,2", [1, 2]),
        ("rounds", "1 3", [1, 3]),
        ("hand_size", "10, 12", [10, 12]),
        ("hand_size", "12", 12),
        ("points", {"a": 1, 2: 3, "Joker": 7}, point_table(ace=1, joker=7) | {"2": 3}),
    ],
)
def test_lists_and_tables_are_read_as_people_type_them(name, text, value):
    assert Variant.of("remi", rules={name: text}).rules[name] == value


def test_compiled_code_checks_and_prepares_numbers_that_are_set_without_python():
    variant = Variant.of("liverpool", 3, {"contracts": ["SSRR", "R5"]})
    wanted = Variant.of("liverpool", 6, variant.rules | {"run_length": 3})
    states, numbers, game = unprepared(variant.game, 6, variant.options), np.zeros(8, np.int64), variant.game
    s = states[0]
    s.rules.run_length = 3
    check, prepare = game.check, game.prepare

    def check_and_prepare(states, numbers):
        refusal = check(states[0], numbers)
        prepare(states[0])
        return refusal

    compiled = compile_kernel(check_and_prepare, (array_of(states.dtype), array_of(np.int64)), game.name)
    assert compiled(states, numbers) == -1
    assert np.array_equal(states, wanted.template)
    s.rules.buy_limit = 0
    assert "SSRR, cannot be met: it needs 12 cards" in game.refusals[compiled(states, numbers)].format(
        *numbers, **wanted.rules
    )


def test_a_preset_is_only_its_defaults():
    def course(game, rules):
        return kortspill.simulate(game, rules=rules, games=20).mean_turns

    assert course("remi", Variant.of("kort-og-lang").rules) == course("kort-og-lang", {}) != course("remi", {})


def test_a_minimal_view_gets_its_moves_and_the_solvers_fields():
    view = read_view(typed("remi", "7H 7S 9C 9D 9H KD", short=5)).view
    assert (view["short"], view["needed"], view["wanted"]) == (
        1,
        ["9C", "9D", "7H", "9H", "7S"],
        ["7C", "7D", "7H", "7S"],
    )
    assert kortspill.load_bot("expert", "remi").act(view) == "discard KD"


def test_an_offer_typed_by_hand_needs_no_earlier_answers():
    view = typed("remi", "7H 7S 9C 9D 9H KD", phase="buy", turn=1, to_move=True, pile=["7C"])
    assert read_view(view).view["legal"] == ["decline", "buy"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"melds": ["1: KC KD", "1: QC QD QH"]}, r"\[KC KD\] is no meld. A set needs at least 3"),
        ({"melds": ["1: KC KD QS", "1: QC QD QH"]}, "QS does not belong in a set of Ks"),
        ({"melds": ["1: KC joker joker", "1: QC QD QH"]}, "needs 2 natural cards"),
        ({"melds": ["1: KC KD KH", "1: QC KC AC 2C"], "round_number": 2}, "round the corner"),
        ({"melds": ["1: KC KD KH", "1: 4C 5C 7C 8C"], "round_number": 2}, "for 6C, not 7C"),
        ({"melds": ["1: KC KD KH"]}, "not the contract: 2 sets"),
        ({"melds": ["1: KC KD KH", "1: KC KD KH"]}, "two sets of one rank"),
        ({"melds": ["4: KC KD KH", "4: QC QD QH"]}, "Seats run from 0 to 3"),
        ({"pile": ["7H", "7H"]}, "3 of '7H'"),
        ({"pile": ["2C", "3C", "4C"]}, "top 2 discards at most"),
        ({"stock_size": 5, "discards": []}, "add up to 17, but the pack has 113"),
        ({"round_number": 8}, "rounds played are 1, 2"),
        ({"phase": "buy", "pile": ["2C"]}, "would not be asked"),
        ({"phase": "place"}, "mask = 'full'"),
        ({"phase": "meld", "rules": {"mask": "full"}, "melds": ["0: KS AS"]}, "needs its 'set' or 'run'"),
        ({"phase": "buy", "pile": ["2C"], "turn": 1, "turns": 9, "to_move": True}, "would not be asked"),
        ({"phase": "buy", "pile": ["2C"], "turn": 3}, "needs 'to_move': true"),
        ({"discards": ["2C", "KS"]}, "must show the top 1"),
        ({"owed": 1}, "lay-again"),
        ({"sheet": [[5], [0], [5], [5]]}, "more rounds than are finished"),
        ({"hand_sizes": [3, 0, 3, 3]}, "a seat with no cards"),
        ({"hand_sizes": [3, 40, 3, 3]}, "a hand holds 40"),
    ],
)
def test_an_impossible_view_is_refused_with_the_reason(fields, reason):
    with pytest.raises(KortspillError, match=reason):
        read_view(typed("remi", "7H 8H 9H", **fields))


def test_a_redeal_keeps_the_cards_that_were_seen_and_shuffles_forgotten_discards():
    view = typed("remi", "7H 7H", hand_sizes=[2, 2, 3, 3], known_cards=[[], ["AS"], [], []], stock_size=0, pile=["2C"])
    cards = cards_that_can_turn_up(view, 1)
    assert len(cards) > 45
    assert "7H" not in cards
    env = kortspill.batch_env("remi", 50)
    env.set_state(read_view(view).tables.states)
    env.redeal(0, seed=0)
    assert np.all([("AS" in env.view(row, 1)["hand"]) for row in range(50)])


def test_a_redeal_for_a_waiting_seat_leaves_the_mover_a_way_out():
    script = RummyScript("remi", ["QC QD QH KC KD KH", "2D", "2H"], {"mask": "full"}).play("set Q", "add QC")
    env = kortspill.batch_env("remi", 1, 3, {"mask": "full"})
    env.set_state(script.tables.states)
    env.redeal(1, seed=0)
    assert env.view(0)["legal"] == ["take-back"]
    env.step([env.action_names.index("take-back")])
    assert (env.view(0)["melds"], env.view(0)["hand_sizes"][0], env.view(0)["phase"]) == ([], 6, "play")
