"""Each rule of Uno, from stacked cards."""

import copy

import pytest

import kortspill
from kortspill.envs.games.uno import cards, rules
from kortspill.envs.games.uno.state import Phase
from tests.support.scripted import SheddingScript, cards_that_can_turn_up

A, B, C = "yellow-1 yellow-2 yellow-3", "green-1 green-2 green-3", "blue-1 blue-2 blue-3"


def uno(*hands, top="red-5", colour=None, stock="", rest="stock", **options):
    game = SheddingScript("uno", len(hands), options)
    game.arrange(hands, top, stock, rest)
    s = game.s
    s.colour = cards.COLOURS.index[colour or top.partition("-")[0]]
    s.direction, s.pending = 1, 0
    rules.ask(s, 0, Phase.PLAY)
    return game.sync()


def opened(first_cards, players=3, **options):
    """A deal from a stacked deck in which these cards follow the hands."""
    game = SheddingScript("uno", players, options)
    hands = [f"{colour}-{number}" for number in range(1, 8) for colour in ("yellow", "green", "blue")[:players]]
    game.stack(game.numbers(f"{' '.join(hands)} {first_cards}"))
    return game.deal(rules.deal_from_stock)


def wilds(card):
    return {f"play {card} {colour}" for colour in cards.COLOURS.names}


@pytest.mark.parametrize(
    ("options", "added"),
    [({"deck": 108}, {}), ({}, {"shuffle": 1, "blank": 3}), ({"swap_hands": True}, {"swap": 1, "blank": 3})],
)
def test_the_decks(options, added):
    game = SheddingScript("uno", 4, options)
    counts = dict(zip(cards.CARDS.names, game.tables.game.count_cards(game.s), strict=True))
    coloured = {name: 1 if name.endswith("-0") else 2 for name in cards.CARDS.names[:52]}
    assert {name: count for name, count in counts.items() if count} == {**coloured, "wild": 4, "wild-draw4": 4, **added}


def test_swap_hands_needs_the_larger_deck():
    with pytest.raises(kortspill.KortspillError, match="needs deck = 112"):
        kortspill.env("uno", rules={"deck": 108, "swap_hands": True})


def test_seven_cards_each_are_dealt_from_the_dealers_left_who_starts():
    game = opened("red-5")
    assert game.hand(0) == {f"yellow-{number}" for number in range(1, 8)}
    assert (game["hand_sizes"], game["seat"], game["top"], game["colour"]) == ([7, 7, 7], 0, "red-5", "red")


@pytest.mark.parametrize(
    ("first", "players", "turn", "direction", "sizes"),
    [
        ("red-skip", 3, 1, 1, [7, 7, 7]),
        ("red-draw2", 3, 1, 1, [9, 7, 7]),
        ("red-reverse", 3, 2, -1, [7, 7, 7]),
        ("red-reverse", 2, 1, -1, [7, 7]),
    ],
)
def test_an_action_as_the_first_card(first, players, turn, direction, sizes):
    game = opened(first, players)
    assert (game["turn"], game["direction"], game["hand_sizes"], game["turns"]) == (turn, direction, sizes, 0)


@pytest.mark.parametrize("first", ["wild", "blank", "shuffle"])
def test_on_a_first_wild_the_first_player_names_the_colour_and_plays(first):
    game = opened(first)
    assert game["colour"] is None
    assert game.legal == {f"colour {colour}" for colour in cards.COLOURS.names}
    game.play("colour yellow")
    assert (game["seat"], game["colour"], len(game.legal)) == (0, "yellow", 8)


def test_a_first_draw_four_goes_back():
    game = opened("wild-draw4 red-5")
    assert (game["top"], game["discards"], game["hand_sizes"], game["stock_size"]) == ("red-5", [], [7, 7, 7], 90)


def test_a_first_draw_two_can_be_stacked_on():
    game = opened("red-draw2", stacking=True)
    assert (game["seat"], game["pending"], game.legal) == (0, 2, {"accept"})


def test_match_colour_number_or_symbol_or_play_a_wild_or_draw():
    hand = "red-1 blue-5 green-7 green-skip wild blank"
    always = {"play red-1", "draw", *wilds("wild"), *wilds("blank")}
    assert uno(hand, A).legal == {*always, "play blue-5"}
    assert uno(hand, A, top="red-skip").legal == {*always, "play green-skip"}


