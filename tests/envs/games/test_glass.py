"""Each rule of Glass, from stacked cards."""

import pytest

from kortspill.envs.games.glass import rules
from kortspill.envs.games.uno.cards import COLOURS
from tests.envs.games.test_uno import A, B, C, wilds
from tests.support.scripted import SheddingScript


def glass(*hands, top="red-5", stock="", rest="stock", **options):
    game = SheddingScript("glass", len(hands), options)
    game.arrange(hands, top, stock, rest)
    game.s.colour = COLOURS.index[top.partition("-")[0]]
    rules.begin_turn(game.s, 0)
    return game.sync()


def test_the_deck_has_108_cards_and_a_number_starts_the_pile_with_no_effect():
    game = SheddingScript("glass", 2, {})
    hands = " ".join(f"{colour}-{number}" for number in range(1, 8) for colour in ("yellow", "green"))
    game.stack(game.numbers(f"{hands} wild red-skip red-draw2 red-7"))
    rules.deal_from_stock(game.s)
    game.sync()
    assert (game["top"], game["hand_sizes"], game["stock_size"], game["discards"]) == ("red-7", [7, 7], 93, [])
    assert (game["turn"], game["silent"]) == (0, False)


def opened(first_cards):
    game = SheddingScript("glass", 3, {"first_card": "any"})
    hands = [f"{colour}-{number}" for number in range(1, 7) for colour in ("yellow", "green", "blue")]
    game.stack(game.numbers(f"{' '.join(hands)} yellow-draw2 green-8 blue-8 {first_cards}"))
    return game.deal(rules.deal_from_stock)


@pytest.mark.parametrize(
    ("first", "turn", "direction"),
    [("red-skip", 1, 1), ("red-reverse", 2, -1), ("red-9", 0, 1), ("wild-draw4 red-skip", 1, 1)],
)
def test_any_first_card_works_as_in_uno(first, turn, direction):
    game = opened(first)
    assert (game["top"], game["turn"], game["direction"]) == (first.split()[-1], turn, direction)
    assert game["hand_sizes"] == [7, 7, 7]


def test_a_first_plus_two_starts_a_stack():
    game = opened("red-draw2")
    assert game.legal == {"accept", "play yellow-draw2"}
    assert (game.play("play yellow-draw2", "accept")["hand_sizes"], game["turn"]) == ([6, 11, 7], 2)


def test_on_a_first_wild_the_first_player_names_the_colour_and_plays():
    game = opened("wild")
    assert (game["colour"], game.legal) == (None, {f"colour {colour}" for colour in COLOURS.names})
    game.play("colour yellow")
    assert (game["seat"], len(game.legal), game.seen(1)[-1]) == (0, 7, "colour seat=0 colour=yellow")


def test_one_must_play_when_able_and_a_plus_four_always_fits():
    assert glass("red-1 blue-5 wild-draw4 green-1", A).legal == {"play red-1", "play blue-5", *wilds("wild-draw4")}
    assert glass(A, B).legal == {"draw"}


def test_several_of_one_number_and_the_last_sets_the_colour():
    game = glass("red-4 blue-4 green-4 red-1 wild", A).play("play red-4")
    assert game.legal == {"play blue-4", "play green-4", "pass"}
    assert (game.play("play blue-4", "pass")["colour"], game["turn"], game["turns"]) == ("blue", 1, 1)


def test_being_asked_for_more_tells_nothing_and_actions_come_singly():
    more, none = (glass(f"red-4 {card} red-1", A).play("play red-4") for card in ("blue-4", "blue-6"))
    assert (none.legal, more.view(1)) == ({"pass"}, none.view(1))
    assert glass("red-skip blue-skip red-1", A, B).play("play red-skip")["turn"] == 2


@pytest.mark.parametrize(("skips", "turn"), [(True, 0), (False, 1)])
def test_reverse(skips, turn):
    assert glass(f"red-reverse {A}", B, reverse_skips=skips).play("play red-reverse")["turn"] == turn
    assert glass(f"red-reverse {A}", B, C).play("play red-reverse")["turn"] == 2


@pytest.mark.parametrize(
    ("zeros", "direction", "hands"), [(1, 1, (C, A, B)), (2, 1, (B, C, A)), (1, -1, (B, C, A)), (3, 1, (A, B, C))]
)
def test_hands_move_one_seat_for_each_zero_and_a_seat_remembers_the_one_it_passed_on(zeros, direction, hands):
    played = ["red-0", "blue-0", "green-0"][:zeros]
    game = glass(f"{' '.join(played)} {A}", B, C)
    game.s.direction = direction
    game.play(*(f"play {card}" for card in played), "pass")
    assert [game.hand(seat) for seat in range(3)] == [set(hand.split()) for hand in hands]
    assert game.view(0)["known_cards"] == [A.split() if hand == A and seat else [] for seat, hand in enumerate(hands)]


