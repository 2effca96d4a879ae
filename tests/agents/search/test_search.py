import copy
from types import SimpleNamespace

import numpy as np
import pytest

import kortspill
from kortspill import KortspillError
from kortspill.agents.neural.restraint import restrained_masks
from kortspill.agents.search import python_rollouts
from kortspill.agents.search import race as racing
from kortspill.agents.search.budget import Budget
from kortspill.agents.search.searcher import ENTRANT, RACE, Searcher
from kortspill.envs.engine.seeds import REDEAL, origins, seed_words
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import NONE
from kortspill.envs.views.view import read_view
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
def races(monkeypatch):
    """The working space of each search, as its race left it."""
    spaces, race = [], Searcher.race
    monkeypatch.setattr(Searcher, "race", lambda *given: spaces.append(race(*given)) or spaces[-1])
    return spaces


@pytest.mark.parametrize("base", ["greedy", "hard"])
def test_the_hidden_cards_change_neither_a_searchs_move_nor_its_rollouts(game, base, races):
    """A kit and the trainer search from the real state, and a bot in Python from its view."""
    tables = dealt(busy_variant(game, game.default_players, max_turns=20), 5, count=4)
    bot = kortspill.load_bot(f"search@32:{base}", game.name)
    for step in range(12):
        rows = tables.rows[~tables.over(tables.rows)]
        twin, proposed = copy.deepcopy(tables), bot.base.choose(copy.deepcopy(tables), rows)
        twin.redeal(rows, twin.actors(rows), origins(seed_words(step, REDEAL), rows))
        races.clear()
        moves = bot.choose(tables, rows)
        from_views = [space.entrants.tobytes() for space in races]
        races.clear()
        for row, base_move, move in zip(rows, proposed, moves, strict=True):
            if tables.masks[row].sum() > 1:
                rng = tables.states["bot_rng"][row]
                assert bot.searcher.move(twin.states[row:][:1], twin.masks[row], int(base_move), rng) == move
        assert [space.entrants.tobytes() for space in races] == from_views
        tables.step(rows, moves)


def test_search_leaves_a_challenge_to_its_base():
    accused = {"top": "wild-draw4", "phase": "penalty", "pending": 4, "colour_before": "green", "hand_sizes": [3, 9]}
    view = {**SURE_WIN, **accused, "known_cards": [[], []]}
    assert kortspill.load_bot("search:greedy", "uno", 1).act(view) == "accept"


def test_a_rummy_rollout_ends_with_the_deal_and_counts_points():
    def race(rounds):
        tables = dealt(Variant.of("remi", 4, {"rounds": rounds}), 1)
        searcher, mask = Searcher(tables.game, "greedy", Budget(40)), tables.masks[0]
        return searcher.race(tables.states, mask, int(mask.argmax()), NONE, np.arange(4)).entrants

    assert race([1]).tolist() == race([1, 2, 3]).tolist()
    assert race([1])["squares"].max() > 0.1


def test_the_games_do_not_depend_on_the_batch_or_on_the_calls(monkeypatch):
    def turns():
        result = kortspill.simulate("uno", "search@64:hard", players=2, games=6)
        return result.mean_turns, result.seat_win_rates

    whole = turns()
    monkeypatch.setattr("kortspill.agents.search.searcher.MOST_IN_A_CALL", 3)
    monkeypatch.setattr("kortspill.eval.runner.TABLES", 2)
    assert turns() == whole


WIDE = {**SURE_WIN, "hand": ["wild", "wild-draw4", "red-1", "red-2"], "hand_sizes": [4, 5], "known_cards": [[], []]}


@pytest.mark.parametrize("rollouts", [16, 50, 333])
def test_a_budget_of_rollouts_is_kept(races, rollouts):
    kortspill.load_bot(f"search@{rollouts}:greedy", "uno", 1).act(WIDE)
    assert rollouts / 2 < races[0].race[0].rollouts <= rollouts


def test_a_budget_of_rollouts_is_kept_over_a_users_bot(monkeypatch):
    counts, roll_out = [], python_rollouts.roll_out
    monkeypatch.setattr(python_rollouts, "roll_out", lambda *given: counts.append(len(given[3])) or roll_out(*given))
    kortspill.load_bot(f"search@50:{__name__}:Last", "uno", 1).act(WIDE | {"rules": {"max_turns": 9}})
    assert 25 < sum(counts) <= 50