def test_a_wild_keeps_its_colour_through_draws_and_a_refill():
    game = uno("wild blue-7 red-7", A, rest="pile").play("play wild blue", "draw", "pass")
    assert (game["colour"], game["top"], game["discards"]) == ("blue", "wild", [])
    assert game.legal == {"play blue-7", "draw"}


def test_after_a_draw_only_the_drawn_card_may_be_played():
    game = uno("red-1 red-2", A, stock="red-9").play("draw")
    assert (game.legal, game["drawn"], game.view(1)["drawn"]) == ({"play red-9", "pass"}, "red-9", None)
    assert game.play("play red-9")["turns"] == 1


def test_passing_is_explicit_and_tells_nothing():
    fits, misfit = (uno(C, A, stock=card).play("draw") for card in ("red-9", "green-9"))
    assert misfit.legal == {"pass"}
    assert fits.view(1) == misfit.view(1)
    assert fits.play("pass").view(1) == misfit.play("pass").view(1)


def test_an_empty_stock_is_refilled_from_all_but_the_top_card():
    game = uno(A, B, rest="pile").play("draw")
    assert (game["top"], game["discards"], game["stock_size"]) == ("red-5", [], 112 - 8)


def test_with_too_few_cards_left_one_draws_what_there_is():
    game = uno(f"red-draw2 {A}", B, C, rest=2).play("play red-draw2")
    assert game.hand(1) == {*B.split(), "red-5"}
    size = game["hand_sizes"][2]
    assert (game.play("draw").legal, game["hand_sizes"][2]) == ({"pass"}, size)


def test_skip_reverse_and_draw_two():
    hand = "red-skip red-reverse red-draw2"
    assert uno(hand, A, B, C).play("play red-skip")["turn"] == 2
    turned = uno(hand, A, B, C).play("play red-reverse")
    assert (turned["turn"], turned.play("draw", "pass")["turn"]) == (3, 2)
    hit = uno(hand, A, B, C).play("play red-draw2")
    assert (hit["turn"], hit["hand_sizes"], hit["turns"]) == (2, [2, 5, 3, 3], 1)


@pytest.mark.parametrize(("skips", "turn"), [(True, 0), (False, 1)])
def test_reverse_with_two_players(skips, turn):
    assert uno(f"red-reverse {A}", B, reverse_skips=skips).play("play red-reverse")["turn"] == turn


@pytest.mark.parametrize(
    ("held", "answer", "sizes", "turn"),
    [
        ("red-1", "accept", [4, 7, 3], 2),
        ("red-1", "challenge", [8, 3, 3], 1),
        ("blue-5", "challenge", [4, 9, 3], 2),
        ("wild", "challenge", [4, 9, 3], 2),
    ],
)
def test_draw_four_and_its_challenge(held, answer, sizes, turn):
    game = uno(f"wild-draw4 {held} {A}", B, C).play("play wild-draw4 green")
    assert (game.legal, game["colour_before"]) == ({"accept", "challenge"}, "red")
    game.play(answer)
    assert (game["hand_sizes"], game["turn"], game["colour"], game["turns"]) == (sizes, turn, "green", 1)


def test_honesty_goes_by_the_colour_that_a_wild_named():
    game = uno(f"wild-draw4 {A}", B, top="wild", colour="yellow").play("play wild-draw4 red", "challenge")
    assert game["hand_sizes"] == [7, 3]


def test_a_bluff_looks_like_an_honest_play():
    bluff, honest = (uno(f"wild-draw4 {card} {A}", B).play("play wild-draw4 red") for card in ("red-1", "blue-1"))
    assert bluff.view(1) == honest.view(1)


def test_only_the_challenger_sees_the_hand_and_remembers_it_until_it_is_played():
    game = uno(f"wild-draw4 {A}", B, C).play("play wild-draw4 yellow", "challenge")
    assert (game.view(1)["known_cards"], game.view(2)["known_cards"]) == ([A.split(), [], []], [[], [], []])
    assert game.play("draw", "pass", "play yellow-2").view(1)["known_cards"][0] == ["yellow-1", "yellow-3"]


