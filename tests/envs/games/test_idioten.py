"""Each rule of Idioten, from stacked cards."""

import pickle

import numpy as np
import pytest

import kortspill
from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.idioten import opening, rules
from kortspill.envs.games.idioten.state import Phase
from tests.support.scripted import Script, cards_that_can_turn_up

B, C = "3D 4D 6D", "3S 4S 6S"
POWERS = {"2": "reset", "3": "transparent", "7": "lower", "8": "skip", "10": "burn", "J": "reverse"}


def cleared(players, options):
    """The game with no cards at the seats, and its pack."""
    game = Script("idioten", players, options)
    pack = game.tables.game.count_cards(game.s)
    for field in ("hands", "hand_sizes", "face_up", "face_down", "known_cards"):
        game.s[field] = 0
    return game, pack


def idioten(*seats, pile="", stock="", **options):
    """A seat is "hand / face up / face down". The pile's last card is its top, and all other cards are burnt."""
    game, pack = cleared(len(seats), options)
    s = game.s
    for seat, text in enumerate(seats):
        hand, face_up, face_down = map(game.numbers, f"{text}//".split("/")[:3])
        np.add.at(s.hands[seat], hand, 1)
        np.add.at(s.face_up[seat], face_up, 1)
        s.hand_sizes[seat], s.face_down[seat] = len(hand), len(face_down)
        s.blind_cards[seat, : len(face_down)] = face_down[::-1]
    for card in game.numbers(pile):
        rules.put_on_pile(s, card)
    s.stock_size = len(stock.split())
    s.stock[: s.stock_size] = game.numbers(stock)[::-1]
    s.burnt[:] = pack - game.tables.game.count_cards(s)
    s.phase, s.turn, s.actor = Phase.PLAY, 0, 0
    return game.sync()


def opened(*seats, stock="", **options):
    """A deal from a stacked deck, with each seat's cards as "face down, face up, hand"."""
    game, pack = cleared(len(seats), options)
    cards = game.numbers(" ".join([*seats, stock]))
    rest = np.repeat(np.arange(len(pack)), pack - np.bincount(cards, minlength=len(pack)))
    game.s.stock[: pack.sum()], game.s.stock_size = [*rest, *cards[::-1]], pack.sum()
    return game.deal(opening.deal_from_stock)


def plays(game):
    return {move for move in game.legal if move.startswith("play")}


FIRST, SECOND = "5C 5D 5H 3C 4C KC 2C 10C 9C", "6C 6D 6H QC QD QH 9D AC AD"


def test_the_deal_and_nobody_knows_a_face_down_card():
    game = opened(FIRST, SECOND, swap=False)
    assert (game["face_up"][0], game["face_down"], game["hand_sizes"], game["stock_size"]) == (
        ["3C", "4C", "KC"],
        [3, 3],
        [3, 3],
        34,
    )
    assert game.view(0) == opened(FIRST.replace("5", "7"), SECOND, swap=False).view(0)


def test_the_lowest_hand_card_but_2_and_10_starts_and_a_tie_goes_left_of_the_dealer():
    assert opened(FIRST, SECOND, swap=False)["turn"] == 0
    assert opened(FIRST, SECOND.replace("9D", "8D"), swap=False)["turn"] == 1
    assert opened(FIRST, SECOND.replace("9D", "8D"), swap=False, powers={})["turn"] == 0


def test_the_swap_comes_first_and_everyone_sees_what_goes_into_the_hand():
    game = opened(FIRST, SECOND)
    assert game.legal == {f"face-up {rank}" for rank in ("2", "3", "4", "9", "10", "K")}
    game.play("face-up 2", "face-up 10", "face-up K")
    assert (game.hand(0), game["known_cards"][0], game["turn"]) == ({"3C", "4C", "9C"}, ["3C", "4C"], 1)
    game.play("face-up A", "face-up A", "face-up Q")
    assert (game["phase"], game["turn"], game["turns"], game["hand_sizes"]) == ("play", 0, 0, [3, 3])