@pytest.mark.parametrize("base", ["greedy", f"{__name__}:Last"])
def test_a_budget_of_time_is_kept(monkeypatch, base):
    for milliseconds in (3, 40):
        # A clock on which each look takes a millisecond.
        ticks = iter(range(10**6))
        clock = SimpleNamespace(monotonic=lambda ticks=ticks: next(ticks) / 1000)
        monkeypatch.setattr("kortspill.agents.search.searcher.time", clock)
        monkeypatch.setattr("kortspill.agents.search.python_rollouts.time", clock)
        kortspill.load_bot(f"search@{milliseconds}ms:{base}", "uno", 1).act(WIDE)
        assert milliseconds <= next(ticks) <= milliseconds + 3


def winner(gains, logit=0.0):
    """Of a race in which the move 1 challenges the move 0, whose logit is 0."""
    race, entrants, legal = np.zeros(1, RACE)[0], np.zeros(2, ENTRANT), np.ones(2, np.int8)
    race.convincing = 1
    racing.enter(race, entrants, 0, legal, 0 * legal, legal, np.array([0, logit]))
    for luck, gain in enumerate(gains):
        entrants["score"] = luck, luck + gain
        racing.add_redeal(race, entrants)
    return racing.winner(race, entrants)


def test_the_base_move_stands_unless_the_evidence_is_good():
    assert [winner([1] * 8), winner([1] * 7), winner([0] * 50), winner([5, -4.9] * 50)] == [1, 0, 0, 0]


def test_a_move_that_the_network_dislikes_has_to_gain_more():
    assert [winner([0.01] * 8, -1), winner([0.01] * 8, -10), winner([0.1] * 8, -1000)] == [1, 0, 1]


def test_master_spends_a_count_of_choices_that_a_larger_network_cuts(races):
    master = kortspill.load_bot("master:hard", "uno", 1)
    master.act(WIDE)
    budget, metadata = master.searcher.settings.steps, master.base.checkpoint.metadata
    assert budget / 10 < races[0].progress[0].steps <= budget + 100
    large = SimpleNamespace(temperature=0, shapes=metadata.shapes, weight_count=400_000)
    assert master.budget.settings(master.game, large).steps == budget // 10


def test_master_applies_to_any_bot(uno_run):
    for base in ("greedy", "hard-v1", uno_run, f"{__name__}:Last"):
        assert kortspill.load_bot(f"Master:{base}", "uno", 1).act(SURE_WIN) == "play red-skip"
    assert kortspill.advise(SURE_WIN, "master").move == "play red-skip"


def test_master_tells_what_a_move_gives_away():
    master, position = kortspill.load_bot("master", "uno", 1), read_view(SURE_WIN)
    win, loss = (master.game.moves.index[name] for name in ("play red-skip", "play blue-3"))
    assert [master.appraise(position, move) for move in (win, loss)] == [(win, 0), (win, 2)]


def test_budgets_are_read():
    assert [Budget.parse(text).seconds for text in ("250MS", ".5s", "2s", "99")] == [0.25, 0.5, 2, None]


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        *((f"search@{budget}:expert", "budget for a move") for budget in ("", "0", "1.5", "0s", "9999s", "many")),
        ("search:search:expert", "within a search"),
        ("search:master", "within a search"),
        ("master:search:expert", "within a search"),
        ("easy:master", "searches at play time"),
        ("search:exprt", "Did you mean 'expert'"),
        ("search:", "Unknown bot"),
    ],
)
def test_what_is_no_search_is_refused(bot, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.load_bot(bot, "uno")


def test_in_rummy_no_move_that_the_restraint_rules_out_is_tried(races):
    tables = dealt(Variant.of("remi", 3, {"contracts": ["RRR!"], "max_buy": 15}), 1)
    master, narrowed = kortspill.load_bot("master", "remi"), 0
    for _ in range(40):
        races.clear()
        allowed, move = restrained_masks(tables, tables.rows)[0], master.choose(tables, tables.rows)
        narrowed += allowed.sum() < tables.masks[0].sum()
        assert all(allowed[space.entrants["move"][: 1 + space.race[0].entered]].all() for space in races)
        tables.step(tables.rows, move)
    assert narrowed > 5