def test_only_the_zeros_of_this_play_count():
    game = glass(f"blue-0 {A}", B, C, top="red-0").play("play blue-0", "pass")
    assert game.hand(1) == set(A.split())


@pytest.mark.parametrize("card", ["red-0", "red-7", "red-9"])
def test_one_may_go_out_on_0_7_and_9_and_nothing_follows(card):
    game = glass(card, A, B).play(f"play {card}")
    assert (game.payoffs, game["hand_sizes"]) == ([1, -0.5, -0.5], [0, 3, 3])


def test_each_seven_switches_silence():
    game = glass(f"red-7 {A}", f"blue-7 green-7 {B}", f"yellow-7 {C}")
    plays = [("play red-7",), ("play blue-7", "play green-7"), ("play yellow-7",)]
    assert [game.play(*moves, "pass")["silent"] for moves in plays] == [True, True, False]


def test_a_word_in_silence_costs_a_card_and_a_bot_can_slip():
    game = glass(f"red-7 {A}", f"red-1 {B}", slip=1)
    assert game.env.speak("player_0", 3) == 0
    assert game.play("play red-7", "pass")["hand_sizes"] == [3, 4]
    assert (game.env.speak("player_0", 8), game["hand_sizes"]) == (8, [11, 4])
    assert game.play("play red-1", "pass")["hand_sizes"] == [11, 4]


@pytest.mark.parametrize(("then", "penalty"), [((), 2), (("play red-1",), 0)])
def test_among_people_a_word_must_be_noticed_before_play_goes_on(then, penalty):
    game = glass(f"red-7 {A}", f"red-1 {B}").play("play red-7", "pass")
    game.env.report("player_1")
    assert (game.env.speak("player_0", 2), game.play(*then).env.notice("player_0")) == (0, penalty)


def test_the_slowest_to_slap_draws_a_card_for_each_player_once_a_play():
    game = glass(f"red-9 blue-9 {A}", B, C, reaction=[0.1, 0.1, 9]).play("play red-9", "play blue-9", "pass")
    assert game["hand_sizes"] == [3, 3, 6]
    game = glass(f"red-9 {A}", B, C).play("play red-9")
    game.env.report("player_0", reaction=30)
    assert game.play("pass")["hand_sizes"] == [6, 3, 3]


def test_stacks_come_round_and_whoever_does_not_add_draws_the_sum():
    game = glass(f"red-draw2 {A}", f"blue-draw2 wild-draw4 {B}", "green-draw2 yellow-draw2 wild-draw4")
    assert game.play("play red-draw2").legal == {"accept", "play blue-draw2", *wilds("wild-draw4")}
    assert game.play("play wild-draw4 green").legal == {"accept", "play green-draw2", *wilds("wild-draw4")}
    assert game.play("play green-draw2").legal == {"accept"}
    assert (game.play("accept")["hand_sizes"], game["turn"], game["turns"]) == ([11, 4, 2], 1, 3)


def test_a_plus_four_is_never_challenged_and_need_not_take_another():
    game = glass(f"wild-draw4 red-1 {A}", f"wild-draw4 {B}", four_on_four=False).play("play wild-draw4 red")
    assert game.legal == {"accept"}


def inkast(twin="red-4", **options):
    return glass(f"red-4 {A}", B, f"{twin} blue-4 {C}", "green-8 green-9", **options).play("play red-4", "pass")


def test_an_inkast_is_one_card_out_of_turn_and_play_goes_on_from_there():
    game = inkast()
    assert (game["seat"], game["turn"], game.legal) == (2, 1, {"play red-4", "decline"})
    assert (game.play("play red-4")["turn"], game["hand_sizes"]) == (3, [3, 3, 4, 2])
    assert inkast(slip=1).play("play red-4")["hand_sizes"][2] == 5


def test_a_declined_inkast_reveals_nothing():
    declined, none = inkast().play("decline"), inkast("red-6")
    assert all(declined.view(seat) == none.view(seat) for seat in (0, 1, 3))


@pytest.mark.parametrize(
    ("stock", "offers"),
    [
        ("red-9", [{"play red-9", "pass"}]),
        ("blue-9 red-9", [{"draw"}, {"play red-9", "pass"}]),
        ("blue-9 blue-8", [{"draw"}, {"pass"}]),
    ],
)
def test_a_second_and_last_draw_only_if_the_first_does_not_fit(stock, offers):
    game = glass(A, B, stock=stock)
    assert [game.play("draw").legal for _ in offers] == offers


