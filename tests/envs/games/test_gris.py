"""Each rule of Gris, from stacked cards."""

import pytest

import kortspill
from kortspill.envs.games.gris import rules
from tests.support.scripted import Script, cards_that_can_turn_up

CLUBS, DIAMONDS, HEARTS = "2C 3C 4C 5C 2S 3S", "2D 3D 4D 5D 4S 5S", "2H 3H 4H 5H 6S 7S"
NEARLY, COMPLETE = "2C 3C 4C 5C 6C 2S", "2C 3C 4C 5C 6C 7C"
LAST_IS_SLOW = [0.1, 0.1, 9]
FOURS = {"goal": "four-of-a-kind", "hand_size": 4}
SMALL_PACK = "AC AD AH KC", "KD KH QC QD", "QH QS KS AS"


def gris(*hands, stock="", **options):
    """A deal from a stacked deck."""
    game = Script("gris", len(hands), options)
    held, top = [game.numbers(hand) for hand in hands], game.numbers(stock)
    dealt = [card for one_each in zip(*held, strict=True) for card in one_each]
    game.s.stock[:] = [*top, *sorted(set(range(52)) - {*dealt, *top}), *dealt[::-1]]
    return game.deal(rules.deal_from_stock)


def passes(game, *turns):
    return game.play(*(move if move == "sign" else f"pass {move}" for turn in turns for move in turn.split()))


@pytest.mark.parametrize(
    ("players", "options", "sizes"),
    [(8, {}, [6] * 8), (3, {"hand_size": 5}, [5] * 3), (5, {"goal": "four-of-a-kind"}, [10, 10, 10, 11, 11])],
)
def test_the_deal(players, options, sizes):
    assert sorted(Script("gris", players, options)["hand_sizes"]) == sizes


def test_all_pass_left_at_once_and_remember_it():
    game = passes(gris(CLUBS, DIAMONDS, HEARTS), "2S 4S 6S")
    assert [game.hand(seat) - set(hand.split()) for seat, hand in enumerate((CLUBS, DIAMONDS, HEARTS))] == [
        {"6S"},
        {"2S"},
        {"4S"},
    ]
    assert (game["turns"], game["passed"], game["last_card"], game["received"]["spades"]) == (1, {"2S": 0}, "6S", 1)
    assert (game["from_right"], passes(game, "6S 5S 7S")["from_right"]) == (["6S"], ["7S"])


def test_a_later_seat_learns_nothing_of_an_earlier_choice():
    one, other = (passes(gris(CLUBS, DIAMONDS, HEARTS), card) for card in ("2S", "2C"))
    assert (one.view(0)["chosen"], one.view(1), one.view(2)) == ("2S", other.view(1), other.view(2))
    assert (one.env.observe("player_1")["observation"] == other.env.observe("player_1")["observation"]).all()
    assert passes(gris(COMPLETE, DIAMONDS, HEARTS), "sign").view(1) == one.view(1)


ROUND_THE_TABLE = ("2S 4S 6S", "6S 2S 4S", "4S 6S 2S")


def test_cards_that_come_back_are_shown_and_replaced_in_seat_order():
    game = passes(gris(CLUBS, DIAMONDS, HEARTS, stock="KC KD QS"), *ROUND_THE_TABLE)
    assert [game.hand(seat) & {"KC", "KD", "QS", "2S", "4S", "6S"} for seat in range(3)] == [{"KC"}, {"KD"}, {"QS"}]
    assert (game["shown"], game["passed"]) == ({"2S": 31, "4S": 32, "6S": 33}, {})


def test_a_card_that_has_been_in_the_stock_no_longer_counts_as_passed():
    game = gris(CLUBS, DIAMONDS, HEARTS, stock="KS QS JS")
    game.s.stock_size = 1
    passes(game, *ROUND_THE_TABLE)
    # With a stock of one, seat 1 drew the 2S that seat 0 had just shown. It comes to seat 0 as a new card.
    assert "2S" in passes(game, "3S 2S 7S", "KS 5S 2S").hand(0)


def test_a_card_that_comes_back_is_kept_if_it_completes_the_suit():
    game = gris(COMPLETE.replace("7C", "2S"), DIAMONDS, HEARTS.replace("6S", "7C"), reaction=LAST_IS_SLOW)
    passes(game, "6C 4S 7C", "2S 6C 4S")
    assert game["letters"] == [0, 0, 0]
    assert passes(game, "4S 2S 6C")["letters"] == [0, 0, 1]


