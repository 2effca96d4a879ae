"""Idioten's jokers, second pack, stacking, following and limit on taking, and the derived fields of its views."""

import pytest

import kortspill
from kortspill.envs.engine.variant import Variant
from tests.envs.games.test_idioten import POWERS, SECOND, B, C, idioten, opened, plays
from tests.support.scripted import Script, cards_that_can_turn_up


def test_it_is_also_called_vandtia():
    assert Variant.of("vändtia").game.name == Variant.of("Vandtia").game.name == "idioten"


@pytest.mark.parametrize(
    ("seat", "legal"),
    [
        ("KC 4C 5C", {"play K"}),
        ("3C 4C 5C", {"take", "chance"}),
    ],
)
def test_without_take_when_able_only_who_cannot_play_takes_or_chances(seat, legal):
    assert idioten(seat, B, pile="9H", stock="AS", take_when_able=False).legal == legal


@pytest.mark.parametrize(("seat", "move"), [("// 3C", "blind"), ("/ 3C", "take"), ("AC", "play A")])
def test_without_take_when_able_the_last_cards_must_be_tried(seat, move):
    assert idioten(seat, B, pile="9H", take_when_able=False, no_finish=["A"]).legal == {move}


def test_a_seat_remembers_the_piles_that_it_picked_up_by_choice():
    def taken(seat, move, stock="4H"):
        game = idioten(seat, B, pile="9H", stock=stock).play(move)
        return game.view(0)["chosen_takes"], game.view(1)["chosen_takes"]

    assert taken("KC 4C 5C", "take") == taken("KC 4C 5C", "chance") == (1, 0)
    assert taken("3C 4C 5C", "take") == taken("KC 4C 5C", "chance", "AH") == (0, 0)


def following(stock, seat="8C KC AC", **options):
    return idioten(seat, B, C, stock=stock, play_drawn=True, **options).play("play 8")


def test_a_drawn_card_of_the_rank_may_follow_and_so_may_the_next():
    game = following("8D 8H 5H 6H")
    assert (game["phase"], game["drawn"], game.legal) == ("follow", ["8D"], {"play 8", "pass"})
    assert game.view(1)["drawn"] == []
    assert game.play("play 8", "play 8").legal == {"pass"}
    assert (game.play("pass")["turn"], game["turns"], game["matching"], game["phase"]) == (1, 1, 2, "play")
    assert game.seen(1)[2] == "play seat=0 count=1 cause=just-drawn cards=8D"
    assert "Bot 0 plays 8D, just drawn." in game.told(1)


def test_the_others_cannot_tell_whether_the_drawn_card_could_follow():
    one, other = following("8D 5H"), following("5H 8D")
    assert one.view(1) == other.view(1)
    assert one.play("pass").seen(1) == other.play("pass").seen(1)


def test_a_card_that_was_held_back_cannot_follow():
    def held_back(stock):
        game = idioten("8C 8D AC", B, stock=stock, play_drawn=True)
        return game.play("play 8")

    assert held_back("5H").legal == {"pass"}
    game = held_back("8H")
    assert (game.legal, game.play("play 8")["top"]) == ({"play 8", "pass"}, "8H")


def test_following_can_burn_the_pile_and_a_skip_acts_once():
    game = following("8D 5H 6H", pile="8H 8S").play("play 8")
    assert (game["pile"], game["turn"], game["phase"]) == ([], 0, "play")
    assert following("8D 5H 6H", powers=POWERS).play("play 8", "pass")["turn"] == 2


def test_nobody_is_asked_to_follow_without_a_draw():
    assert following("8D", "8C 9C KC AC")["turn"] == following("")["turn"] == 1


def test_a_redeal_gives_the_mover_any_drawn_card():
    view = following("8D 5H").view(1)
    assert cards_that_can_turn_up(view, seat=0) >= {"8D", "5H"}


KINGS = "5C 5D 5H KC KD 3C 9C 4C AC"


def test_equal_ranks_share_a_place_and_the_hand_is_refilled():
    game = opened(KINGS, SECOND.replace("AC", "7C"), stock="9H KH 7D", stack_face_up=True).play(
        "face-up K", "face-up K"
    )
    assert game.hand(0) == {"3C", "9C", "4C", "AC", "9H"}
    assert [(event["kind"], event["cause"]) for event in game.events(1)[-2:]] == [
        ("face-up", "stack"),
        ("draw", "refill"),
    ]
    assert game.play("face-up A", "face-up 9").legal == {"face-up 9", "pass"}
    assert game.play("face-up 9").legal == {"face-up K", "pass"}
    game.play("face-up K", "pass")
    assert (len(game["face_up"][0]), game.hand(0), game["turn"], game["stock_size"]) == (6, {"3C", "4C", "7D"}, 1, 31)


def test_nothing_is_stacked_once_the_stock_is_empty():
    game = opened(KINGS, SECOND.replace("AC", "7C"), stack_face_up=True)
    game.s.stock_size = 0
    game.sync().play("face-up K", "face-up K", "face-up A")
    assert (game["face_up"][0], game["hand_sizes"][0], game["turn"]) == (["KC", "AC", "KD"], 3, 1)


def test_stacked_cards_are_played_together_or_apart():
    game = idioten("/ KC KD KH 9C 4C / 5C", B, pile="QH", stack_face_up=True)
    assert plays(game) == {"play K", "play K x2", "play K x3"}


