"""Each rule of Vri åtter, from stacked cards."""

import pytest

import kortspill
from kortspill.envs.games.vri_atter import setup
from kortspill.envs.rulekit.pack import CARD_NAMES, SUITS
from tests.support.scripted import SheddingScript

A, B = "3C 4C 6C", "3D 4D 6D"


def vri(*hands, top="5H", suit="hearts", stock="", rest="stock", **options):
    game = SheddingScript("vri-atter", len(hands), options)
    game.arrange(hands, top, stock, rest)
    game.s.suit = SUITS.index[suit]
    return game.sync()


def eights(card):
    return {f"play {card} {suit}" for suit in SUITS.names}


@pytest.mark.parametrize(("options", "size"), [({}, 5), ({"hand_size": 8}, 8)])
def test_the_deal(options, size):
    game = SheddingScript("vri-atter", 6, options)
    assert (game["hand_sizes"], game["stock_size"]) == ([size] * 6, 51 - 6 * size)


def test_an_eight_turned_up_is_shuffled_back():
    game = SheddingScript("vri-atter", 2, {"twos_draw_two": True})
    game.stack(game.numbers("2C 2D 3C 3D 4C 4D 5C 5D 6C 6D 8H 2S"))
    assert setup.deal_from_stock(game.s)
    game.sync()
    assert (game["top"], game["suit"], game["discards"], game["stock_size"]) == ("2S", "spades", [], 41)
    assert (game["seat"], game["hand"]) == (0, ["2C", "3C", "4C", "5C", "6C"])


def test_with_only_eights_left_the_cards_are_dealt_again():
    game = SheddingScript("vri-atter", 6, {"hand_size": 8})
    game.stack(game.numbers(" ".join(name for name in CARD_NAMES if name[0] != "8")))
    assert not setup.deal_from_stock(game.s)


def test_follow_suit_or_rank_or_play_an_eight_or_draw():
    assert vri("KH 5S 9C 8D", A).legal == {"play KH", "play 5S", "draw", *eights("8D")}


def test_an_eight_names_the_suit_and_its_own_does_not_count():
    game = vri(f"8D {A}", "KD KS").play("play 8D spades")
    assert (game["suit"], game.legal) == ("spades", {"play KS", "draw"})


def test_draw_one_at_a_time_and_pass_only_after_the_third():
    game = vri(A, B, stock="KS KH QS")
    assert [game.play("draw").legal for _ in range(3)] == [{"draw"}, {"draw", "play KH"}, {"pass", "play KH"}]
    assert (game.play("pass")["turn"], game["turns"], game["draws"], game["hand_sizes"]) == (1, 1, 0, [6, 3])


def test_after_a_draw_any_card_that_fits_may_be_played():
    assert vri(f"KH {A}", B, stock="QS").play("draw", "play KH")["turn"] == 1


def test_max_draws():
    assert vri(A, B, stock="KS", max_draws=1).play("draw").legal == {"pass"}


def test_the_draw_limit_holds_across_a_refill_and_an_empty_stock_allows_a_pass():
    refilled = vri(A, B, stock="KS", rest="pile").play("draw", "draw", "draw")
    assert ("pass" in refilled.legal, "draw" in refilled.legal, refilled["top"]) == (True, False, "5H")
    assert vri(A, B, stock="KS", rest=1).play("draw").legal == {"pass"}


def test_without_draw_when_able_one_must_play():
    assert vri(f"KH {A}", B, draw_when_able=False).legal == {"play KH"}
    assert vri(A, B, stock="KH", draw_when_able=False).play("draw").legal == {"play KH"}


def test_the_first_out_wins():
    game = vri("KH", A, "3S").play("play KH")
    assert (game.payoffs, game["places"]) == ([1, -0.5, -0.5], [0, 2, 1])


def test_when_all_pass_with_nothing_to_draw_the_fewest_cards_win():
    game = vri(A, "3D 4D", "3S", rest=2).play("pass", "pass")
    assert not game["over"]
    assert (game.play("pass").payoffs, game["capped"]) == ([-0.5, 1, -0.5], False)


def test_a_play_breaks_a_row_of_passes():
    game = vri(A, "KH 3D", "3S", rest=2).play("pass", "play KH", "draw", "pass", "pass")
    assert (game["over"], game["passes"]) == (False, 2)


@pytest.mark.parametrize(("slip", "size"), [(0, 1), (1, 4)])
def test_a_missed_call_costs_three_cards(slip, size):
    assert vri("KH QH", A, slip=slip).play("play KH")["hand_sizes"][0] == size


def test_several_of_one_rank_at_once_and_the_last_sets_the_suit():
    game = vri("KH KS KD QH 8C", A, several_at_once=True).play("play KH")
    assert game.legal == {"play KS", "play KD", "pass"}
    assert (game.play("play KS", "pass")["suit"], game["turn"], game["turns"]) == ("spades", 1, 1)


def test_being_asked_for_more_tells_nothing():
    more, none = (vri(f"KH {card} QH", A, several_at_once=True).play("play KH") for card in ("KS", "QS"))
    assert (none.legal, more.view(1)) == ({"pass"}, none.view(1))


def test_going_out_with_several_needs_no_call_but_stopping_at_one_does():
    assert vri("KH KS", A, several_at_once=True, slip=1).play("play KH", "play KS").payoffs == [1, -1]
    assert vri("KH KS", A, several_at_once=True, slip=1).play("play KH", "pass")["hand_sizes"] == [4, 3]


