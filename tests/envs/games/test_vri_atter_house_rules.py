"""Vri åtter's stacked twos, aces, skips, reverses and elimination, from stacked cards."""

import pytest

import kortspill
from kortspill.common.toml_files import parse_assignment
from kortspill.envs.engine.registry import find_game
from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.vri_atter.wording import WORDING
from tests.envs.games.test_vri_atter import A, B, vri
from tests.support.kits import in_kit, kit_of

C, D = "3S 4S 6S", "7S 9S 10S"


def with_scores(game, *scores):
    game.s.scores[: len(scores)] = scores
    return game.sync()


@pytest.mark.parametrize("name", ["vändåtta", "Vandatta", "vri 8", "vri8"])
def test_its_other_names(name):
    assert find_game(name).name == "vri-atter"


@pytest.mark.parametrize("rule", ["skip_rank", "reverse_rank"])
@pytest.mark.parametrize(
    ("typed", "rank"), [("4", "4"), ('"4"', "4"), ("10", "10"), ("j", "J"), ('"J"', "J"), ("None", "none")]
)
def test_a_rank_is_easy_to_type(rule, typed, rank):
    assert Variant.of("vri-atter", 3, dict([parse_assignment(f"{rule}={typed}")])).rules[rule] == rank


def test_a_kit_takes_a_rank_as_a_number_or_a_name():
    rules = {"skip_rank": 10, "reverse_rank": "Q"}
    calls = [["t", "deal", {"players": 3, "rules": rules, "seed": 0}], ["t", "view", 0]]
    assert in_kit(kit_of("vri-atter"), calls)[1]["rules"] == Variant.of("vri-atter", 3, rules).rules


@pytest.mark.parametrize("typed", [11, 0, "joker", True])
def test_what_is_no_rank_is_refused(typed):
    with pytest.raises(kortspill.KortspillError, match="'skip_rank' must be 'none', '2'"):
        Variant.of("vri-atter", 3, {"skip_rank": typed})


def test_a_two_answers_a_two_and_who_accepts_the_sum_then_plays():
    game = vri(f"2H {A}", f"2S 8D KH {B}", C, stock="KC QC JC KD", stack_twos=True).play("play 2H")
    assert (game["phase"], game["pending"], game.legal) == ("penalty", 2, {"play 2S", "accept"})
    assert WORDING.question(game.view()) == "Answer with a two, or accept 2 cards?"
    assert (game.play("play 2S")["pending"], game.legal) == (4, {"accept"})
    assert game.play("accept").seen(0)[-1] == "draw seat=2 count=4 cause=draw-two"
    assert (game["hand_sizes"], game["turn"], game["turns"], game["pending"]) == ([3, 5, 7], 2, 2, 0)
    assert game.legal == {"play 3S", "play 4S", "play 6S", "draw"}


def test_several_twos_answer_at_once():
    game = vri(f"2H {A}", f"2S 2D {B}", stack_twos=True, several_at_once=True)
    game.play("play 2H", "pass", "play 2S", "play 2D", "pass")
    assert (game["turn"], game["phase"], game["pending"]) == (0, "penalty", 6)


def test_the_sum_stops_at_eight():
    game = vri(f"2H {A}", f"2S {B}", stack_twos=True).play("play 2H")
    game.s.pending = 8
    assert game.sync().play("play 2S")["pending"] == 8


def test_a_last_two_can_be_answered_only_if_play_goes_on():
    assert vri("2H", f"2S {B}", C, stack_twos=True).play("play 2H")["hand_sizes"] == [0, 6, 3]
    assert vri("2H", f"2S {B}", C, stack_twos=True, play_on=True).play("play 2H").legal == {"play 2S", "accept"}


def test_only_stacked_twos_need_the_newer_spaces():
    others = {"ace_all_draw": True, "skip_rank": "J", "reverse_rank": "Q", "eliminate_at": 100}
    assert [Variant.of("vri-atter", 3, rules).spaces().version for rules in (others, {"stack_twos": True})] == [0, 1]


@pytest.mark.parametrize(("on", "sizes"), [(False, [3, 3, 3]), (True, [3, 4, 4])])
def test_an_ace_makes_all_others_draw_one(on, sizes):
    game = vri(f"AH {A}", B, C, ace_all_draw=on).play("play AH")
    assert (game["hand_sizes"], game["turn"]) == (sizes, 1)


def test_each_ace_counts_a_last_one_too_but_not_for_those_who_are_out():
    game = vri("KH", "AH AS", B, C, ace_all_draw=True, play_on=True, several_at_once=True)
    assert game.play("play KH", "play AH", "play AS")["hand_sizes"] == [0, 0, 5, 5]
    assert game.seen(0)[3:5] == ["draw seat=2 count=1 cause=ace", "draw seat=3 count=1 cause=ace"]


def test_a_skip():
    game = vri(f"JH {A}", B, C, skip_rank="J").play("play JH")
    assert (game["turn"], game["turns"], game.told(1)[-1]) == (2, 1, "You are skipped.")
    assert vri(f"QH {A}", B, C, skip_rank="J").play("play QH")["turn"] == 1


@pytest.mark.parametrize(("others", "turn"), [((B,), 0), ((B, C), 0), ((B, C, D), 3)])
def test_several_skips_pass_each_other_player_once_at_most(others, turn):
    game = vri(f"JH JS {A}", *others, skip_rank="J", several_at_once=True).play("play JH", "play JS")
    assert (game["skips"], game.play("pass")["turn"], game["skips"]) == (2, turn, 0)


