"""Each rule of Krig, from stacked piles, and its outside figures."""

import numpy as np
import pytest

import kortspill
from kortspill.envs.engine.variant import Variant
from kortspill.envs.rulekit.rng import seed_rng
from tests.support.playing import dealt
from tests.support.scripted import Script


def krig(*piles, **options):
    """Each pile from its top. The other cards are out of the game."""
    game = Script("krig", len(piles), {"pickup": "winner-first", **options})
    s = game.s
    for seat, cards in enumerate(map(game.numbers, piles)):
        s.piles[seat, : len(cards)], s.hand_sizes[seat] = cards, len(cards)
    s.turn = s.actor = s.aside_size = 0
    return game.sync()


def battle(game):
    turns = game["turns"]
    while game["turns"] == turns:
        game.play("flip")
    return game


def pile(game, seat):
    cards = np.roll(game.s.piles[seat], -game.s.tops[seat])[: game.s.hand_sizes[seat]]
    return " ".join(game.cards.names[card] for card in cards)


@pytest.mark.parametrize(("players", "size"), [(2, 26), (3, 17), (4, 13)])
def test_the_cards_are_dealt_evenly_and_face_down(players, size):
    game = Script("krig", players, {})
    assert (game["hand_sizes"], game["hand"], game.legal) == ([size] * players, [], {"flip"})


def test_the_highest_takes_all_to_the_bottom_its_own_first_and_then_clockwise():
    game = battle(krig("KC 2C", "AD 3D", "4H 5H"))
    assert (pile(game, 1), game["turned"], game["hand_sizes"]) == ("3D AD 4H KC", ["KC", "AD", "4H"], [1, 4, 1])


def test_a_shuffled_pot_goes_under_in_any_order():
    def won(seed):
        game = krig("KC 2C", "AD 3D", "4H 5H", pickup="shuffled")
        seed_rng(game.s.rng, game.s.origin, seed)
        return pile(battle(game), 1)

    orders = {won(seed) for seed in range(60)}
    assert (len(orders), {order[:2] for order in orders}) == (6, {"3D"})


def test_who_has_no_cards_is_out_and_the_last_one_left_wins():
    game = battle(krig("2C", "AD KD", "4H 5H"))
    assert (game["out_in"], game["over"], game["turn"]) == ([1, 0, 0], False, 1)
    assert (battle(game).payoffs, game["places"]) == ([-0.5, 1, -0.5], [2, 0, 1])


def test_a_tie_of_lower_cards_does_nothing():
    assert battle(krig("4C 2C", "AD 3D", "4H 5H"))["wars"] == 0


def test_all_join_a_war_with_three_down_and_one_up():
    game = battle(krig("9C 2C 3C 4C 5C KC", "9D 2D 3D 4D 6D KD", "2H 3H 4H 5H 7H KH"))
    assert (game["hand_sizes"], game["wars"], game["turns"]) == ([1, 1, 16], 1, 1)


def test_a_new_tie_is_a_new_war():
    game = battle(krig("9C 2C 5C 3C AC KC", "9D 2D 5D 3D 6D KD", face_down=1))
    assert (pile(game, 0), game["wars"]) == ("KC 9C 2C 5C 3C AC 9D 2D 5D 3D 6D", 2)


@pytest.mark.parametrize(("short", "sizes"), [("loses", [0, 9]), ("last-card", [8, 1])])
def test_too_few_cards_for_a_war(short, sizes):
    assert battle(krig("9C 2C AC", "9D 2D 3D 4D 5D 6D", short=short))["hand_sizes"] == sizes


def test_with_no_last_card_to_turn_one_is_out():
    assert battle(krig("9C", "9D 2D", short="last-card")).payoffs == [-1, 1]


@pytest.mark.parametrize(("third", "payoffs"), [("2H 3H", [-0.5, 1, -0.5]), ("2H 3H 4H", [-1, 0.5, 0.5])])
def test_if_all_are_short_the_most_cards_win(third, payoffs):
    game = battle(krig("9C AC", "9D 2D 3D", third))
    assert (game.payoffs, game["capped"]) == (payoffs, False)


def test_only_those_who_tied_fight_and_they_win_the_others_cards_too():
    game = battle(krig("9C 2C 5C KC", "9D 2D 6D KD", "2H 3H AH", face_down=1, war="tied"))
    assert (pile(game, 1), pile(game, 2), game["turned"]) == ("KD 9D 2D 6D 2H 9C 2C 5C", "3H AH", ["5C", "6D", None])


def test_a_new_tie_is_fought_by_those_who_tied_again():
    piles = "9C 2C 7C 3C 4C", "9D 2D 7D 3D 5D", "9H 2H 6H 3H AH", "2S 3S AS"
    game = battle(krig(*piles, face_down=1, war="tied"))
    assert (game["hand_sizes"], game["wars"]) == ([0, 14, 2, 2], 2)