def test_with_nothing_to_draw_one_passes():
    assert glass(A, B, rest=1).play("decline", "draw").legal == {"pass"}


@pytest.mark.parametrize("card", ["blue-1", "red-skip", "red-reverse", "red-draw2", "wild", "wild-draw4", "blue-skip"])
def test_a_last_card_that_cannot_be_played_costs_two_and_the_turn(card):
    game = glass(card, A, stock="red-1 red-2")
    assert game.legal == {"draw"}
    assert (game.play("draw").legal, game["hand_sizes"], game.play("pass")["turn"]) == ({"pass"}, [3, 3], 1)


def test_a_last_card_cannot_answer_a_stack_and_costs_only_the_stack():
    game = glass(f"red-draw2 {A}", "blue-draw2").play("play red-draw2")
    assert (game.legal, game.play("accept")["hand_sizes"], game["turn"]) == ({"accept"}, [3, 3], 0)


@pytest.mark.parametrize(
    ("hand", "moves", "size"),
    [
        ("red-4 blue-1", ("play red-4", "pass"), 3),
        ("red-4 wild", ("play red-4", "pass"), 3),
        ("red-skip blue-1", ("play red-skip",), 3),
        ("red-4 blue-4", ("play red-4", "play blue-4"), 0),
    ],
)
def test_uno_is_called_at_exactly_one_card(hand, moves, size):
    assert glass(hand, A, slip=1).play(*moves)["hand_sizes"][0] == size


def test_at_the_turn_cap_the_stack_is_drawn_and_the_fewest_cards_win():
    game = glass("red-draw2 blue-1 blue-2", "green-1", max_turns=1).play("play red-draw2")
    assert (game.payoffs, game["hand_sizes"], game["capped"]) == ([1, -1], [2, 3], True)


def test_a_persons_missed_uno_can_be_reported_with_the_card():
    game = glass("red-5 red-6", A)
    game.env.report("player_0", slips="last_card")
    assert game.play("play red-5", "pass")["hand_sizes"][0] == 3


def test_the_moves_are_unos_without_those_of_the_larger_deck():
    names = SheddingScript("glass", 2, {}).env.action_names
    assert list(names[59:]) == ["play wild-draw4 blue", "draw", "pass", "accept", "decline"]


def test_events_of_a_slap():
    game = glass(f"red-9 {A}", B, C, reaction=[0.1, 0.1, 9]).play("play red-9", "pass")
    assert game.seen(1)[1:] == ["end-turn seat=0", "slowest seat=2", "draw seat=2 count=3 cause=slap"]


def test_events_of_silence():
    game = glass(f"red-7 {A}", f"red-1 {B}", C, slip=[0, 1, 0]).play("play red-7", "pass", "play red-1", "pass")
    game.env.speak("player_0", 2)
    assert game.seen(2)[2:] == [
        "silence seat=0 switched=on",
        "play seat=1 count=1 cards=red-1",
        "end-turn seat=1",
        "speak seat=1",
        "draw seat=1 count=1 cause=words",
        "draw seat=0 count=2 cause=slip",
    ]


def test_nobody_sees_a_hand_that_two_zeros_move_past():
    game = glass("red-0 blue-0 red-1", "green-1", "blue-1").play("play red-0", "play blue-0", "pass")
    assert game.seen(1)[3:] == [
        "rotate seat=0 count=2",
        "give seat=0 other=2 count=1 cause=rotate",
        "give seat=1 other=0 count=1 cause=rotate cards=green-1",
        "give seat=2 other=1 count=1 cause=rotate cards=blue-1",
    ]


def test_events_of_a_stack_and_of_a_last_card_that_does_not_fit():
    game = glass(f"red-draw2 {A}", f"wild-draw4 {B}", C).play("play red-draw2", "play wild-draw4 red", "accept")
    assert game.seen(0)[2:] == ["draw seat=2 count=6 cause=draw-four", "skip seat=2 cause=draw-four"]
    assert glass("wild", B).play("draw", "pass").seen(1) == ["draw seat=0 count=2 cause=last-card", "pass seat=0"]


def test_events_of_an_inkast():
    assert glass(A, B, f"red-5 {C}").play("decline").events(2) == []
    assert glass(A, B, f"red-5 {C}", slip=1).play("play red-5").seen(0) == [
        "play seat=2 count=1 cause=jump-in cards=red-5",
        "draw seat=2 count=1 cause=missed-call",
    ]
    assert glass(A, B, "red-5").play("play red-5").seen(0)[1:] == ["go-out seat=2", "game-over"]