def test_a_joker_is_transparent_unless_it_has_a_power():
    def after(**powers):
        game = idioten("joker 5C", "4D KD", "4S KS", pile="QH", jokers=1, powers=powers).play("play joker")
        return game["turn"], game["to_beat"], plays(game)

    assert after() == (1, "Q", {"play K"})
    assert after(joker="reset") == (1, "joker", {"play 4", "play K"})
    assert after(Joker="burn") == (0, None, {"play 5"})
    assert after(joker="skip") == after(joker="reverse") == (2, "Q", {"play K"})


def test_jokers_are_a_rank_that_burns_by_four_and_may_be_barred_from_finishing():
    assert idioten("joker joker 5C", B, pile="joker joker", jokers=4).play("play joker x2")["pile"] == []
    game = idioten("/ joker", B, pile="9H", jokers=1, no_finish=["joker"]).play("play joker")
    assert game.hand(0) == {"9H", "joker"}


def test_a_joker_cannot_be_lower():
    with pytest.raises(kortspill.KortspillError, match="no rank is lower than a joker"):
        kortspill.env("idioten", rules={"jokers": 2, "powers": {"joker": "lower"}})


@pytest.mark.parametrize(
    ("players", "rules", "stock"),
    [(5, {}, 7), (5, {"packs": 2}, 59), (6, {}, 50), (8, {"jokers": 3}, 35), (2, {"jokers": 2}, 36)],
)
def test_six_players_or_more_get_two_packs(players, rules, stock):
    assert Script("idioten", players, rules)["stock_size"] == stock


def test_with_two_packs_four_or_more_in_a_row_burn():
    game = idioten("7C 7C 7D 7D 7H 5C", B, packs=2)
    assert plays(game) == {"play 5", "play 7", *(f"play 7 x{count}" for count in range(2, 6))}
    assert (game.play("play 7 x5")["pile"], game["turn"]) == ([], 0)
    assert idioten("7C 7C 5C", B, pile="7D 7D 7H", packs=2).play("play 7 x2")["pile"] == []


def test_with_two_packs_both_copies_of_a_card_are_remembered():
    game = idioten("AC", B, pile="9H 9H", packs=2).play("take")
    assert game["known_cards"][0] == ["9H", "9H"]
    assert game.play("play 3", "play 9")["known_cards"][0] == ["9H"]


@pytest.mark.parametrize(
    ("players", "rules", "moves"),
    [
        (5, {"take_when_able": False}, 68),
        (6, {}, 126),
        *((3, {name: value}, 126) for name, value in {"jokers": 1, "packs": 2, "play_drawn": True}.items()),
        (3, {"stack_face_up": True}, 126),
    ],
)
def test_a_table_gets_the_oldest_spaces_that_hold_it(players, rules, moves):
    assert len(kortspill.env("idioten", players, rules).action_names) == moves


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"drawn": []}, "'drawn' must have cards"),
        ({"phase": "play"}, "'drawn' must have cards"),
        ({"drawn": ["5H"]}, "'drawn' must be in its 'hand'"),
        ({"rules": {}}, "needs the house rule 'play_drawn'"),
        ({"pile": ["8C", "joker"]}, "1 of 'joker', but the pack has 0"),
    ],
)
def test_impossible_views_of_a_follow_are_refused(change, message):
    with pytest.raises(kortspill.KortspillError, match=message):
        kortspill.encode(following("8D 5H").view() | change, 1)


@pytest.mark.parametrize(
    ("rules", "remark"),
    [({"no_finish": ["joker"]}, "there is none in play"), ({"stack_face_up": True, "swap": False}, "without 'swap'")],
)
def test_a_rule_that_has_no_effect_is_remarked_on(rules, remark):
    (made,) = Variant.of("idioten", rules=rules, quiet=True).options.remarks()
    assert remark in made


def test_a_view_tells_what_each_rank_at_hand_would_do():
    game = idioten("7C 8C 9C 10C KC", "/ 9D 4D", "QS 5S", pile="7D 7H 7S", powers=POWERS)
    assert (game["at_hand"], game["unseen"], game["fit_chance"]) == (["7", "8", "9", "10", "K"], ["5", "Q"], 50)
    assert (game["cards_left"], game["next_face_up"], game["next_hand_size"]) == ([5, 2, 2], ["4", "9"], 0)
    assert game["effects"] == {"7": "burns", "10": "burns"}
    assert game["own_answers"] == {"7": 1, "8": 3, "9": 2, "10": 4, "K": 1}
    # The 8 skips to the seat that holds the queen.
    assert game["stuck_chances"] == {"7": 0, "8": 0, "9": 0, "K": 100}


@pytest.mark.parametrize(
    ("seat", "effects"), [("KC KD", {"K": "goes-out"}), ("AC", {"A": "taken-back"}), ("8C KC", {"8": "plays-again"})]
)
def test_the_effects_of_the_last_cards(seat, effects):
    assert idioten(seat, B, powers=POWERS, no_finish=["A"])["effects"] == effects


def test_the_chance_that_an_unseen_hand_cannot_answer():
    # One of the four unseen cards goes on a king, and the next seat holds two of them.
    assert idioten("KC 4C", "3D 4D", "5S AS")["stuck_chances"] == {"4": 0, "K": 50}
