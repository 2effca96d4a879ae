import numpy as np
import pytest

import kortspill
from kortspill import KortspillError
from kortspill.agents.loading import load_checkpoint
from kortspill.envs.engine.registry import find_game
from kortspill.envs.views.view import read_view
from kortspill.training.config.resolve import resolve_config
from kortspill.training.ppo.search_teacher import SearchTeacher
from tests.agents.search.test_search import SURE_WIN


def test_it_teaches_a_share_of_the_games_a_move_that_the_network_misses():
    config = resolve_config("uno", {"ppo.games": 100, "search": {"games": 0.04, "weight": 3}})
    start = load_checkpoint("hard-v1", find_game("uno"))
    # With no weights, the network's move is the first legal one.
    teacher = SearchTeacher(config, start.metadata, {name: 0 * one for name, one in start.weights.items()})
    assert (np.flatnonzero(teacher.weights).tolist(), teacher.weights.max()) == ([12, 37, 62, 87], 3)
    tables = read_view(SURE_WIN | {"hand": ["red-3", "red-skip"], "hand_sizes": [2, 1]}).tables
    assert tables.game.moves.names[tables.masks[0].argmax()] == "play red-3"
    assert tables.game.moves.names[teacher.choose(tables, tables.rows)[0]] == "play red-skip"


def test_the_searchs_choices_change_what_a_run_learns_at_any_table(train_briefly):
    def weights(weight):
        settings = {"search": {"games": 0.05, "rollouts": 16, "weight": weight}}
        run = train_briefly("uno", 2048, settings, any_rules=True, start_from="hard")
        learned = kortspill.load_bot(run.folder / "latest.safetensors").checkpoint.weights
        return np.concatenate([one.ravel() for one in learned.values()])

    assert (weights(5) == weights(5)).all()
    assert (weights(5) != weights(50)).any()


def test_only_our_own_learner_takes_it():
    with pytest.raises(KortspillError, match="can teach only"):
        resolve_config("uno", {"algorithm": "maskable-ppo", "search.games": 0.1})