def test_play_one_or_more_of_a_rank_at_or_above_the_top():
    game = idioten("5C 7C 7D AC 2C 10C", B, pile="7H")
    assert game.legal == {"play 7", "play 7 x2", "play A", "play 2", "play 10", "take"}
    assert (game.play("play 7 x2")["matching"], game["to_beat"], game["turn"]) == (2, "7", 1)


def test_refill_to_three_while_the_stock_lasts():
    assert idioten("7C 7D AC", B, stock="5H 6H 7H").play("play 7 x2").hand(0) == {"AC", "5H", "6H"}
    assert idioten("7C 7D AC", B, stock="5H").play("play 7 x2").hand(0) == {"AC", "5H"}
    assert idioten("7C 8D 9C AC", B, stock="5H").play("play 7")["stock_size"] == 1


def test_anything_goes_on_a_two():
    assert plays(idioten("2C 5C", B, pile="AH").play("play 2")) == {"play 3", "play 4", "play 6"}


def test_a_ten_burns_the_pile_and_the_same_player_leads():
    game = idioten("10C 5C", B, pile="AH").play("play 10")
    assert (game["pile"], game["top"], game["turn"], game.legal) == ([], None, 0, {"play 5"})
    assert {"AH", "10C"} <= set(game["burnt"])


def test_four_in_a_row_burn_also_from_several_players():
    game = idioten("7C 5C", "7D 7S 5D", C, pile="6H 7H").play("play 7", "play 7 x2")
    assert (game["pile"], game["turn"]) == ([], 1)
    assert idioten("7C 7S 5C", B, pile="7D 7H 2H").play("play 7 x2")["turn"] == 1


def test_after_going_out_on_a_burn_the_next_player_leads():
    game = idioten("10C", B, C, pile="AH").play("play 10")
    assert (game["turn"], game["gone_out"], game["over"]) == (1, [1, 0, 0], False)


def test_the_pile_may_always_be_taken_unless_empty_and_then_the_next_leads():
    assert idioten("5C 6C 7C", B, stock="AH").legal == {"play 5", "play 6", "play 7"}
    game = idioten("AC", B, pile="5H 9H").play("take")
    assert (game.hand(0), game["turn"], game["top"]) == ({"AC", "5H", "9H"}, 1, None)


def test_all_remember_picked_up_cards_and_those_are_played_first():
    game = idioten("9C AC", B, pile="5H 9H").play("take")
    assert game["known_cards"] == [["5H", "9H"], []]
    assert (game.play("play 3", "play 9")["top"], game["known_cards"]) == ("9H", [["5H"], []])


def test_the_chance_card():
    def chance(card, **options):
        return idioten("3C 4C 5C", B, pile="9H", stock=f"{card} AS", **options)

    assert (chance("9D").play("chance")["top"], chance("10D").play("chance")["turn"]) == ("9D", 0)
    failed = chance("8D").play("chance")
    assert (failed["known_cards"][0], failed["hand_sizes"], failed["turn"]) == (["8D", "9H"], [5, 3], 1)
    assert chance("9D", chance=False).legal == idioten("3C", B, pile="9H").legal == {"take"}


def test_face_up_cards_wait_for_an_empty_hand():
    assert idioten("9C / 9D 9H AC", B).legal == {"play 9"}
    game = idioten("/ 9D 9H 3C / AC", B, pile="5H")
    assert game.legal == {"play 9", "play 9 x2", "take"}
    assert game.play("take")["face_up"][0] == ["3C", "9D", "9H"]


def test_face_down_cards_are_played_blind_and_a_low_one_is_taken_with_the_pile():
    assert idioten("// AC 3C", B, pile="9H").legal == {"blind", "take"}
    high, low = (idioten(f"// {card} KC", B, pile="9H").play("blind") for card in ("AC", "3C"))
    assert (high["top"], high["face_down"], low.hand(0), low["face_down"]) == ("AC", [1, 0], {"3C", "9H"}, [1, 0])


