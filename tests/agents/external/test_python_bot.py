import contextlib
import copy
import gc
import json
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import kortspill
from kortspill import IllegalMoveError, KortspillError
from kortspill.agents.external.faults import BotError
from kortspill.envs.engine.variant import Variant
from tests.support.playing import dealt


class First:
    def act(self, view):
        return view["legal"][0]


class FirstInBatch:
    def act_batch(self, observations, masks):
        return masks.argmax(axis=1)


class Stateful(First):
    def reset(self):
        self.seats, self.turns = set(), 0

    def act(self, view):
        self.seats.add(view["seat"])
        assert len(self.seats) == 1, "one instance plays two seats"
        assert view["turns"] >= self.turns, "no reset between games"
        self.turns = view["turns"]
        return super().act(view)


def test_every_form_of_the_same_bot_plays_the_same(monkeypatch):
    monkeypatch.setattr("kortspill.eval.runner.TABLES", 4)
    forms = [First(), First, FirstInBatch(), Stateful, Stateful(), lambda: First()]
    results = [kortspill.simulate("uno", form, players=3, games=12) for form in forms]
    assert len({(result.mean_turns, *result.seat_win_rates) for result in results}) == 1


def test_a_loaded_batch_bot_answers_a_view():
    env = kortspill.env("uno")
    env.reset(seed=1)
    view = env.view(env.agent_selection)
    assert kortspill.load_bot(FirstInBatch, "uno").act(view) == view["legal"][0]
    with pytest.raises(KortspillError, match="plays vri-atter"):
        kortspill.load_bot("greedy", "vri-atter").act(view)
    with pytest.raises(KortspillError, match="no legal move"):
        kortspill.load_bot("greedy", "uno").act({**view, "legal": []})


@pytest.mark.parametrize(
    ("method", "answer", "message"),
    [
        ("act", "fly", "'fly' is not legal for Bad"),
        ("act", "swap +9", "is not legal for Bad"),
        ("act", 3, "must return the name of a move"),
        ("act_batch", [-1], "-1 is not legal for Bad"),
        ("act_batch", [0.5], "must return 1 action numbers"),
    ],
)
def test_a_bad_move_names_the_bot(method, answer, message):
    bad = type("Bad", (), {method: lambda self, *arguments: answer})
    with pytest.raises(IllegalMoveError, match=message):
        kortspill.simulate("uno", bad, games=1)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("exprt", "Did you mean 'expert'"),
        ("no_such_module:Bot", "Cannot import"),
        ("json:lods", "Did you mean 'loads'"),
        ("json:loads", "needs arguments"),
        ("math:pi", "is no bot"),
        ("runs/missing", "no run folder"),
        ("", "Unknown bot"),
    ],
)
def test_what_is_no_bot_is_refused(bot, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.load_bot(bot, "uno")


def spin():
    while True:
        with contextlib.suppress(Exception):
            sum(range(1000))


def swallow_the_alarm():
    with contextlib.suppress(BaseException):
        threading.Event().wait()
    return "draw"


@pytest.mark.parametrize(
    ("misdeed", "message"),
    [
        (lambda: 1 / 0, r"Bad raised ZeroDivisionError: division by zero \(test_python_bot.py, line \d+\)"),
        (sys.exit, "Bad raised SystemExit"),
        (spin, "Bad gave no answer in 0.3 seconds"),
        (threading.Event().wait, "Bad gave no answer"),
        (swallow_the_alarm, "Bad gave no answer"),
        (lambda: "fly", "'fly' is not legal for Bad"),
    ],
)
def test_a_fault_names_the_bot_with_the_view_and_seed_that_repeat_it(monkeypatch, misdeed, message):
    class Bad:
        def act(self, view):
            hand, move = view.pop("hand"), view["legal"][0]
            return misdeed() if "red-7" in hand else move

    monkeypatch.setenv("KORTSPILL_MOVE_SECONDS", "0.3")
    handler = signal.getsignal(signal.SIGALRM)
    with pytest.raises(BotError, match=message) as fault:
        kortspill.match("uno", Bad, "greedy", games=8, seed=5)
    *_, where, _, view = str(fault.value).splitlines()
    assert where == f"It happened in game {fault.value.game_number} with seed 5."
    with pytest.raises(BotError, match=message):
        kortspill.load_bot(Bad, "uno").act(json.loads(view))
    assert (signal.getsignal(signal.SIGALRM), signal.getitimer(signal.ITIMER_REAL)) == (handler, (0, 0))


def test_a_hang_is_noticed_outside_the_main_thread(monkeypatch):
    monkeypatch.setenv("KORTSPILL_MOVE_SECONDS", "0.1")
    released = threading.Event()
    stuck = type("Stuck", (), {"act": lambda self, view: released.wait()})
    with ThreadPoolExecutor() as pool, pytest.raises(BotError, match="Stuck gave no answer"):
        pool.submit(kortspill.simulate, "uno", stuck, games=1).result()
    released.set()


def test_the_game_that_a_batch_bot_fails_in_is_found():
    class Bad(FirstInBatch):
        def act_batch(self, observations, masks):
            assert not masks[:, kortspill.env("uno").action_names.index("play red-7")].any()
            return super().act_batch(observations, masks)

    with pytest.raises(BotError) as fault:
        kortspill.simulate("uno", Bad, games=50)
    assert "play red-7" in fault.value.view["legal"]


def test_a_bot_that_wrecks_what_it_is_given_spoils_nothing():
    class Vandal:
        def act(self, view):
            move = view["legal"][0]
            for value in (*view.values(), view):
                getattr(value, "clear", list)()
            return move

    class BatchVandal:
        def act_batch(self, observations, masks):
            moves = masks.argmax(axis=1)
            observations[:], masks[:] = 0, 0
            return moves

    results = [kortspill.simulate("uno", bot, games=3) for bot in (First, Vandal, BatchVandal)]
    assert len({(result.mean_turns, *result.seat_win_rates) for result in results}) == 1
    env = kortspill.env("uno")
    env.reset(seed=1)
    view = env.view(env.agent_selection)
    kortspill.load_bot(Vandal, "uno").act(view)
    assert view == env.view(env.agent_selection)


def test_the_players_at_a_table_are_copied_with_it_and_go_with_it():
    bot, tables = kortspill.load_bot(Stateful, "uno"), dealt(Variant.of("uno"), 0)
    bot.choose(tables, tables.rows)
    copied_bot, copied_tables = copy.deepcopy((bot, tables))
    assert list(copied_bot._seated) == [copied_tables]
    del tables
    gc.collect()
    assert not bot._seated


def test_the_game_that_a_batch_bot_hangs_in_is_found(monkeypatch):
    monkeypatch.setenv("KORTSPILL_MOVE_SECONDS", "0.2")
    red_7 = kortspill.env("uno").action_names.index("play red-7")

    class Stuck(FirstInBatch):
        def act_batch(self, observations, masks):
            if masks[:, red_7].any():
                threading.Event().wait()
            return super().act_batch(observations, masks)

    with pytest.raises(BotError, match="gave no answer") as fault:
        kortspill.simulate("uno", Stuck, games=200)
    assert "play red-7" in fault.value.view["legal"]


@pytest.mark.parametrize(("given", "meant"), [("mybot.py", "mybot:NAME"), ("bots/mybot.py:Bot", "mybot:Bot")])
def test_a_bot_named_by_its_file_is_told_how_to_name_it(given, meant):
    with pytest.raises(KortspillError, match=f"write {meant}"):
        kortspill.load_bot(given, "uno")