def test_without_the_challenge_only_an_honest_draw_four_is_legal():
    assert uno("wild-draw4 red-1", A, challenge=False).legal == {"play red-1", "draw"}
    assert uno("red-1 red-2", A, stock="wild-draw4", challenge=False).play("draw").legal == {"pass"}
    game = uno(f"wild-draw4 {A}", B, C, challenge=False).play("play wild-draw4 red")
    assert (game["hand_sizes"], game["turn"]) == ([3, 7, 3], 2)


def test_shuffle_hands_deals_round_from_the_players_left():
    game = uno("shuffle red-1", A, B + " green-4 green-5 green-6", stock="blue-9").play("play shuffle blue")
    assert (game["hand_sizes"], game["turn"], game["colour"]) == ([3, 4, 3], 1, "blue")
    assert set.union(*map(game.hand, range(3))) == {"red-1", *A.split(), *(f"green-{n}" for n in range(1, 7))}
    assert game.play("draw")["drawn"] == "blue-9"


def test_swap_hands_names_the_colour_first_and_needs_no_call():
    game = uno("swap red-1", A, "blue-1", swap_hands=True, slip=1).play("play swap green")
    assert (game["colour"], game.legal) == ("green", {"swap +1", "swap +2"})
    game.play("swap +2")
    assert (game.hand(0), game.hand(2), game["turn"], game["turns"]) == ({"blue-1"}, {"red-1"}, 1, 1)
    assert [game.view(seat)["known_cards"] for seat in range(3)] == [
        [[], [], ["red-1"]],
        [[], [], []],
        [["blue-1"], [], []],
    ]


@pytest.mark.parametrize(
    ("card", "move", "options"),
    [
        ("red-1", "play red-1", {}),
        ("shuffle", "play shuffle red", {}),
        ("swap", "play swap red", {"swap_hands": True}),
        ("red-7", "play red-7", {"seven_zero": True}),
        ("red-0", "play red-0", {"seven_zero": True}),
    ],
)
def test_the_first_out_wins(card, move, options):
    game = uno(card, A, "blue-1", **options).play(move)
    assert (game.payoffs, game["places"], game["capped"]) == ([1, -0.5, -0.5], [0, 2, 1], False)


@pytest.mark.parametrize("stacking", [False, True])
@pytest.mark.parametrize(("move", "size"), [("play red-draw2", 5), ("play wild-draw4 red", 7)])
def test_a_last_draw_card_is_still_drawn_with_no_answer(move, size, stacking):
    game = uno(move.split()[1], A, stacking=stacking).play(move)
    assert (game.payoffs, game["hand_sizes"]) == ([1, -1], [0, size])


@pytest.mark.parametrize(("slip", "size"), [(0, 1), (1, 3), ([1, 0], 3), ([0, 1], 1)])
def test_a_missed_uno_costs_two_cards(slip, size):
    assert uno("red-1 red-2", A, slip=slip).play("play red-1")["hand_sizes"][0] == size


def test_a_match_scores_the_others_cards_and_moves_the_deal():
    game = uno("red-draw2", "blue-9 green-skip wild", "shuffle blank wild-draw4", stock="red-0 red-3", target=500)
    game.play("play red-draw2")
    assert (game["scores"], game["over"], game["deals"], game["dealer"]) == ([212, 0, 0], False, 1, 0)
    assert (game.env.infos["player_1"], game["turns"], game["discards"]) == ({"scores": [212, 0, 0]}, 0, [])


def test_a_match_ends_at_the_target_or_at_its_cap_on_deals():
    won, stopped = (uno("red-1", "blue-9", target=target, max_deals=1).play("play red-1") for target in (9, 10))
    assert (won.payoffs, won.env.terminations["player_0"]) == ([1, -1], True)
    assert (stopped.payoffs, stopped.env.truncations["player_0"]) == ([1, -1], True)


def test_nothing_but_the_scores_leaks_into_the_next_deal():
    plain = uno("red-1", A, target=5000).play("play red-1")
    eventful = uno("wild-draw4 yellow-reverse wild", B, target=5000)
    eventful.play("play wild-draw4 yellow", "challenge", "play yellow-reverse", "play wild blue")
    for seat in range(2):
        assert {**eventful.view(seat), "scores": None} == {**plain.view(seat), "scores": None}


