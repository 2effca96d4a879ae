import copy
from types import SimpleNamespace

import numpy as np
import pytest

import kortspill
from kortspill import KortspillError
from kortspill.agents.search.budget import Budget
from kortspill.agents.search.race import Race
from kortspill.agents.search.rollouts import Rollouts
from kortspill.envs.engine.seeds import REDEAL, origins, seed_words
from kortspill.envs.engine.variant import Variant
from kortspill.envs.views.view import write_view
from tests.support.playing import busy_variant, dealt

# Two Skips and then the 3 go out, while the other seat never moves. Any other order lets it play its last card.
SURE_WIN = {
    "game": "uno",
    "players": 2,
    "seat": 0,
    "hand": ["red-skip", "blue-skip", "blue-3"],
    "hand_sizes": [3, 1],
    "top": "red-3",
    "colour": "red",
    "known_cards": [[], ["wild"]],
}


class Last:
    def act(self, view):
        return [move for move in view["legal"] if move != "draw" or len(view["legal"]) == 1][-1]


def test_search_finds_the_win_that_its_base_misses():
    assert {kortspill.load_bot("greedy", "uno", seed).act(SURE_WIN) for seed in range(9)} == {
        "play red-skip",
        "play blue-3",
    }
    assert {kortspill.load_bot("search:greedy", "uno", seed).act(SURE_WIN) for seed in range(9)} == {"play red-skip"}


def test_search_wraps_a_trained_bot_and_a_users(uno_run):
    assert kortspill.load_bot(Last, "uno").act(SURE_WIN) == "play blue-3"
    assert kortspill.load_bot(f"search@48:{__name__}:Last", "uno").act(SURE_WIN) == "play red-skip"
    result = kortspill.match("uno", f"search@16:{uno_run}", "greedy", games=1, rules={"max_turns": 5})
    assert (result.players, result.rules["stacking"]) == (2, True)


def test_search_keeps_to_a_views_own_legal_moves():
    view = {**SURE_WIN, "legal": ["play blue-3", "draw", "play blue-skip"]}
    assert {kortspill.load_bot("search:random", "uno", seed).act(view) for seed in range(6)} <= set(view["legal"])


@pytest.fixture
def rolled_out(monkeypatch):
    """What each round of rollouts came to."""
    rounds, values = [], Rollouts.values
    monkeypatch.setattr(Rollouts, "values", lambda *given: rounds.append(values(*given)) or rounds[-1])
    return rounds


def test_a_redeal_changes_neither_a_searchs_move_nor_its_rollouts(game, rolled_out):
    tables = dealt(busy_variant(game, game.default_players, max_turns=20), 5, count=4)
    bot = kortspill.load_bot("search@32:greedy", game.name)
    for step in range(12):
        rows = tables.rows[~tables.over(tables.rows)]
        twin = copy.deepcopy(tables)
        twin.redeal(rows, twin.actors(rows), origins(seed_words(step, REDEAL), rows))
        twin.states["bot_rng"] = tables.states["bot_rng"]
        found = []
        for each in (twin, tables):
            rolled_out.clear()
            moves = bot.choose(each, rows)
            found.append([moves.tolist(), *(values.tolist() for values in rolled_out)])
        assert found[0] == found[1]
        tables.step(rows, moves)


def test_search_leaves_a_challenge_to_its_base():
    accused = {"top": "wild-draw4", "phase": "penalty", "pending": 4, "colour_before": "green", "hand_sizes": [3, 9]}
    view = {**SURE_WIN, **accused, "known_cards": [[], []]}
    assert kortspill.load_bot("search:greedy", "uno", 1).act(view) == "accept"


def test_a_rummy_rollout_ends_with_the_deal_and_counts_points():
    def values(rounds):
        tables = dealt(Variant.of("remi", 4, {"rounds": rounds}), 1)
        rollouts, first = Rollouts(tables.variant, kortspill.load_bot("greedy", "remi"), 8), np.zeros(40, np.int64)
        redeals = origins(seed_words(0, REDEAL), np.arange(40))
        return rollouts.values(tables.states, first, first + tables.masks[0].argmax(), redeals).tolist()

    assert values([1]) == values([1, 2, 3])
    assert min(values([1])) < -10 < 10 < max(values([1]))


def test_the_games_do_not_depend_on_the_batch(monkeypatch):
    arguments = {"players": 2, "games": 6, "rules": {"max_turns": 20}}
    result = kortspill.simulate("uno", "search@64:greedy", **arguments)
    monkeypatch.setattr("kortspill.agents.search.bot.ROLLOUTS_TOGETHER", 1)
    monkeypatch.setattr("kortspill.agents.search.rollouts.TABLES", 5)
    assert kortspill.simulate("uno", "search@64:greedy", **arguments).seat_win_rates == result.seat_win_rates


@pytest.mark.parametrize("rollouts", [16, 50, 333])
def test_a_budget_of_rollouts_is_kept(rolled_out, rollouts):
    view = {**SURE_WIN, "hand": ["wild", "wild-draw4", "red-1", "red-2"], "hand_sizes": [4, 5]}
    kortspill.load_bot(f"search@{rollouts}:greedy", "uno", 1).act(view)
    assert rollouts / 2 < sum(map(len, rolled_out)) <= rollouts


def test_a_budget_of_time_is_kept_even_within_a_rollout(monkeypatch):
    tables = dealt(Variant.of("uno"), 2)
    view = write_view(tables, 0, tables.states[0].actor)
    for milliseconds in (3, 2000):
        # A clock on which each look takes a millisecond.
        ticks = iter(range(10**6))
        clock = SimpleNamespace(monotonic=lambda ticks=ticks: next(ticks) / 1000)
        monkeypatch.setattr("kortspill.agents.search.bot.time", clock)
        monkeypatch.setattr("kortspill.agents.search.rollouts.time", clock)
        assert kortspill.load_bot(f"search@{milliseconds}ms:greedy", "uno", 1).act(view) in view["legal"]
        assert 3 <= next(ticks) <= milliseconds + 3


def test_the_base_move_stands_unless_the_evidence_is_good():
    def winner(gains):
        race, luck = Race(7, np.array([9])), np.arange(len(gains)) * 100.0
        race.add(np.stack([luck, luck + gains], axis=1))
        return race.winner()

    assert [winner([1] * 8), winner([1] * 7), winner([0] * 50), winner([5, -4.9] * 50)] == [9, 7, 7, 7]


def test_budgets_are_read():
    assert [Budget.parse(text).seconds for text in ("250MS", ".5s", "2s", "99")] == [0.25, 0.5, 2, None]


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        *((f"search@{budget}:expert", "budget for a move") for budget in ("", "0", "1.5", "0s", "9999s", "many")),
        ("search:search:expert", "within a search"),
        ("search:exprt", "Did you mean 'expert'"),
        ("search:", "Unknown bot"),
    ],
)
def test_what_is_no_search_is_refused(bot, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.load_bot(bot, "uno")
