"""The games in which all seats choose at once."""

import dataclasses
import sys
import types

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import parallel_api_test

import kortspill
from kortspill.envs.engine.registry import LISTINGS, NAMED_GAMES
from tests.support.toy_game import SIGNS


@pytest.fixture(params=[listing.name for listing in LISTINGS if listing.parallel])
def name(request):
    return request.param


def test_pettingzoos_checks(name):
    for players in (3, 4):
        parallel_api_test(
            pettingzoo.make("parallel", f"kortspill/{name}-v0", players=players, rules={"max_turns": 6}), 200
        )


def test_it_plays_and_shows_the_same_game_as_the_turn_based_form(name):
    rules = {"max_turns": 150} if name == "krig" else {"max_turns": 20, "letters": 2}
    together, in_turn = kortspill.parallel_env(name, 4, rules), kortspill.env(name, 4, rules)
    bot, (observations, _) = kortspill.load_bot("greedy", name, seed=0), together.reset(seed=3)
    in_turn.reset(seed=3)
    while together.agents:
        views = {agent: together.view(agent) for agent in together.agents}
        actions = {agent: together.action_names.index(bot.act(view)) for agent, view in views.items() if view["legal"]}
        for _ in actions:
            agent = in_turn.agent_selection
            assert in_turn.view(agent) == views[agent]
            assert all(
                np.array_equal(in_turn.observe(agent)[key], observations[agent][key]) for key in observations[agent]
            )
            in_turn.step(actions[agent])
        observations, *outcome = together.step(actions)
        assert outcome == [in_turn.rewards, in_turn.terminations, in_turn.truncations, in_turn.infos]
    assert all(together.events(agent) == in_turn.events(agent) != [] for agent in together.possible_agents)


def test_one_missing_or_illegal_action_changes_nothing(name):
    env = kortspill.parallel_env(name, 3)
    observations, _ = env.reset(seed=0)
    actions = {agent: one["action_mask"].argmax() for agent, one in observations.items()}
    before, dealt = env._tables.states.copy(), env.events("player_0")
    for bad in ({**actions, "player_2": 52}, {agent: actions[agent] for agent in env.agents[:2]}):
        with pytest.raises(kortspill.IllegalMoveError, match="For player_2"):
            env.step(bad)
    assert (env._tables.states == before).all()
    assert env.events("player_0") == dealt
    env.step(actions)
    env.reset(seed=0)
    assert env.events("player_0") == dealt


def test_each_live_agent_has_an_action_and_all_end_together(name):
    env = kortspill.parallel_env(name, 4, {"max_turns": 150 if name == "krig" else 5})
    observations, _ = env.reset(seed=3)
    out = []
    while env.agents:
        assert env.agents == env.possible_agents
        assert all(observations[agent]["action_mask"].any() for agent in env.agents)
        out = [agent for agent in env.agents if not env.view(agent)["legal"]]
        actions = {agent: observations[agent]["action_mask"].argmax() for agent in env.agents}
        # A seat that is out may also give none.
        observations, rewards, *_ = env.step(actions | dict.fromkeys(out[:1]))
    assert bool(out) == (name == "krig")
    assert sum(rewards.values()) == pytest.approx(0)
    assert not any(one["action_mask"].any() for one in observations.values())


def test_an_outside_game_can_be_simultaneous(monkeypatch):
    module = types.ModuleType("outside_signs")
    module.GAME = dataclasses.replace(SIGNS, name="signs-at-once", simultaneous=True)
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setenv(NAMED_GAMES, "")
    env = kortspill.parallel_env("outside_signs:GAME")
    for seed in range(4):
        env.reset(seed=seed)
        rewards = env.step({"player_0": env.action_names.index("rock"), "player_1": env.action_names.index("paper")})[1]
        assert (rewards, env.agents) == ({"player_0": -1, "player_1": 1}, [])


def test_a_game_in_turns_has_no_parallel_form():
    with pytest.raises(kortspill.KortspillError, match="played in turns"):
        kortspill.parallel_env("uno")
