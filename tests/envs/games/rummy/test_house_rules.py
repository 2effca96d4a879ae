"""The house rules on going out, jokers and buying that none of the three games has by default."""

import numpy as np
import pytest

import kortspill
from kortspill import KortspillError
from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.rummy.options import DEALT
from kortspill.envs.hosting.manners import occasions, report
from kortspill.envs.rulekit import CARD_NAMES
from kortspill.envs.views.view import read_view
from tests.envs.games.rummy.scripted import RummyScript
from tests.envs.games.rummy.test_melding import FULL, MINE, THEIRS, playing
from tests.envs.games.rummy.test_turns import HANDS, asked_in_order, down

LAST = {"last_discard": True}
ONE = {"joker_limit": "one"}
FASTEST = {"buying_priority": "fastest"}


def test_the_last_card_is_discarded_and_not_laid_off():
    script = playing("remi", "9S 9S", rules=LAST | FULL | {"rounds": [2]}, melds=MINE).play("lay-off 9S")
    assert script.legal == {"discard 9S"}
    assert "needs a discard" in script.refusal("lay-off 9S")
    assert script.play("discard 9S").payoffs[0] == 1


def test_the_contract_leaves_a_card_for_the_last_discard():
    script = playing("remi", "QC QD QH 5H 6H 7H 8H", rules=LAST | FULL)
    assert (script["short"], script["to_buy"], {move.split()[0] for move in script.legal}) == (0, 1, {"discard"})
    assert "needs a discard" in script.refusal("lay-down")
    script = playing("remi", "QC QD QH QS 5H 6H 7H 8H 9H", rules=LAST).play("lay-down")
    assert (script.melds, script.legal) == (["5H 6H 7H 8H", "QC QD QH QS"], {"discard 9H"})
    script = playing("remi", "QC QD QH QS", 1, LAST | FULL | {"contracts": ["S"]})
    assert script.play("set Q", "add QC", "add QD", "add QH").legal == {"close"}


def test_a_round_that_is_laid_at_once_has_no_last_discard():
    assert playing("remi", "2C 3C 4C 5C 8D 9D 10D JD 5H 6H 7H joker", 7, LAST).play("lay-down").payoffs[0] == 1


def test_a_last_card_frees_a_joker_only_if_that_may_be_discarded():
    assert "needs a discard" in playing("kort-og-lang", "6H", rules=LAST, melds=MINE).refusal("exchange 6H")
    assert playing("remi", "6H", rules=LAST, melds=MINE).play("exchange 6H").legal == {"discard joker"}


def test_a_last_discard_is_not_called():
    rules = LAST | {"liverpool_call": True, "rounds": [2]}
    assert playing("liverpool", "9S", rules=rules, melds=MINE).play("discard 9S").payoffs[0] == 1
    assert playing("liverpool", "9S 3C", rules=rules, melds=MINE).play("discard 9S")["hand_sizes"][0] == 3


def test_a_joker_is_exchanged_before_going_down_and_kept():
    script = playing("remi", "6S 3C 9D", rules={"exchange": "to-hand-any-time"}, melds=THEIRS).play("exchange 6S")
    assert (script.melds[1], script["owed"]) == ("4S 5S 6S 7S", 0)
    assert script.play("discard 3C").held(0) == ["9D", "joker"]


def test_a_meld_holds_one_joker():
    assert "lay-down" not in playing("remi", "QC QD QH 5H joker joker 8H", rules=ONE).legal
    script = playing("remi", "QC QD 5H 6H 8H joker joker joker 3C", rules=ONE).play("lay-down")
    assert script.melds == ["5H 6H joker 8H", "QC QD joker"]
    assert "all the jokers that it may" in script.refusal("lay-off joker")
    with pytest.raises(KortspillError, match="one joker at most"):
        playing("remi", "3C", rules=ONE, melds=["0: 9C 9D 9H joker joker", "0: 5H 6H 7H 8H"])


def test_the_bonus_for_going_out():
    script = RummyScript("remi", ["KS", *HANDS[1:]], {"out_bonus": 25, "rounds": [1]}, down(0)).play("lay-off KS")
    assert (script["scores"], script["sheet"][0]) == ([-25, 9, 13, 17], [-25])
    assert "bonus seat=0 count=25 cause=out-bonus" in script.seen(1)
    stalled = RummyScript("remi", HANDS, {"out_bonus": 25, "rounds": [1]}).leave_in_stock(0).play("discard 2C")
    assert stalled["scores"] == [3, 9, 13, 17]