def test_play_goes_on_until_the_idiot_is_left():
    game = idioten("5C", "6C 7C AC", "// 9C").play("play 5", "play 6", "blind")
    assert (game.payoffs, game["places"], game["capped"]) == ([0.5, -1, 0.5], [0, 2, 1], False)


def test_at_the_turn_cap_all_who_hold_cards_share_the_loss():
    assert idioten("5C", B, C, max_turns=1).play("play 5").payoffs == [1, -0.5, -0.5]
    game = idioten("5C 6C", B, C, max_turns=1).play("play 5")
    assert (game.payoffs, game["capped"]) == ([0, 0, 0], True)


def test_powers_replace_the_default_ones():
    assert idioten("2C 10C 5C", B, pile="AH", powers={"5": "burn"}).legal == {"play 5", "take"}


def test_a_transparent_card_goes_on_anything_and_the_one_under_it_counts():
    game = idioten("3C 5C", "4D 9D KD", pile="QH", powers=POWERS).play("play 3")
    assert (game["top"], game["to_beat"], plays(game)) == ("3C", "Q", {"play K"})
    assert plays(idioten("3C 5C", "4D KD", powers=POWERS).play("play 3")) == {"play 4", "play K"}


def test_after_a_lower_card_the_next_is_that_rank_or_lower():
    assert plays(idioten("4C 7C 9C 10C", B, pile="7H", powers=POWERS)) == {"play 4", "play 7", "play 10"}
    assert plays(idioten("7C", B, pile="9H", powers=POWERS)) == set()


def test_skip_and_reverse():
    assert idioten("8C 8D 5C", B, C, powers=POWERS).play("play 8 x2")["turn"] == 2
    game = idioten("JC 5C", B, C, "AH", powers=POWERS).play("play J")
    assert (game["turn"], game["direction"], game.play("play A")["turn"]) == (3, -1, 2)


@pytest.mark.parametrize(
    ("seat", "move", "back"),
    [("10C", "play 10", {"10C"}), ("2C 2D", "play 2 x2", {"2C", "2D"}), ("// 2C", "blind", {"2C"})],
)
def test_a_last_card_that_may_not_finish_is_taken_back_with_the_pile(seat, move, back):
    game = idioten(seat, B, pile="9H", no_finish=[2, "10"]).play(move)
    assert (game.hand(0), game["turn"], game["over"]) == ({"9H", *back}, 1, False)


def test_no_finish_spares_cards_that_are_not_the_last():
    assert idioten("2C // 5C", B, pile="9H", no_finish=["2"]).play("play 2")["top"] == "2C"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"powers": {"1": "burn"}}, "each key is '2', '3'"),
        ({"powers": {"7": "fly"}}, "'skip' or 'reverse'"),
        ({"no_finish": [*range(2, 11), *"jqka"]}, "Leave one to go out on"),
    ],
)
def test_bad_special_cards_are_refused(options, message):
    with pytest.raises(kortspill.KortspillError, match=message):
        kortspill.env("idioten", rules=options)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pile": ["9H", "5C"]}, "2 of '5C'"),
        ({"stock_size": 40}, "add up to"),
        ({"to_beat": "K"}, "'to_beat' must be the rank of 'top'"),
        ({"top": "KH"}, "must hold the 'top'"),
        ({"known_cards": [["AS"], []]}, "do not fit"),
        ({"phase": "swap"}, "yet to lay face up"),
    ],
)
def test_impossible_views_are_refused(change, message):
    with pytest.raises(kortspill.KortspillError, match=message):
        kortspill.encode(idioten("5C", B, pile="9H").view() | change)


def test_burnt_cards_that_a_view_forgot_are_redealt_with_the_rest():
    view = idioten("5C", B, pile="9H").view()
    del view["burnt"]
    assert len(cards_that_can_turn_up(view, seat=1)) == 50