@pytest.mark.parametrize(("third", "payoffs"), [(C, [1, -0.5, -0.5]), ("blue-1 blue-2", [0.5, -1, 0.5])])
def test_at_the_turn_cap_the_fewest_cards_win(third, payoffs):
    game = uno("red-1 red-2 red-3", A, third, max_turns=1).play("play red-1")
    assert (game.payoffs, game.env.truncations["player_0"], game.env.terminations["player_0"]) == (payoffs, True, False)


def test_a_tie_among_all_pays_nothing():
    assert uno(f"red-1 {A}", B, max_turns=1).play("play red-1").payoffs == [0, 0]


def test_going_out_on_the_last_turn_is_not_capped():
    assert not uno("red-1", B, max_turns=1).play("play red-1")["capped"]


def test_twos_stack_on_twos_only_and_can_come_round():
    game = uno(f"red-draw2 {A}", f"blue-draw2 wild-draw4 {B}", stacking=True).play("play red-draw2")
    assert game.legal == {"accept", "play blue-draw2"}
    assert (game.play("play blue-draw2").legal, game["pending"]) == ({"accept"}, 4)
    assert (game.play("accept")["hand_sizes"], game["turn"], game["pending"]) == ([7, 4], 1, 0)


def test_fours_stack_on_fours_only_and_then_cannot_be_challenged():
    game = uno(f"wild-draw4 {A}", f"red-draw2 wild-draw4 {B}", C, stacking=True).play("play wild-draw4 red")
    assert game.legal == {"accept", "challenge", *wilds("wild-draw4")}
    assert game.play("play wild-draw4 blue").legal == {"accept"}
    assert game.play("accept")["hand_sizes"] == [3, 4, 11]


def test_without_the_challenge_a_stacked_four_must_be_honest():
    game = uno(f"wild-draw4 {A}", f"wild-draw4 {B}", stacking=True, challenge=False)
    assert copy.deepcopy(game).play("play wild-draw4 green").legal == {"accept"}
    assert game.play("play wild-draw4 red").legal == {"accept", *wilds("wild-draw4")}


def test_a_last_card_on_a_stack_makes_the_next_draw_it_all():
    game = uno(f"red-draw2 {A}", "blue-draw2", C, stacking=True).play("play red-draw2", "play blue-draw2")
    assert (game["hand_sizes"], game.payoffs) == ([3, 0, 7], [-0.5, 1, -0.5])


def test_draw_until_playable_stops_at_a_fit_or_when_nothing_is_left():
    game = uno(A, B, stock="blue-1 blue-2 red-9 red-8", draw_until_playable=True).play("draw")
    assert (game["hand_sizes"], game.legal) == ([6, 3], {"play red-9", "pass"})
    game = uno(A, B, stock="blue-1 blue-2", rest=1, draw_until_playable=True).play("draw")
    assert (game["hand_sizes"][0], game.legal) == (5, {"pass"})


def jump_in(twin="red-7", card="red-7", **options):
    return uno(f"{card} {A}", B, C, f"{twin} green-8 green-9", "red-2", jump_in=True, **options).play(f"play {card}")


def test_a_jump_in_is_played_out_of_turn_and_play_goes_on_from_there():
    game = jump_in()
    assert (game["seat"], game["turn"], game.legal) == (3, 1, {"play red-7", "decline"})
    assert (game.play("play red-7")["turn"], game["hand_sizes"]) == (4, [3, 3, 3, 2, 1])


def test_a_declined_jump_in_reveals_nothing():
    offered, none = jump_in(), jump_in("blue-7")
    assert offered.view(2) == none.view(2)
    offered.play("decline")
    assert all(offered.view(seat) == none.view(seat) for seat in (0, 1, 2, 4))


def test_only_number_cards_can_be_jumped_in_on():
    assert jump_in("red-skip", "red-skip")["seat"] == 2


def test_a_missed_inkast_costs_one_card():
    assert jump_in(slip=1).play("play red-7")["hand_sizes"][3] == 3


def test_a_redeal_works_out_the_offer_anew():
    env = kortspill.batch_env("uno", 400, 5, {"jump_in": True})
    env.set_state(jump_in().tables.states)
    env.redeal(2, seed=0)
    assert set(env.observe().seat) == {0, 1, 3, 4}
    env.set_state(jump_in().tables.states)
    env.redeal(1, seed=0)
    assert set(env.observe().seat) == {0, 2, 3, 4}


