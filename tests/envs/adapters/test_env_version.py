"""The spaces of a release stay, beside richer ones."""

import copy

import numpy as np
import pytest

import kortspill
from kortspill import KortspillError
from kortspill.envs.engine.registry import find_game, find_listing

JOKERS = {"jokers": 2}
OLD, NEW = find_game("idioten").spaces
MAKERS = {
    "env": lambda **given: kortspill.env("idioten", **given),
    "gym_env": lambda **given: kortspill.gym_env("idioten", opponents="random", **given),
    "vec_env": lambda **given: kortspill.vec_env("idioten", 2, opponents="random", **given),
    "batch_env": lambda **given: kortspill.batch_env("idioten", 2, **given),
}


def test_each_of_our_games_has_both_versions_in_the_registries(game):
    assert len(game.spaces) == find_listing(game.name).env_versions == 2


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_a_table_gets_the_oldest_version_that_can_hold_it(make):
    for given, spaces in (({}, OLD), ({"env_version": 1}, NEW), ({"rules": JOKERS}, NEW), ({"players": 6}, NEW)):
        env = copy.deepcopy(make(**given))
        assert (env.env_version, len(env.action_names), len(env.moves)) == (spaces.version, spaces.moves, spaces.moves)
    with pytest.raises(KortspillError, match=r"no place for .*joker.*needs env_version 1"):
        make(rules=JOKERS, env_version=0)
    for wrong in (2, -1, "new", True):
        with pytest.raises(KortspillError, match="env_version of idioten"):
            make(env_version=wrong)


@pytest.mark.parametrize("spaces", [OLD, NEW])
def test_all_that_an_env_shows_has_the_sizes_of_its_version(spaces):
    env, seat = (MAKERS[name](env_version=spaces.version) for name in ("env", "gym_env"))
    env.reset(seed=1)
    seen, agent = env.last()[0], env.agent_selection
    assert env.observation_space(agent).contains(seen)
    assert env.metadata["name"] == f"idioten_v{spaces.version}"
    assert env.state_fields["observations"].stop == 3 * spaces.layout.size
    for name, cells in kortspill.encode(env.view(agent), spaces.version).items():
        assert (cells == seen[name]).all()
    observation, info = seat.reset(seed=1)
    assert (observation.shape, info["action_mask"].shape) == ((spaces.layout.size,), (spaces.moves,))
    assert seat.action_masks()[seat.action_space.sample()]


class FirstLegal:
    def __init__(self, **attributes):
        vars(self).update(attributes, sizes=set())

    def act_batch(self, observations, masks):
        self.sizes.add((observations.shape[1], masks.shape[1]))
        return np.argmax(masks, axis=1)


@pytest.mark.parametrize(
    ("attributes", "rules", "spaces"), [({}, {}, OLD), ({}, JOKERS, NEW), ({"env_version": 1}, {}, NEW)]
)
def test_a_bot_of_ones_own_gets_the_spaces_that_it_asks_for(attributes, rules, spaces):
    bot, env = FirstLegal(**attributes), kortspill.batch_env("idioten", 2, rules=rules)
    env.reset(seed=1)
    env.bot_actions(bot)
    kortspill.load_bot(bot, "idioten").act(env.view(0))
    assert bot.sizes == {(spaces.layout.size, spaces.moves)}


def test_a_bot_of_an_old_version_is_named_where_it_cannot_play():
    with pytest.raises(KortspillError, match=r"FirstLegal cannot play at this table.*needs env_version 1"):
        kortspill.match("idioten", FirstLegal(env_version=0), "random", rules=JOKERS, games=3)


@pytest.mark.parametrize("name", ["liverpool", "remi", "kort-og-lang"])
def test_a_quicker_know_gives_the_observation_of_the_whole_one(name):
    env, random, seen_melds = kortspill.batch_env(name, 4, env_version=0), np.random.default_rng(0), False
    step = env.reset(seed=0)
    for _ in range(300):
        step = env.step((random.random(step.mask.shape) * step.mask).argmax(axis=1))
        seen_melds |= bool(env.view(0)["melds"])
        assert (step.observation[0] == kortspill.encode(env.view(0), 0)["observation"]).all()
    assert seen_melds