def test_events_of_the_deal_and_the_swap():
    game = opened("2C 2D 2H 5C 6C 7C KC KD AC", "3C 3D 3H 5D 6D 7D 4C 4D 4H").play("face-up A")
    assert game.seen(1) == [
        "shuffle count=52",
        "deal-face-down seat=0 count=3",
        "deal-face-up seat=0 count=3 cards=5C,6C,7C",
        "deal seat=0 count=3",
        "deal-face-down seat=1 count=3",
        "deal-face-up seat=1 count=3 cards=5D,6D,7D",
        "deal seat=1 count=3 cards=4C,4D,4H",
        "take-up seat=0 count=3 cards=5C,6C,7C",
        "face-up seat=0 count=1 cards=AC",
    ]
    game.play("face-up K", "face-up K", "face-up 5", "face-up 6", "face-up 7")
    assert game.seen(0)[-1] == "start seat=1"


@pytest.mark.parametrize(
    ("seat", "pile", "stock", "move", "seen"),
    [
        ("KC 4C 5C", "9H", "AS", "play K", ["play seat=0 count=1 cards=KC", "draw seat=0 count=1 cause=refill"]),
        ("KC", "9H", "", "take", ["take seat=0 count=1 cause=choice cards=9H"]),
        ("/ KC 4C", "9H", "", "play K", ["play-face-up seat=0 count=1 cards=KC"]),
        ("// KC", "9H", "", "blind", ["blind seat=0 count=1 cards=KC", "go-out seat=0"]),
        (
            "// 4C",
            "9H",
            "",
            "blind",
            ["blind seat=0 count=1 cards=4C", "take seat=0 count=2 cause=misfit cards=4C,9H"],
        ),
        (
            "KC",
            "9H",
            "10C",
            "chance",
            ["chance seat=0 count=1 cards=10C", "burn seat=0 count=2 cause=power cards=10C,9H"],
        ),
        (
            "/ 9C 9D 4C",
            "9H 9S",
            "",
            "play 9 x2",
            ["play-face-up seat=0 count=2 cards=9C,9D", "burn seat=0 count=4 cause=four-of-a-kind cards=9C,9D,9H,9S"],
        ),
        ("AC", "", "", "play A", ["play seat=0 count=1 cards=AC", "take seat=0 count=1 cause=no-finish cards=AC"]),
        ("8C 4C", "", "", "play 8", ["play seat=0 count=1 cards=8C", "skip seat=1 cause=power"]),
        ("JC 4C", "", "", "play J", ["play seat=0 count=1 cards=JC", "reverse seat=0 towards=right"]),
    ],
)
def test_events_of_a_turn(seat, pile, stock, move, seen):
    assert idioten(seat, B, C, pile=pile, stock=stock, powers=POWERS, no_finish=["A"]).play(move).seen(1) == seen


def test_events_of_a_game_that_is_stopped():
    assert idioten("KC", B, pile="9H", max_turns=1).play("take").seen(1)[1:] == ["capped cause=max-turns", "game-over"]


@pytest.mark.parametrize(
    ("powers", "remarks"),
    [
        ({"10": "burn", "2": "reset"}, []),
        ({"10": "burn", "2": "skip"}, ["The only cards with powers are: 2 = skip, 10 = burn."]),
        (
            {"7": "lower"},
            [
                "The only cards with powers are: 7 = lower. The house rule 'powers' replaces the default, which leaves "
                "the 2 and the 10 without a power. If that is not meant, add 2 = reset, 10 = burn."
            ],
        ),
    ],
)
def test_powers_other_than_the_default_are_remarked_on(powers, remarks):
    assert list(Variant.of("idioten", rules={"powers": powers}).options.remarks()) == remarks


def test_the_powers_are_logged_once_and_only_for_a_table_that_was_asked_for(caplog):
    options = {"powers": {"2": "reset", "10": "burn", "Q": "skip", "K": "skip"}}
    pickle.loads(pickle.dumps(Variant.of("idioten", rules=options, quiet=True)))
    assert caplog.messages == []
    for players in (2, 3):
        kortspill.env("idioten", players, options)
    assert caplog.messages == ["Idioten: The only cards with powers are: 2 = reset, 10 = burn, Q = skip, K = skip."]