def test_a_seven_swaps_hands_with_a_chosen_player():
    game = uno(f"red-7 {A}", B, C, seven_zero=True).play("play red-7", "swap +1")
    assert [game.hand(seat) for seat in range(3)] == [set(hand.split()) for hand in (B, A, C)]
    assert uno(f"red-7 {A}", B, C).play("play red-7")["turn"] == 1


@pytest.mark.parametrize(("direction", "hands"), [(1, (C, A, B)), (-1, (B, C, A))])
def test_a_zero_moves_all_hands_in_the_direction_of_play(direction, hands):
    game = uno(f"red-0 {A}", B, C, seven_zero=True)
    game.s.direction = direction
    game.play("play red-0")
    assert [game.hand(seat) for seat in range(3)] == [set(hand.split()) for hand in hands]
    assert game.view(0)["known_cards"][direction] == A.split()


def test_the_table_remembers_who_drew_on_which_colour_and_who_changed_it():
    game = uno(A, "red-draw2 blue-draw2 red-1 green-1", stock="green-9 blue-9 red-9").play("draw", "pass")
    assert game["drew_on"] == [{"red": 0}, {}]
    assert game.play("play red-draw2")["drew_on"] == [{"red": 2}, {}]
    assert game.play("play red-1", "play red-9")["drew_on"] == [{"red": 1}, {}]
    game = uno(f"blue-5 {A}", B).play("play blue-5")
    assert (game["changed_from"], game["changed_to"], game["discards"]) == (["red", None], ["blue", None], ["red-5"])


def test_cards_that_are_pending_at_the_turn_cap_are_drawn():
    game = uno("wild-draw4 blue-1 blue-2", "green-1", max_turns=1).play("play wild-draw4 red")
    assert (game["hand_sizes"], game.payoffs) == ([2, 5], [1, -1])


def test_discards_that_a_view_forgot_are_redealt_with_the_rest():
    view = uno(A, B, stock="red-1", rest="pile").view()
    del view["discards"]
    assert len(cards_that_can_turn_up(view, seat=1)) == 56


def test_events_of_a_draw_two():
    game = uno(f"red-draw2 {A}", B, C, stock="red-1 wild").play("play red-draw2")
    draw = {"kind": "draw", "seat": 1, "count": 2, "cause": "draw-two"}
    assert game.events(2) == [
        {"kind": "play", "seat": 0, "count": 1, "cards": ["red-draw2"]},
        draw,
        {"kind": "skip", "seat": 1, "cause": "draw-two"},
    ]
    assert game.events(1)[1] == {**draw, "cards": ["red-1", "wild"]}
    assert game.told(1) == ["Bot 0 plays red-draw2.", "You draw red-1 wild for the Draw Two.", "You miss a turn."]
    assert game.told(0) == ["You play red-draw2.", "Bot 1 draws 2 cards for the Draw Two.", "Bot 1 misses a turn."]


def test_events_of_the_deal():
    assert opened("wild-draw4 red-skip", 2).seen(1) == [
        "shuffle count=112",
        "deal seat=0 count=7",
        "deal seat=1 count=7 cards=" + ",".join(f"green-{number}" for number in range(1, 8)),
        "turn-up count=1 cards=wild-draw4",
        "put-back count=1 cards=wild-draw4",
        "turn-up count=1 cards=red-skip",
        "skip seat=0 cause=skip",
    ]
    assert opened("red-reverse").seen(0)[-1] == "reverse towards=right"
    assert opened("wild").play("colour blue").seen(1)[-1] == "colour seat=0 colour=blue"


def test_events_of_a_reverse_that_skips():
    game = uno(f"red-reverse {A}", B).play("play red-reverse")
    assert game.seen(0)[1:] == ["reverse seat=0 towards=right", "skip seat=1 cause=reverse"]


def test_events_of_a_draw_that_needs_a_new_stock_or_finds_none():
    assert uno(A, B, rest="pile").play("draw", "pass").seen(1) == [
        "shuffle count=105 cause=empty-stock",
        "draw seat=0 count=1 cause=choice",
        "pass seat=0",
    ]
    assert uno(A, B, rest=1).play("draw").seen(1) == ["nothing-to-draw seat=0 cause=choice"]