def test_a_skip_passes_over_those_who_are_out():
    game = vri(f"QH {A}", "KH", B, C, skip_rank="J", play_on=True).play("play QH", "play KH")
    game.arrange([f"JH {A}", "", B, C], "5H", "", "stock")
    assert game.sync().play("play JH")["turn"] == 3


def test_a_reverse_turns_the_direction_until_the_next_deal():
    game = vri(f"QH {A}", B, "KH 3S", reverse_rank="Q").play("play QH")
    assert (game["turn"], game["direction"], game.seen(0)[-1]) == (2, -1, "reverse seat=0")
    assert game.play("play KH")["turn"] == 1
    game = vri("QH", B, C, reverse_rank="Q", target=500).play("play QH")
    assert (game["deals"], game["direction"], game["turn"]) == (1, 1, 1)


def test_two_reverses_cancel_and_with_two_players_one_changes_nothing():
    game = vri(f"QH QS {A}", B, C, reverse_rank="Q", several_at_once=True)
    assert game.play("play QH", "play QS", "pass")["turn"] == 1
    assert vri(f"QH {A}", B, reverse_rank="Q").play("play QH")["turn"] == 1


def test_a_rank_with_several_powers_reverses_then_costs_cards_and_then_skips():
    game = vri(f"2H {A}", B, C, D, twos_draw_two=True, skip_rank=2, reverse_rank=2).play("play 2H")
    assert (game["hand_sizes"], game["turn"]) == ([3, 3, 3, 5], 2)


def test_twos_that_stack_and_skip_cost_only_the_turn_of_who_accepts():
    game = vri(f"2H {A}", f"2S {B}", C, D, stack_twos=True, skip_rank=2).play("play 2H", "play 2S", "accept")
    assert (game["hand_sizes"], game["turn"], game["phase"]) == ([3, 3, 7, 3], 3, "play")


def test_cards_left_count_against_their_holder():
    game = vri("KH", "8S KS AS", "10C 7D JD", eliminate_at=100).play("play KH")
    assert (game["scores"], game["eliminated"], game["hand_sizes"]) == ([0, 61, 27], [0, 0, 0], [5, 5, 5])
    assert game.seen(0)[2:4] == ["score seat=1 count=61", "score seat=2 count=27"]


def test_an_eliminated_player_gets_no_cards_no_deal_and_no_turn():
    game = vri("KH", "8S", "3C", "4C", eliminate_at=50)
    game.s.dealer = 0
    game.play("play KH")
    assert (game["eliminated"], game["hand_sizes"], game["stock_size"]) == ([0, 1, 0, 0], [5, 0, 5, 5], 36)
    assert (game["dealer"], game["turn"], game["over"]) == (2, 3, False)
    assert "eliminated seat=1" in game.seen(0)
    game.arrange([f"KH {A}", "", B, C], "5H", "", "stock")
    game.s.suit = 2
    assert (game.sync().play("play KH")["turn"], game["deals"]) == (2, 1)


def test_the_last_one_in_wins_and_places_go_by_who_lasted_longest():
    game = vri("KH", "8S", "3C", "4C", eliminate_at=50).play("play KH")
    game.arrange(["KH", "", "8S 8C", "8D KD"], "5H", "", "stock")
    game.s.suit = 2
    game.sync().play("play KH")
    assert (game["scores"], game["places"]) == ([0, 50, 103, 64], [0, 3, 2, 1])
    assert game.payoffs == pytest.approx([1, -1 / 3, -1 / 3, -1 / 3])


@pytest.mark.parametrize(("second", "places"), [("4D", [0, 1, 2]), ("3D", [0, 0, 2])])
def test_when_all_reach_the_total_together_the_lowest_wins(second, places):
    game = with_scores(vri("3C", second, "3S", rest=2, eliminate_at=50), 49, 49, 0)
    assert (game.play("pass", "pass", "pass")["over"], game["places"]) == (True, places)


def test_at_max_deals_the_lowest_total_wins():
    game = with_scores(vri("KH", "3S", "8S", eliminate_at=50, max_deals=1), 20, 0, 0).play("play KH")
    assert (game["places"], game["capped"]) == ([1, 0, 2], True)


def test_a_match_is_scored_in_one_way():
    with pytest.raises(kortspill.KortspillError, match="Set one of them to 0"):
        Variant.of("vri-atter", 3, {"target": 100, "eliminate_at": 100})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"phase": "penalty", "pending": 2, "rules": {"twos_draw_two": True}}, "needs the house rule 'stack_twos'"),
        ({"phase": "penalty", "rules": {"stack_twos": True}}, "cards 'pending'"),
        ({"pending": 2, "rules": {"stack_twos": True}}, "must be 'penalty'"),
        ({"skips": 1}, "needs the house rule 'skip_rank'"),
        ({"direction": -1}, "needs the house rule 'reverse_rank'"),
        ({"eliminated": [0, 1, 0]}, "needs the house rule 'eliminate_at'"),
        ({"eliminated": [0, 1, 0], "rules": {"eliminate_at": 50}}, "gives it cards"),
        ({"eliminated": [0, 1, 2], "hand_sizes": [1, 0, 0], "rules": {"eliminate_at": 50}}, "play cannot go on"),
    ],
)
def test_impossible_views_are_refused(change, message):
    view = {"game": "vri-atter", "players": 3, "seat": 0, "hand": ["KH"], "hand_sizes": [1, 2, 3], "top": "2H"}
    with pytest.raises(kortspill.KortspillError, match=message):
        kortspill.encode({**view, "suit": "hearts", **change})
