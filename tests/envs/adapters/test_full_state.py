import copy

import numpy as np
import pytest

import kortspill
from kortspill import KortspillError


def test_the_state_has_each_seats_observation_and_hand():
    env = kortspill.env("uno", players=3)
    env.reset(seed=2)
    for _ in range(9):
        env.step(env.last()[0]["action_mask"].argmax())
    state, fields, cards = env.state(), env.state_fields, env.unwrapped._tables.game.cards.names
    observations, hands = state[fields["observations"]].reshape(3, -1), state[fields["hands"]].reshape(-1, len(cards))
    for seat, agent in enumerate(env.possible_agents):
        assert (observations[seat] == env.observe(agent)["observation"]).all()
        assert np.repeat(cards, hands[seat].astype(int)).tolist() == env.view(agent)["hand"]
    assert state[fields["rules.challenge"]] == 1
    assert not {"rng", "origin", "event_log"} & fields.keys()


def test_no_cell_dwarfs_the_others():
    env = kortspill.env("remi")
    env.reset(seed=1)
    assert env.state()[env.state_fields["sheet"]].tolist() == [-1] * len(env.state()[env.state_fields["sheet"]])


def test_there_is_a_space_but_no_state_before_the_deal():
    for env in (kortspill.env("uno"), kortspill.parallel_env("gris"), kortspill.batch_env("uno", 2)):
        assert env.state_space.dtype == np.float32
        with pytest.raises(KortspillError, match="reset"):
            env.state()


def test_a_parallel_environment_has_the_same_state():
    together, in_turn = kortspill.parallel_env("gris"), kortspill.env("gris")
    together.reset(seed=4)
    in_turn.reset(seed=4)
    assert (together.state() == in_turn.state()).all()


@pytest.mark.parametrize("name", ["expert", "hard", "search@16:greedy"])
def test_a_batch_plays_a_bots_moves_as_a_match_does(name):
    rules = {"max_turns": 12} if "search" in name else {}
    env, turns = kortspill.batch_env("uno", 6, players=2, rules=rules), np.full(6, -1)
    env.reset(seed=3)
    winners = np.zeros(6)
    while (turns < 0).any():
        before, step = env.get_state(), env.step(env.bot_actions(name))
        ended = step.done & (turns < 0)
        turns[ended] = before["turns"][ended]
        winners[ended] = step.rewards[ended, (before["dealer"][ended] + 1) % 2]
    result = kortspill.simulate("uno", name, players=2, rules=rules, games=6, seed=3)
    assert result.seat_win_rates[0] == pytest.approx((winners.mean() + 1) / 2)
    assert result.mean_turns == pytest.approx(turns.mean() + 1)


def test_asking_a_bot_changes_no_game_and_a_copy_asks_alike():
    env = kortspill.batch_env("uno", 32)
    env.reset(seed=1)
    before = env.state()
    env.bot_actions("random")
    assert (env.state() == before).all()
    assert (copy.deepcopy(env).bot_actions("random") == env.bot_actions("random")).all()


def test_a_batch_refuses_an_unknown_bot_and_one_that_needs_events():
    class Listener:
        def on_events(self, events): ...

        def act(self, view): ...

    env = kortspill.batch_env("uno", 2)
    env.reset(seed=1)
    with pytest.raises(KortspillError, match="Did you mean 'expert'"):
        env.bot_actions("expret")
    with pytest.raises(KortspillError, match="reads events"):
        env.bot_actions(Listener)
