"""Table manners, for bots and for people."""

import numpy as np
import pytest

import kortspill
from kortspill.envs.rulekit.manners import Slip, reaction_time, slips
from tests.envs.games.test_uno import A, B, C, jump_in, uno
from tests.envs.games.test_vri_atter import vri


def people(game):
    for agent in game.env.possible_agents:
        game.env.report(agent)
    return game


def test_bots_slip_and_react_as_their_seats_say():
    s = uno(A, B, slip=[0.25, 0], reaction=[0.3, 0.6]).s
    assert np.mean([slips(s, 0, Slip.LAST_CARD) for _ in range(2000)]) == pytest.approx(0.25, abs=0.03)
    for seat, mean in enumerate((0.3, 0.6)):
        times = [reaction_time(s, seat) for _ in range(2000)]
        assert (np.mean(times), np.std(times)) == (pytest.approx(mean, rel=0.02), pytest.approx(mean / 4, rel=0.1))


def test_a_person_slips_and_reacts_only_as_reported():
    game = uno("red-1 red-2", A, slip=1)
    game.env.report("player_0", reaction=1.25)
    assert reaction_time(game.s, 0) == 1.25
    assert game.play("play red-1")["hand_sizes"][0] == 1


def test_a_bot_notices_a_persons_slip_at_once():
    game = uno("red-1 red-2", A)
    game.env.report("player_0", slips="last_card")
    assert game.play("play red-1")["hand_sizes"][0] == 3


def test_a_report_holds_for_one_turn():
    game = uno("red-skip red-1 red-2", A)
    game.env.report("player_0", slips="last_card")
    assert game.play("play red-skip", "play red-1")["hand_sizes"][0] == 1


def test_among_people_a_missed_uno_costs_only_when_noticed_and_only_once():
    game = people(uno("red-1 red-2", A, C))
    game.env.report("player_0", slips=["last_card"])
    assert game.play("play red-1", "draw", "pass")["hand_sizes"][0] == 1
    assert [game.env.notice(f"player_{seat}") for seat in (1, 0, 0)] == [0, 2, 0]
    assert game["hand_sizes"][0] == 3


def test_after_the_last_card_it_is_too_late():
    game = people(uno("red-skip red-2", A))
    game.env.report("player_0", slips="last_card")
    assert (game.play("play red-skip", "play red-2").env.notice("player_0"), game.payoffs) == (0, [1, -1])


@pytest.mark.parametrize(("then", "penalty"), [((), 1), (("draw",), 0)])
def test_a_missed_inkast_must_be_noticed_before_play_goes_on(then, penalty):
    game = people(jump_in())
    game.env.report("player_3", slips="jump_in")
    assert game.play("play red-7", *then).env.notice("player_3") == penalty


def test_bad_reports_are_refused():
    env = uno(A, B).env
    with pytest.raises(kortspill.KortspillError, match="Did you mean 'last_card'"):
        env.report("player_0", slips="lastcard")
    with pytest.raises(kortspill.KortspillError, match="0 seconds or more"):
        env.report("player_0", reaction=float("nan"))


def test_it_is_too_late_also_where_the_others_play_on():
    game = people(vri("KH QH", "JH 3C 4C", "10H 3D 4D", play_on=True))
    game.env.report("player_0", slips="last_card")
    assert game.play("play KH", "play JH", "play 10H", "play QH").env.notice("player_0") == 0
