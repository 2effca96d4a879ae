"""Uno's house rules on dealing, drawing, playing several, going out and stacking, from stacked cards."""

import pytest

import kortspill
from kortspill.envs.engine.variant import Variant
from tests.envs.games.test_uno import A, B, C, uno, wilds


@pytest.mark.parametrize(("players", "deck", "size"), [(2, 112, 3), (7, 112, 15), (10, 108, 10)])
def test_hand_size(players, deck, size):
    env = kortspill.batch_env("uno", 200, players, {"hand_size": size, "deck": deck, "stacking": True})
    env.reset(0)
    views = [env.view(row) for row in range(200)]
    assert {(*view["hand_sizes"], view["stock_size"]) for view in views} == {
        (*[size] * players, deck - players * size - 1)
    }


@pytest.mark.parametrize(("players", "deck", "size", "most"), [(7, 108, 15, 14), (9, 112, 12, 11), (8, 108, 13, 12)])
def test_a_hand_size_must_leave_a_card_that_can_start_the_pile(players, deck, size, most):
    with pytest.raises(kortspill.KortspillError, match=f"at most {most} cards"):
        kortspill.env("uno", players, {"hand_size": size, "deck": deck})


@pytest.mark.parametrize("until_playable", [False, True])
@pytest.mark.parametrize(
    ("stock", "size", "legal"),
    [
        ("red-9 red-8", 4, {"play red-9", "pass"}),
        ("blue-1 blue-2 red-9", 6, {"play red-9", "pass"}),
        ("blue-1 blue-2 blue-3 red-9", 6, {"pass"}),
    ],
)
def test_max_draws_stops_at_a_fit_or_at_the_limit(stock, size, legal, until_playable):
    game = uno(A, B, stock=stock, max_draws=3, draw_until_playable=until_playable).play("draw")
    assert (game["hand_sizes"][0], game.legal) == (size, legal)
    assert game.seen(1) == [f"draw seat=0 count={size - 3} cause=choice"]


@pytest.mark.parametrize(
    ("hand", "legal"), [(f"red-1 {A}", {"play red-1"}), (f"wild {A}", wilds("wild")), (A, {"draw"})]
)
def test_without_draw_when_able_whoever_can_play_must(hand, legal):
    assert uno(hand, B, draw_when_able=False).legal == legal


def test_that_goes_for_a_drawn_card_but_not_for_a_bluff_or_a_stack():
    assert uno(A, B, stock="red-9", draw_when_able=False).play("draw").legal == {"play red-9"}
    game = uno("red-skip", B, stock="wild-draw4", draw_when_able=False, finish_on_special=False)
    assert game.play("draw").legal == {"pass", *wilds("wild-draw4")}
    game = uno(f"red-draw2 {A}", f"blue-draw2 {B}", draw_when_able=False, stacking=True)
    assert game.play("play red-draw2").legal == {"accept", "play blue-draw2"}


def several(*hands, **options):
    return uno(*hands, several_at_once=True, **options)


def test_several_of_one_number_and_the_last_sets_the_colour():
    game = several("red-4 blue-4 green-4 red-1 wild", A).play("play red-4")
    assert (game.legal, game["phase"], game["laid"]) == ({"play blue-4", "play green-4", "pass"}, "more", 1)
    game.play("play blue-4", "pass")
    assert (game["colour"], game["turn"], game["turns"], game["laid"]) == ("blue", 1, 1, 0)
    assert game.seen(1)[1:] == ["play seat=0 count=1 cards=blue-4", "end-turn seat=0"]


def test_being_asked_for_more_tells_nothing_and_actions_come_singly():
    more, none = (several(f"red-4 {card} red-1", A).play("play red-4") for card in ("blue-4", "blue-6"))
    assert (none.legal, more.view(1)) == ({"pass"}, none.view(1))
    assert several("red-skip blue-skip red-1", A, B).play("play red-skip")["turn"] == 2


