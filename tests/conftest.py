import gc
import os
import signal

# Before Numba is imported, so that every compiled call in the tests checks its array bounds.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
# The tests run side by side, and torch's threads would fight over the cores.
os.environ["OMP_NUM_THREADS"] = "1"
# Some tests load onnxruntime themselves.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import pytest
from hypothesis import settings

import kortspill
from kortspill.conformance.playing import SEEDED
from kortspill.envs.engine.registry import LISTINGS, find_game

# With torch and Numba loaded, each full collection walks through millions of objects.
gc.set_threshold(50_000)

# A shell's background job ignores Ctrl-C, and so would each process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", SEEDED)
settings.load_profile("seeded")

# test_surface.py runs it, with the game installed.
collect_ignore = ["released/kuhn_poker"]

SMALL_RUN = {"ppo.games": 64, "ppo.steps": 32, "ppo.minibatches": 4, "evaluation.games": 8, "evaluation.times": 1}


@pytest.fixture(scope="session", params=[listing.name for listing in LISTINGS])
def game(request):
    """Each registered game in turn."""
    return find_game(request.param)


@pytest.fixture(scope="session")
def train_briefly(tmp_path_factory):
    """A function that trains a bot for a moment, and returns the result."""

    def train(game, decisions=8192, settings=None, **arguments):
        out = tmp_path_factory.mktemp("run")
        return kortspill.train(game, out, decisions=decisions, settings={**SMALL_RUN, **(settings or {})}, **arguments)

    return train


@pytest.fixture(scope="session")
def uno_run(train_briefly):
    return train_briefly("uno", players=2, rules={"stacking": True}).folder
