import numpy as np
import pytest

import kortspill
from kortspill import IllegalMoveError, KortspillError


@pytest.fixture
def env():
    env = kortspill.batch_env("uno", 8, players=3)
    env.reset(seed=1)
    return env


def play(env, steps=40):
    step = env.observe()
    for _ in range(steps):
        step = env.step(step.mask.argmax(axis=1))
    return step.observation.tolist()


def test_a_clone_and_a_restored_state_play_on_alike(env):
    saved, clone = env.get_state(), env.clone()
    played = play(env)
    env.set_state(saved)
    assert play(clone) == play(env) == played


def test_states_of_another_table_are_refused(env):
    with pytest.raises(KortspillError, match="another number of players"):
        kortspill.batch_env("uno", 8, players=4).set_state(env.get_state())
    gris = kortspill.batch_env("gris", 1, rules={"goal": "four-of-a-kind"})
    gris.reset()
    with pytest.raises(KortspillError, match="other house rules"):
        kortspill.batch_env("gris", 1).set_state(gris.get_state())
    with pytest.raises(KortspillError, match="of the same game"):
        kortspill.batch_env("vri-atter", 8, players=3).set_state(env.get_state())


def test_one_illegal_move_changes_no_game(env):
    before, mask = env.get_state(), env.observe().mask
    actions = mask.argmax(axis=1)
    actions[5] = mask[5].argmin()
    with pytest.raises(IllegalMoveError, match="in game 5"):
        env.step(actions)
    assert (env.get_state() == before).all()


def test_a_callers_mask_is_its_own(env):
    step = env.observe()
    actions = step.mask.argmin(axis=1)
    step.mask[:] = 1
    with pytest.raises(IllegalMoveError):
        env.step(actions, out=step)


def test_steps_fill_the_callers_buffers_and_refuse_wrong_ones(env):
    step, twin = env.observe(), env.clone()
    actions = step.mask.argmax(axis=1)
    assert env.step(actions, out=step).observation is step.observation
    assert all((mine == fresh).all() for mine, fresh in zip(step, twin.step(actions), strict=True))
    with pytest.raises(KortspillError, match=r"out\.observation"):
        env.step(actions, out=step._replace(observation=step.observation[:4]))
    for wrong in (step.observation, step._replace(seat=step.seat.tolist())):
        with pytest.raises(KortspillError, match=r"^out"):
            env.step(actions, out=wrong)


@pytest.mark.parametrize(
    "actions",
    [np.zeros(7, int), np.zeros(8), np.zeros((8, 1), int), [[0], [0, 1], *[0] * 6], [2**70] * 8, ["draw"] * 8, {0: 1}],
)
def test_actions_of_the_wrong_shape_or_type_are_refused(env, actions):
    for call in (env.step, env.redeal, kortspill.vec_env("uno", 8).step):
        with pytest.raises(KortspillError, match="8 whole numbers"):
            call(actions)
    with pytest.raises(KortspillError, match="records from get_state"):
        env.set_state(actions)


def test_records_in_the_first_releases_layout_play_on_alike(env):
    saved = env.get_state()
    names = [name.replace("rng", "dice") for name in saved.dtype.names if name != "event_log"]
    old = np.zeros(len(saved), [(name, saved.dtype[name]) for name in names])
    for name in names:
        old[name] = saved[name]
    played = play(env)
    env.set_state(old)
    assert (env.get_state() == saved).all()
    assert play(env) == played
    with pytest.raises(KortspillError, match="of the same game"):
        env.set_state(old[[name for name in names if name != "hands"]])


def test_a_record_never_brings_the_address_of_a_log(env):
    saved = env.get_state()
    saved["event_log"] = 8
    env.set_state(saved)
    assert not env.get_state()["event_log"].any()


def test_seats_and_sizes_out_of_range_are_refused(env):
    for call in (
        lambda: env.redeal(3),
        lambda: env.view(0, -1),
        lambda: env.view(8),
        lambda: kortspill.batch_env("uno", 10**9),
    ):
        with pytest.raises(KortspillError, match="must be a whole number from"):
            call()


def test_a_redeal_does_not_depend_on_where_the_hidden_cards_lay(env):
    twin = env.clone()
    twin.redeal(0, seed=1)
    assert twin.view(0, 1) != env.view(0, 1)
    for one in (env, twin):
        one.redeal(0, seed=2)
    assert play(env) == play(twin)


def test_forced_moves_can_be_skipped():
    env = kortspill.batch_env("uno", 64, skip_forced=True)
    step = env.reset(seed=0)
    for _ in range(100):
        step = env.step(step.mask.argmax(axis=1))
        assert (step.mask[~step.done].sum(axis=1) > 1).all()


def test_records_under_another_rummy_pack_or_schedule_are_refused():
    env = kortspill.batch_env("remi", 1)
    env.reset(seed=0)
    for rules in ({"jokers": 12}, {"rounds": [1]}):
        with pytest.raises(KortspillError, match="other house rules"):
            kortspill.batch_env("remi", 1, rules=rules).set_state(env.get_state())