@pytest.mark.parametrize("allowed", [True, False])
def test_eight_on_eight(allowed):
    assert vri(f"8S {A}", B, top="8H", eight_on_eight=allowed).legal == {"draw", *(eights("8S") if allowed else ())}


def test_several_eights_are_one_play():
    game = vri(f"8S 8D {A}", B, eight_on_eight=False, several_at_once=True).play("play 8S clubs")
    assert game.legal == {"pass", *eights("8D")}


@pytest.mark.parametrize("allowed", [True, False])
def test_finishing_on_an_eight(allowed):
    assert vri("8H", B, finish_on_eight=allowed).legal == {"draw", *(eights("8H") if allowed else ())}


@pytest.mark.parametrize(("on", "size"), [(False, 3), (True, 5)])
def test_a_two_makes_the_next_draw_two_and_then_play(on, size):
    game = vri(f"2H {A}", B, "3S", twos_draw_two=on).play("play 2H")
    assert (game["hand_sizes"], game["turn"], game["draws"]) == ([3, size, 1], 1, 0)


def test_several_twos_add_up_and_a_last_one_is_still_drawn():
    game = vri("2H 2S", B, twos_draw_two=True, several_at_once=True).play("play 2H", "play 2S")
    assert (game["hand_sizes"], game.payoffs) == ([0, 7], [1, -1])


def test_playing_on_skips_those_who_are_out_and_places_them_in_order():
    game = vri("KH", "QH JH 3S", "10H 9H", play_on=True).play("play KH", "play QH", "play 10H")
    assert (game["over"], game["turn"], game["gone_out"]) == (False, 1, [1, 0, 0])
    assert (game.play("play JH", "play 9H")["places"], game.payoffs) == ([0, 2, 1], [1, -0.5, -0.5])


def test_a_match_scores_the_others_cards_and_the_named_suit_stays_behind():
    game = vri("8H", "8S KS AS", "10C 7D JD", target=100).play("play 8H clubs")
    plain = vri("KH", "8S KS AS", "10C 7D JD", target=100).play("play KH")
    assert (game["scores"], game["deals"], game["dealer"], game["turn"]) == ([88, 0, 0], 1, 0, 1)
    assert game["suit"][0].upper() == game["top"][-1]
    assert game.view(1) == plain.view(1)


def test_a_match_ends_at_the_target():
    assert vri("KH", "8S", target=50).play("play KH").payoffs == [1, -1]


def test_at_the_turn_cap_the_fewest_cards_win():
    game = vri(f"KH {A}", "3S", max_turns=1).play("play KH")
    assert (game.payoffs, game.env.truncations["player_0"]) == ([-1, 1], True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"suit": "clubs"}, "'suit' must be 'hearts'"),
        ({"phase": "more"}, "needs the house rule"),
        ({"hand_sizes": [1, 0, 3]}, "play cannot go on"),
        ({"hand_sizes": [1, 0, 3], "rules": {"play_on": True}}, "'gone_out' must number"),
    ],
)
def test_impossible_views_are_refused(change, message):
    view = {"game": "vri-atter", "players": 3, "seat": 0, "hand": ["KH"], "hand_sizes": [1, 2, 3], "top": "5H"}
    with pytest.raises(kortspill.KortspillError, match=message):
        kortspill.encode({**view, "suit": "hearts", **change})


def test_events_of_an_eight_and_a_call():
    game = vri("8D 2C", B).play("play 8D spades")
    assert game.seen(1) == ["play seat=0 count=1 cards=8D suit=spades", "call seat=0 words=Ett kort igjen"]
    assert game.told(0) == ["You play 8D and name spades.", 'You call "Ett kort igjen".']
    assert vri("KH 2C", B, slip=1).play("play KH").seen(1)[1:] == ["draw seat=0 count=3 cause=missed-call"]


def test_events_of_draws():
    game = vri(A, B, stock="9S", max_draws=1).play("draw", "pass")
    assert game.seen(0) == ["draw seat=0 count=1 cause=choice cards=9S", "pass seat=0"]
    game = vri(f"2H 2S {A}", B, twos_draw_two=True, several_at_once=True).play("play 2H", "play 2S", "pass")
    assert game.seen(0)[2:] == ["end-turn seat=0", "draw seat=1 count=4 cause=draw-two"]


def test_events_at_the_end_of_a_deal():
    assert vri("KH", B, target=500).play("play KH").seen(1)[1:5] == [
        "go-out seat=0",
        "score seat=0 count=13",
        "new-deal seat=0",
        "shuffle count=52",
    ]
    assert vri(A, B, rest=1).play("pass", "pass").seen(0) == ["pass seat=0", "pass seat=1", "blocked", "game-over"]


@pytest.mark.parametrize(
    ("rules", "rewards"),
    [({}, [1, -0.5, -0.5]), ({"target": 500}, [1.2, -0.6, -0.6]), ({"eliminate_at": 200}, [1.2, -1.8, 0.6])],
)
def test_training_is_rewarded_by_the_win_or_in_a_match_by_the_points_of_the_deal(rules, rewards):
    game = vri("KH", "8S", "QD", **rules).play("play KH")
    assert game.s.training_rewards[:3].tolist() == pytest.approx(rewards)