def test_who_stays_out_of_a_war_is_not_short():
    assert battle(krig("KC 2C AC", "KD 3D", "5H 6H", face_down=1, war="tied")).seen(0)[3:] == [
        "war count=2 cards=KC,KD",
        "stake seat=0 count=1",
        "flip seat=0 count=1 cards=AC",
        "short seat=1",
        "stake seat=1 count=1",
        "win seat=0 count=6",
        "knocked-out seat=1",
    ]


def test_the_others_join_a_war_that_none_of_the_tied_can_finish():
    piles = "9C AC", "9D", "2H 3H 4H 5H", "2S 3S 6S"
    game = battle(krig(*piles, face_down=1, war="tied"))
    assert (game["hand_sizes"], game["out_in"], game["over"]) == ([0, 0, 1, 9], [1, 1, 0, 0], False)
    assert battle(krig(*piles, war="tied")).payoffs == pytest.approx([-1 / 3, -1 / 3, 1, -1 / 3])


def test_partners_sit_opposite_count_their_cards_together_and_win_together():
    assert battle(krig("AC", "2D", "3H", "4S", teams=True)).payoffs == [0.5, -0.5, 0.5, -0.5]
    stopped = battle(krig("AC 2C", "2D 3D 4D 5D", "3H", "4S 5S 6S 7S", teams=True, max_turns=1))
    assert (stopped["hand_sizes"], stopped.payoffs) == ([5, 3, 0, 3], [-0.5, 0.5, -0.5, 0.5])


def test_teams_need_four_players():
    with pytest.raises(kortspill.KortspillError, match="needs 4 players, not 3"):
        kortspill.env("krig", 3, {"teams": True})


def test_a_deal_that_cycles_ends_at_the_cap_and_the_most_cards_win():
    game = krig("AC 2C 4C", "3D KD")
    seen = [(pile(game, 0), pile(battle(game), 1)) for _ in range(60)]
    assert seen[-1] in seen[:-1]
    while not game.s.over:
        game.tables.step(game.tables.rows, np.zeros(1, np.int64), skip_forced=True)
    assert (game.sync()["turns"], game.env.truncations["player_0"], game["hand_sizes"], game.payoffs) == (
        10_000,
        True,
        [3, 2],
        [1, -1],
    )


def test_the_length_of_a_game_is_that_of_an_independent_simulator():
    """github.com/tgvoskuilen/War-Simulator gives a mean of 440-445 and a median of 330-335."""
    result = kortspill.simulate("krig", "random", rules={"face_down": 1}, games=20_000)
    assert 440 - 6 <= result.mean_turns <= 445 + 6
    assert 330 - 6 <= result.median_turns <= 335 + 6


def test_one_first_battle_in_seventeen_is_a_tie():
    tables = dealt(Variant.of("krig"), 0, 50_000)
    for _ in range(2):
        tables.step(tables.rows, np.zeros(len(tables), np.int64))
    assert (tables.states["wars"] > 0).mean() == pytest.approx(1 / 17, abs=0.003)


def test_there_is_nothing_to_train(tmp_path):
    with pytest.raises(kortspill.KortspillError, match="Krig has no choices"):
        kortspill.train("war", tmp_path)


def test_events_of_a_war_come_with_the_last_flip():
    game = krig("KC 2C AC", "KD 3D 4D 5D", "5H 6H", face_down=1)
    assert game.play("flip", "flip").events(0) == []
    assert game.play("flip").seen(0) == [
        "flip seat=0 count=1 cards=KC",
        "flip seat=1 count=1 cards=KD",
        "flip seat=2 count=1 cards=5H",
        "war count=2 cards=KC,KD",
        "stake seat=0 count=1",
        "flip seat=0 count=1 cards=AC",
        "stake seat=1 count=1",
        "flip seat=1 count=1 cards=4D",
        "short seat=2",
        "stake seat=2 count=1",
        "win seat=0 count=8",
        "knocked-out seat=2",
    ]


def test_events_of_a_last_card_in_a_war():
    assert battle(krig("KC AC", "KD 3D 4D 5D", short="last-card")).seen(1)[3:] == [
        "flip seat=0 count=1 cards=AC",
        "stake seat=1 count=2",
        "flip seat=1 count=1 cards=5D",
        "win seat=0 count=6",
        "knocked-out seat=1",
        "game-over",
    ]


def test_events_of_a_game_that_nobody_can_finish():
    assert battle(krig("KC 2C", "KD 3D 4D")).seen(0)[2:] == ["war count=2 cards=KC,KD", "all-short", "game-over"]
    assert battle(krig("AC 2C", "KD 3D", max_turns=1)).seen(0)[3:] == ["capped cause=max-turns", "game-over"]
