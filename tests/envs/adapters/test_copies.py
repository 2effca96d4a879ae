"""A copy of an environment goes on as the original does."""

import copy
import pickle

import numpy as np
import pytest

import kortspill

RULES = {"max_turns": 8}


class Counter:
    """An opponent whose moves depend on all that it has heard."""

    heard = 0

    def on_events(self, events):
        self.heard += len(events)

    def act(self, view):
        return view["legal"][self.heard % len(view["legal"])]


def aec_step(env):
    if env.view("player_0")["over"]:
        env.reset()
    env.step(env.last()[0]["action_mask"].argmax())
    return env.last(), env.events("player_1")


def parallel_step(env):
    if not env.agents:
        env.reset()
    return env.step({one: env.observe(one)["action_mask"].argmax() for one in env.agents}), env.events("player_1")


def gym_step(env):
    if env.view()["over"]:
        env.reset()
    return env.step(env.action_space.sample()), env.events()


def vec_step(env):
    return env.step(env.action_masks().argmax(axis=1))


def batch_step(env):
    return env.step(env.observe().mask.argmax(axis=1))


KINDS = {
    "aec": (lambda: kortspill.env("uno", rules=RULES), aec_step),
    "parallel": (lambda: kortspill.parallel_env("gris", rules=RULES), parallel_step),
    "gym": (lambda: kortspill.gym_env("uno", rules=RULES), gym_step),
    "gym-listener": (lambda: kortspill.gym_env("uno", rules=RULES, opponents=Counter), gym_step),
    "gym-trained": (lambda: kortspill.gym_env("uno", rules=RULES, opponents="easy"), gym_step),
    "vec": (lambda: kortspill.vec_env("uno", 2, rules=RULES), vec_step),
    "batch": (lambda: kortspill.batch_env("uno", 2, rules=RULES), batch_step),
}


def start(kind, env):
    if kind == "vec":
        env.seed(1)
        env.reset()
    else:
        env.reset(seed=1)
    if kind.startswith("gym"):
        env.action_space.seed(1)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["copy", "pickle"]
)
def test_a_copy_from_before_or_after_reset_goes_on_alike(kind, duplicate):
    make, step = KINDS[kind]
    env = make()
    early = duplicate(env)
    for one in (env, early):
        start(kind, one)
        step(one)
    twins = early, duplicate(env)
    course = [step(env) for _ in range(10)]
    for twin in twins:
        np.testing.assert_equal([step(twin) for _ in range(10)], course)
