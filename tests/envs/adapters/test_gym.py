import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import kortspill
from kortspill import BotError, IllegalMoveError, KortspillError

TABLE = {"players": 3, "rules": {"max_turns": 12}}


@pytest.fixture
def env():
    return kortspill.gym_env("uno", **TABLE, opponents="random")


@pytest.mark.parametrize("between", ["step", "reset"])
def test_a_sample_that_has_become_illegal_raises(env, between):
    stale = 0
    for seed in range(20):
        env.reset(seed=seed)
        env.action_space.seed(seed + 1)
        action = env.action_space.sample()
        env.step(action) if between == "step" else env.reset(seed=seed + 1)
        if not env.action_masks()[action]:
            stale, before = stale + 1, (env.view(), env.events())
            with pytest.raises(IllegalMoveError):
                env.step(action)
            assert (env.view(), env.events()) == before
    assert stale > 3


@pytest.mark.parametrize("name", ["uno", "gris"])
def test_gymnasiums_checker_passes_whatever_came_before(name):
    env = gymnasium.make(f"kortspill/{name}-v0", opponents="random")
    for seed in range(5):
        env.reset(seed=seed)
        check_env(env, skip_render_check=bool(seed))


def test_seeding_the_space_in_mid_game_gives_a_legal_sample():
    env = kortspill.gym_env("gris", opponents="random")
    for seed in range(6):
        env.reset(seed=seed)
        for again in (99, seed, 99):
            env.action_space.seed(again)
            env.step(env.action_space.sample())


def test_a_space_in_a_model_saved_by_the_first_release_works(env):
    env.reset(seed=0)
    old = pickle.loads(pickle.dumps(env.action_space))
    for name in ("_openings", "_in_mid_game", "_awaited"):
        del vars(old)[name]
    assert (type(old).__module__, type(old).__name__) == ("kortspill.envs.adapters.gym", "MoveSpace")
    old.seed(0)
    assert env.action_masks()[old.sample()]


def test_ansi_list_collects_the_frames_since_the_last_render():
    listed, single = (gymnasium.make("kortspill/uno-v0", render_mode=mode) for mode in ("ansi_list", "ansi"))
    for one in (listed, listed, single):
        one.reset(seed=1)
    frames = [single.render()]
    for one in (listed, single):
        one.step(one.action_masks().argmax())
    assert (listed.render(), listed.render()) == ([*frames, single.render()], [])
    with pytest.raises(KortspillError, match="Unknown render mode 'rgb_array'"):
        kortspill.gym_env("uno", render_mode="rgb_array")


def test_each_environment_has_the_typed_moves(env):
    others = kortspill.env("uno"), kortspill.vec_env("uno", 2), kortspill.batch_env("uno", 2)
    assert [move.name for move in env.moves] == env.action_names
    assert all(other.moves == env.moves for other in others)


def test_the_events_are_those_of_the_learners_seat():
    env, seated = kortspill.gym_env("uno", **TABLE, seat=2), kortspill.env("uno", **TABLE)
    with pytest.raises(KortspillError, match="reset"):
        env.events()
    for one in (env, seated):
        one.reset(seed=1)
    dealt = seated.events("player_2")
    assert env.events()[: len(dealt)] == dealt != seated.events("player_0")
    assert env.events(2) == env.events()[2:]
    with pytest.raises(KortspillError, match="since must be"):
        env.events(-1)


def test_opponents_that_listen_hear_each_game_to_its_end():
    class Listener:
        def on_events(self, events):
            heard.extend(event["kind"] for event in events)

        def act(self, view):
            return view["legal"][0]

    heard, env = [], kortspill.vec_env("uno", 3, **TABLE, opponents=Listener)
    env.seed(0)
    env.reset()
    games = sum(env.step(env.action_masks().argmax(axis=1))[2].sum() for _ in range(20))
    assert heard.count("game-over") == 2 * games > 0


def test_the_learner_never_moves_for_an_opponent_that_failed():
    class Flaky:
        def act(self, view):
            return "nonsense" if failing else view["legal"][0]

    failing, env = False, kortspill.gym_env("uno", 2, opponents=Flaky)
    env.reset(seed=0)
    failing = True
    with pytest.raises(BotError):
        any(env.step(np.argmax(env.action_masks()))[2] for _ in range(20))
    failing = False
    with pytest.raises(KortspillError, match="cut short"):
        env.step(env.action_space.sample())
    env.reset()
    env.step(env.action_space.sample())
