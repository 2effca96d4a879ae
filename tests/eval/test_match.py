import dataclasses

import numpy as np
import pytest

import kortspill
from kortspill.agents.loading import variant_for
from kortspill.envs.engine.seeds import PLAY, TRAINING, VALIDATION, seed_words
from kortspill.eval.runner import Runner
from kortspill.eval.statistics import estimate_mean


def test_the_interval_is_students():
    assert estimate_mean(np.array([0.1, 0.2, 0.3, 0.4]), -1, 1)[1] == pytest.approx((0.04457, 0.45543), abs=1e-5)
    assert estimate_mean(np.array([0.5]), -1, 1) == (0.5, (-1, 1))


def test_a_few_wins_out_of_a_few_are_no_certainty():
    assert estimate_mean(np.ones(3), -1, 1)[1][0] < 0
    assert estimate_mean(np.zeros(100), 0, 1)[1] == pytest.approx((0, 0.0362), abs=1e-4)


def test_the_interval_of_a_match_covers_the_truth_about_95_times_in_100():
    truth = kortspill.match("vri-atter", "expert", "greedy", games=100_000, seed=1000).payoff
    intervals = [
        kortspill.match("vri-atter", "expert", "greedy", games=200, seed=seed).payoff_ci for seed in range(200)
    ]
    assert 0.91 <= np.mean([low <= truth <= high for low, high in intervals]) <= 0.99


def test_replayed_deals_cancel_all_luck_between_equal_bots():
    result = kortspill.match("uno", "greedy", "greedy", players=3, games=100)
    assert (result.games, result.payoff_ci) == (102, (0, 0))
    assert (result.win_rate, result.loss_rate) == pytest.approx((1 / 3, 1 / 3))


def test_the_result_depends_on_the_seed_and_not_on_the_batch(monkeypatch):
    result = kortspill.match("uno", "expert", "greedy", games=200, seed=1)
    assert dataclasses.replace(kortspill.match("uno", "expert", "greedy", games=200, seed=2), seed=1) != result
    monkeypatch.setattr("kortspill.eval.runner.TABLES", 7)
    assert kortspill.match("uno", "expert", "greedy", games=200, seed=1) == result


def test_training_validation_and_matches_have_their_own_deals():
    assert len({tuple(seed_words(seed, use)) for seed in range(3) for use in (PLAY, TRAINING, VALIDATION)}) == 9


def test_a_simulation_counts_turns_caps_and_seats_from_the_dealer():
    stopped = kortspill.simulate("vri-atter", "greedy", players=3, rules={"max_turns": 1}, games=2000)
    assert (stopped.mean_turns, stopped.median_turns, stopped.capped) == (1, 1, 1)
    # Only the first player has moved, and has mostly shed a card.
    assert stopped.seat_win_rates[0] > 0.7
    assert sum(stopped.seat_win_rates) == pytest.approx(1)
    assert kortspill.simulate("uno", rules={"max_turns": 2, "target": 9000, "max_deals": 5}, games=9).mean_turns == 10


def test_penalty_points_are_shown_where_a_game_has_them(tmp_path):
    assert kortspill.match("uno", "expert", "greedy", games=4).penalty_points is None
    table = {"players": 3, "rules": {"rounds": [1]}, "games": 60}
    result = kortspill.match("remi", "greedy", "random", **table)
    assert result.penalty_points_ci[1] < result.opponent_penalty_points_ci[0] < result.opponent_penalty_points
    best, worst = kortspill.tournament("remi", ["greedy", "random"], workers=1, out=tmp_path, **table).standings
    assert best.penalty_points_ci[1] < worst.penalty_points
    assert f"{best.penalty_points:.1f}" in (tmp_path / "report.html").read_text(encoding="utf-8")
    simulated = kortspill.simulate("remi", "greedy", record=tmp_path / "games", **table | {"games": 1})
    scores = kortspill.replay(tmp_path / "games" / "game-0001.json").view(-1, 0)["scores"]
    assert simulated.penalty_points == pytest.approx(np.mean(scores))


def test_hurried_games_are_the_same_games(uno_run):
    variant, bots = variant_for(
        "uno", ["expert", "random", uno_run], 3, {"target": 60, "jump_in": True, "max_turns": 99}
    )
    seating = np.random.default_rng(0).integers(3, size=(40, 3))
    plain, hurried = (Runner(variant, bots, 1, hurried=flag).play(seating, np.arange(40)) for flag in (False, True))
    assert (plain.places.tolist(), plain.turns.tolist()) == (hurried.places.tolist(), hurried.turns.tolist())
    assert hurried.moves[0] == 0 < hurried.moves[2] < plain.moves[2]


def test_a_few_equal_deals_leave_the_interval_wide():
    result = kortspill.match("uno", "greedy", "greedy", players=2, games=6)
    assert (result.payoff, result.payoff_ci) == (0, (-1, 1))