def finished(**options):
    return passes(gris(NEARLY, DIAMONDS, HEARTS.replace("6S", "7C"), **options), "2S 4S 7C")


def test_who_completes_a_suit_is_safe_the_slowest_other_gets_a_letter_and_the_deal_moves():
    game = finished(reaction=[50, 9, 0.1])
    assert (game["letters"], game["deals"], game["dealer"], game["turn"], game["turns"]) == ([0, 1, 0], 1, 0, 1, 0)
    assert (game.env.infos["player_0"], game["passed"], game["last_card"]) == ({"letters": [0, 1, 0]}, {}, None)


def test_the_first_with_all_the_letters_is_the_only_loser():
    game = finished(reaction=LAST_IS_SLOW, letters=1)
    assert (game.payoffs, game["capped"]) == ([0.5, 0.5, -1], False)


def test_the_cap_on_deals():
    game = finished(reaction=LAST_IS_SLOW, max_deals=1)
    assert (game.payoffs, game["capped"]) == ([0.5, 0.5, -1], True)


def test_a_hand_that_is_dealt_complete_signs_at_the_first_step():
    game = gris(COMPLETE, DIAMONDS, HEARTS, reaction=LAST_IS_SLOW)
    assert (game.legal, game["over"]) == ({"sign"}, False)
    assert passes(game, "sign 4S 6S")["letters"] == [0, 0, 1]


def test_if_all_complete_together_there_is_no_letter():
    game = passes(gris(*(COMPLETE.replace("C", suit) for suit in "CDH")), "sign sign sign")
    assert (game["letters"], game["deals"]) == ([0, 0, 0], 1)


def test_a_false_sign_gets_the_letter_unless_there_is_a_true_one():
    assert passes(gris(CLUBS, DIAMONDS, HEARTS, slip=[0, 1, 0]), "2S 4S 6S")["letters"] == [0, 1, 0]
    true_too = gris(COMPLETE, DIAMONDS, HEARTS, slip=[0, 1, 0], reaction=LAST_IS_SLOW)
    assert passes(true_too, "sign 4S 6S")["letters"] == [0, 0, 1]
    person = gris(CLUBS, DIAMONDS, HEARTS)
    person.env.report("player_0", slips="sign")
    assert passes(person, "2S 4S 6S")["letters"] == [1, 0, 0]


def test_at_the_turn_cap_whoever_is_furthest_gets_the_letter():
    game = passes(gris(CLUBS, DIAMONDS, HEARTS, max_turns=1), "2S 2D 6S")
    assert (game["letters"], game["capped"], game["over"]) == ([0, 1, 0], True, False)


def test_four_of_a_kind_needs_no_suit_and_replaces_nothing():
    ranks = [*map(str, range(2, 11)), *"JQKA"]
    hands = [" ".join(rank + suit for rank in ranks) for suit in "CDHS"]
    circling = passes(gris(*hands, goal="four-of-a-kind"), "2C 3D 4H 5S", "5S 2C 3D 4H", "4H 5S 2C 3D", "3D 4H 5S 2C")
    assert (circling.hand(0), circling["shown"], circling["deals"]) == (set(hands[0].split()), {}, 0)
    game = gris(*hands, goal="four-of-a-kind", reaction=[50, 0.1, 0.1, 9])
    assert passes(game, "2C AD AH AS", "3C 4D AD AH", "5C 6D 7H AD")["letters"] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"goal": "four-of-a-kind", "hand_size": 5}, "deals all the cards"), ({"hand_size": 4}, "Set 'goal' to")],
)
def test_a_hand_size_must_suit_the_goal(options, reason):
    with pytest.raises(kortspill.KortspillError, match=reason):
        kortspill.env("gris", rules=options)


@pytest.mark.parametrize(("players", "ranks"), [(3, "Q K A"), (8, "7 8 9 10 J Q K A")])
def test_hands_of_four_come_from_one_rank_for_each_player(players, ranks):
    game = Script("gris", players, FOURS)
    held = set().union(*map(game.hand, range(players)))
    assert (game["hand_sizes"], held) == ([4] * players, {rank + suit for rank in ranks.split() for suit in "CDHS"})