def test_a_player_who_is_down_may_buy_and_is_asked_to_consent():
    rules = {"buy_when_down": True}
    assert asked_in_order(RummyScript("remi", HANDS, rules, down(2), pile="AS", phase="draw")) == [1, 2, 3]
    script = RummyScript("kort-og-lang", HANDS, rules, down(0), pile="AS KS", phase="draw")
    assert script.legal == {"draw", "take", "buy 2"}
    assert script.play("draw", "buy 2", "refuse")["hand_sizes"] == [5, 2, 2, 2]


def test_any_number_of_discards_can_be_bought_that_the_hand_has_room_for():
    pile = " ".join(CARD_NAMES[26:])
    script = RummyScript("kort-og-lang", ["2C", "3C"], {"max_buy": "any"}, pile=pile, phase="draw")
    assert script.legal_like("buy") == {f"buy {count}" for count in range(2, 21)}
    assert (script.play("buy 20")["hand_sizes"], script["pile"]) == ([40, 1], pile.split()[20:])


def test_only_the_newer_spaces_have_the_deepest_buys():
    assert len(kortspill.env("remi", 2, LAST | ONE | FASTEST | {"max_buy": 15}).action_names) == 367
    assert kortspill.env("remi", rules={"max_buy": "any"}).action_names[366:368] == ["take-back", "buy 16"]
    with pytest.raises(KortspillError, match="a buy of more than 15 discards"):
        kortspill.env("remi", rules={"max_buy": "any"}, env_version=0)


def race(reaction, game="remi"):
    return RummyScript(game, HANDS, FASTEST | {"reaction": reaction}, pile="AS KS", stock="JC JD", phase="draw")


def test_all_are_asked_and_the_first_to_shout_buys():
    script = race([1, 9, 0.01, 0.1]).play("draw", "buy", "decline")
    assert (script["seat"], script["request"], script["hand_sizes"]) == (3, [0, 1, 0, 0], [2] * 4)
    assert read_view(script.view()).view == script.view()
    assert (script.play("buy")["hand_sizes"], script["buys"]) == ([3, 2, 2, 4], [0, 0, 0, 1])
    assert script.told(0)[:4] == [
        "Bot 1 asks to buy 1 discard.",
        "Bot 3 asks to buy 1 discard.",
        "Bot 3 is the first to shout.",
        "Bot 3 buys AS.",
    ]


def test_consent_is_sought_for_the_first_to_shout():
    script = race([1, 9, 0.1, 1], "kort-og-lang").play("draw", "buy", "buy 2", "decline")
    assert (script["phase"], script["seat"], script["request"]) == ("consent", 0, [0, 0, 2, 0])
    assert script.play("consent", "consent")["hand_sizes"] == [3, 2, 6, 2]


def test_equally_quick_players_win_the_race_equally_often():
    env = kortspill.batch_env("remi", 900, rules=FASTEST)
    env.reset(seed=0)
    for move in ("draw", "buy", "buy", "buy"):
        env.step(np.full(900, env.action_names.index(move)))
    states = env.get_state()
    steps = (states["buys"].argmax(axis=1) - states["turn"]) % 4
    assert np.bincount(steps).tolist() == pytest.approx([0, 300, 300, 300], abs=45)


def test_a_person_races_only_when_they_shout():
    script = race(0.5).play("draw")
    report(script.tables, 1, (), None)
    buy, decline = (script.env.action_names.index(move) for move in ("buy", "decline"))
    assert (occasions(script.tables, 1, buy), occasions(script.tables, 1, decline)) == (["race"], [])


@pytest.mark.parametrize(
    ("game", "rules", "dealt"),
    [
        ("liverpool", {}, [10, 10, 10, 10, 10, 10, 13]),
        ("liverpool", LAST, [10, 10, 10, 10, 11, 10, 14]),
        ("liverpool", {"max_buy": 2}, [10] * 7),
        ("remi", LAST, [10, 10, 10, 10, 10, 11, 11]),
        ("kort-og-lang", {"max_buy": 1}, [10, 10, 10, 10, 10, 11]),
    ],
)
def test_two_players_who_cannot_buy_are_dealt_enough_for_the_contract(game, rules, dealt):
    assert Variant.of(game, 2, rules).template[0].schedule[1 : 1 + len(dealt), DEALT].tolist() == dealt


@pytest.mark.parametrize("game", ["liverpool", "remi"])
def test_two_players_are_not_offered_even_the_first_discard(game):
    env = kortspill.env(game, 2)
    env.reset(seed=1)
    first = env.agent_selection
    env.step(env.action_names.index("draw"))
    assert (env.agent_selection, env.view(first)["phase"]) == (first, "play")


def test_the_view_names_the_discard_that_was_taken_until_the_turn_ends():
    script = RummyScript("remi", HANDS, pile="AS KS", phase="draw").play("take")
    assert (script.view(1)["taken"], script.play("discard 2C")["taken"]) == ("AS", None)