def test_a_drawn_number_may_be_followed_but_a_jump_in_is_one_card():
    assert several(A, B, stock="red-1").play("draw", "play red-1").legal == {"play yellow-1", "pass"}
    assert several(A, B, "red-5 blue-5 blue-1", jump_in=True).play("play red-5")["turn"] == 0


def test_uno_is_due_when_the_play_ends_and_not_for_going_out_with_several():
    game = several("red-4 blue-4", A, slip=1).play("play red-4")
    assert (game["hand_sizes"], game.play("pass")["hand_sizes"]) == ([1, 3], [3, 3])
    assert several("red-4 blue-4", A, slip=1).play("play red-4", "play blue-4").payoffs == [1, -1]


def test_hands_move_a_seat_for_each_zero_and_several_sevens_swap_once():
    game = several(f"red-0 blue-0 {A}", B, C, seven_zero=True).play("play red-0", "play blue-0", "pass")
    assert [game.hand(seat) for seat in range(3)] == [set(hand.split()) for hand in (B, C, A)]
    game = several(f"red-7 blue-7 {A}", B, C, seven_zero=True).play("play red-7", "play blue-7", "pass", "swap +2")
    assert (game.hand(0), game["turn"], game["phase"]) == (set(C.split()), 1, "play")


def test_a_last_card_that_zeros_bring_back_needs_a_call():
    game = several("red-0 blue-0 red-1", B, seven_zero=True, slip=1).play("play red-0", "play blue-0", "pass")
    assert game["hand_sizes"] == [3, 3]


@pytest.mark.parametrize(
    ("changes", "named"),
    [({"laid": 0}, "'laid' at least 1"), ({"rules": {}}, "several"), ({"phase": "play"}, "'laid'")],
)
def test_a_view_in_the_middle_of_a_play_must_fit(changes, named):
    view = several(f"red-4 {A}", B).play("play red-4").view()
    with pytest.raises(kortspill.KortspillError, match=named):
        kortspill.encode(view | changes)


@pytest.mark.parametrize("card", ["red-skip", "red-reverse", "red-draw2", "wild", "wild-draw4", "shuffle", "blank"])
def test_without_finish_on_special_such_a_last_card_cannot_be_played(card):
    game = uno(card, A, stock="red-1", finish_on_special=False, draw_when_able=False)
    assert game.legal == {"draw"}
    assert game.play("draw", "play red-1").hand(0) == {card}


def test_nor_does_it_answer_a_stack_but_a_seven_goes_out():
    game = uno(f"red-draw2 {A}", "blue-draw2", stacking=True, finish_on_special=False)
    assert game.play("play red-draw2").legal == {"accept"}
    assert uno("red-7", A, seven_zero=True, finish_on_special=False).play("play red-7").payoffs == [1, -1]


def test_a_four_on_a_two_cannot_be_challenged_or_answered_with_a_two():
    game = uno(f"red-draw2 {A}", f"wild-draw4 red-1 {B}", f"blue-draw2 {C}", stacking=True, four_on_two=True)
    assert game.play("play red-draw2").legal == {"accept", *wilds("wild-draw4")}
    assert game.play("play wild-draw4 blue").legal == {"accept"}
    assert game.play("accept")["hand_sizes"] == [3, 4, 10]


def test_four_on_two_needs_stacking_and_says_so():
    assert uno(f"red-draw2 {A}", f"wild-draw4 {B}", four_on_two=True).play("play red-draw2")["hand_sizes"] == [3, 6]
    remarks = [
        list(Variant.of("uno", 2, {"four_on_two": True, "stacking": on}).options.remarks()) for on in (False, True)
    ]
    assert list(map(len, remarks)) == [1, 0]


def test_only_several_at_once_needs_the_newer_spaces():
    others = {"hand_size": 5, "max_draws": 3, "draw_when_able": False, "finish_on_special": False}
    assert [Variant.of("uno", 4, rules).spaces().version for rules in (others, {"several_at_once": True})] == [0, 1]