def test_with_hands_of_four_a_card_that_comes_back_stays_and_four_of_a_kind_signs():
    game = passes(gris(*SMALL_PACK, **FOURS, reaction=LAST_IS_SLOW), "KC QC QH", "QH KC QC", "QC QH KC")
    assert (game.seen(0)[0], game.hand(0), game["shown"]) == ("shuffle count=12", set(SMALL_PACK[0].split()), {})
    assert passes(game, "KC QC AS")["letters"] == [0, 0, 1]


def test_a_view_counts_ranks_only_for_four_of_a_kind():
    fields = "ranks_held", "ranks_passed", "ranks_received", "cards_short"
    game = passes(gris(*SMALL_PACK, **FOURS), "KC QC QH", "AC QD QS")
    assert [game[name] for name in fields] == [{"Q": 2, "A": 2}, {"K": 1, "A": 1}, {"Q": 2}, 2]
    game = passes(gris(CLUBS, DIAMONDS, HEARTS), "2S 4S 6S")
    assert [game[name] for name in fields] == [{}, {}, {}, 2]


def test_views_and_redeals_keep_to_the_small_pack():
    view = gris(*SMALL_PACK, **FOURS).view()
    assert cards_that_can_turn_up(view, 1) == set(" ".join(SMALL_PACK[1:]).split())
    with pytest.raises(kortspill.KortspillError, match="1 of '2C', but the pack has 0"):
        kortspill.encode({**view, "hand": ["AC", "AD", "AH", "2C"]})


def test_a_redeal_keeps_passed_cards_within_their_reach():
    env = kortspill.batch_env("gris", 100, 3)
    env.set_state(passes(gris(CLUBS, DIAMONDS, HEARTS), "2S 4S 6S", "3S 5S 7S").tables.states)
    env.redeal(0, seed=0)
    assert all("3S" in env.view(row, 1)["hand"] for row in range(100))
    assert {seat for row in range(100) for seat in (1, 2) if "2S" in env.view(row, seat)["hand"]} == {1, 2}


def test_a_pass_is_no_event_until_the_cards_move():
    game = gris(CLUBS, DIAMONDS, HEARTS)
    deal = ["shuffle count=52", "deal seat=0 count=6 cards=2C,3C,4C,5C,2S,3S", "deal seat=1 count=6"]
    assert passes(game, "2S 4S").seen(0) == [*deal, "deal seat=2 count=6"]
    assert passes(game, "6S").seen(0)[4:] == [
        "pass seat=0 other=1 count=1 cards=2S",
        "pass seat=1 other=2 count=1",
        "pass seat=2 other=0 count=1 cards=6S",
    ]


def test_events_of_a_card_that_comes_round_and_of_a_sign_on_the_card_that_replaces_it():
    game = gris(NEARLY, DIAMONDS, HEARTS, stock="7C", reaction=LAST_IS_SLOW, letters=1)
    passes(game, "2S 4S 6S", "6S 2S 7S", "7S 5S 2S")
    assert game.seen(1)[13:] == [
        "come-back seat=0 count=1 cards=2S",
        "draw seat=0 count=1 cause=come-back",
        "sign seat=0 count=1 cards=7C",
        "slowest seat=2",
        "letter seat=2 count=1 cause=slowest",
        "game-over",
    ]


def test_events_of_a_sign_on_a_passed_card_or_a_dealt_hand():
    game = passes(gris(NEARLY, DIAMONDS, "7C 3H 4H 5H 6S 7S"), "2S 4S 7C")
    assert game.told(1)[6] == "Bot 0 completes a hand with 7C and makes the sign."
    game = passes(gris(COMPLETE, DIAMONDS, HEARTS, reaction=LAST_IS_SLOW), "sign 4S 6S")
    assert game.seen(1)[4:8] == [
        "sign seat=0",
        "slowest seat=2",
        "letter seat=2 count=1 cause=slowest",
        "new-deal seat=0",
    ]


def test_events_of_a_false_sign_and_of_the_caps():
    game = gris(CLUBS, DIAMONDS, HEARTS, slip=[1, 0, 0], max_deals=1)
    assert passes(game, "2S 4S").seen(1)[4:] == []
    assert passes(game, "6S").seen(1)[4:] == [
        "false-sign seat=0",
        "letter seat=0 count=1 cause=false-sign",
        "capped cause=max-deals",
        "game-over",
    ]
    game = passes(gris(CLUBS, DIAMONDS, HEARTS, max_turns=1), "2S 4S 2H")
    assert game.seen(1)[7:9] == ["capped cause=max-turns", "letter seat=2 count=1 cause=furthest"]