@pytest.mark.parametrize(
    ("kept", "outcome"),
    [
        ("red-1", ["draw seat=0 count=4 cause=successful-challenge"]),
        ("blue-9", ["draw seat=1 count=6 cause=failed-challenge", "skip seat=1 cause=failed-challenge"]),
    ],
)
def test_events_of_a_challenge(kept, outcome):
    game = uno(f"wild-draw4 {kept} {kept}", B, C).play("play wild-draw4 green", "challenge")
    play, challenge = "play seat=0 count=1 cards=wild-draw4 colour=green", "challenge seat=1 other=0"
    assert game.seen(2) == [play, challenge, "show seat=0 other=1 count=2", *outcome]
    assert game.events(1)[2]["cards"] == [kept, kept]


def test_events_of_a_stack():
    game = uno(f"wild-draw4 {A}", f"wild-draw4 {B}", C, stacking=True)
    game.play("play wild-draw4 red", "play wild-draw4 blue", "accept")
    assert game.seen(0)[2:] == ["draw seat=2 count=8 cause=draw-four", "skip seat=2 cause=draw-four"]


def test_a_jump_in_is_an_event_and_a_declined_offer_is_none():
    taken, declined = (uno(A, B, f"red-5 {C}", jump_in=True).play(move) for move in ("play red-5", "decline"))
    assert taken.seen(0) == ["play seat=2 count=1 cause=jump-in cards=red-5", "call seat=2 words=Inkast"]
    assert [declined.events(seat) for seat in range(3)] == [[], [], []]


def test_events_of_a_call_that_is_made_or_missed():
    assert uno("red-1 red-2", B).play("play red-1").seen(1)[1:] == ["call seat=0 words=Uno"]
    assert uno("red-1 red-2", B, slip=1).play("play red-1").seen(1)[1:] == ["draw seat=0 count=2 cause=missed-call"]


def test_a_missed_call_is_no_event_until_it_is_noticed():
    game = uno("red-1 red-2", B, slip=1)
    game.env.report("player_1")
    assert game.play("play red-1").seen(1) == ["play seat=0 count=1 cards=red-1"]
    game.env.notice("player_0")
    assert game.seen(1)[1:] == ["draw seat=0 count=2 cause=slip"]


def test_only_the_two_who_swap_see_the_cards():
    game = uno("red-7 red-1 red-2", B, "blue-1", seven_zero=True).play("play red-7", "swap +2")
    gives = ["give seat=0 other=2 count=2 cause=swap", "give seat=2 other=0 count=1 cause=swap"]
    assert game.seen(1)[1:] == ["swap seat=0 other=2", *gives]
    assert game.seen(0)[2:] == game.seen(2)[2:] == [f"{gives[0]} cards=red-1,red-2", f"{gives[1]} cards=blue-1"]


def test_events_of_a_rotation():
    assert uno("red-0 red-1", "green-1", C, seven_zero=True).play("play red-0").seen(1)[1:] == [
        "rotate seat=0 count=1",
        "give seat=0 other=1 count=1 cause=rotate cards=red-1",
        "give seat=1 other=2 count=1 cause=rotate cards=green-1",
        "give seat=2 other=0 count=3 cause=rotate",
    ]


def test_events_of_shuffle_hands():
    game = uno("shuffle red-1", B).play("play shuffle red")
    assert game.seen(0)[1:] == [
        "shuffle-hands seat=0",
        "pool seat=0 count=1 cards=red-1",
        "pool seat=1 count=3",
        "deal seat=1 count=2",
        "deal seat=0 count=2 cards=" + ",".join(game.view(0)["hand"]),
    ]


def test_events_at_the_end_of_a_deal():
    game = uno("red-draw2", B, stock="red-1 red-2", target=500, max_deals=1).play("play red-draw2")
    assert game.seen(0)[1:] == [
        "go-out seat=0",
        "draw seat=1 count=2 cause=draw-two",
        "score seat=0 count=9",
        "capped cause=max-deals",
        "game-over",
    ]
    assert uno(A, B, max_turns=1).play("draw", "pass").seen(1)[2:] == ["capped cause=max-turns", "game-over"]
