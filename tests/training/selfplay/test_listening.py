"""Training against a user's bot that reads events."""

import signal

import pytest

import kortspill
from kortspill.training.selfplay.arena import Arena
from tests.conftest import SMALL_RUN
from tests.support.small_runs import before_call, outcome, train

BOT = """
class Counter:
    ends = 0

    def reset(self):
        self.kinds = []

    def on_events(self, events):
        self.kinds += [event["kind"] for event in events]
        Counter.ends += self.kinds[-1:] == ["game-over"]

    def act(self, view):
        assert self.kinds[0] == "new-deal"
        return view["legal"][len(self.kinds) % len(view["legal"])]
"""


@pytest.fixture
def counter(tmp_path, monkeypatch):
    (tmp_path / "counting_bot.py").write_text(BOT)
    monkeypatch.syspath_prepend(tmp_path)
    return "counting_bot:Counter"


def test_a_response_is_trained_against_it(counter, tmp_path):
    from counting_bot import Counter

    Counter.ends, settings = 0, SMALL_RUN | {"ppo.games": 8, "ppo.steps": 64, "evaluation.games": 2}
    arguments = {"players": 2, "rules": {"max_turns": 8}, "decisions": 1, "games": 2}
    kortspill.exploit("uno", counter, tmp_path / "run", settings=settings, **arguments)
    assert Counter.ends > 20, "more than in the matches that measure it"


def test_a_resumed_run_tells_it_each_game_from_the_start(counter, tmp_path, monkeypatch):
    settings = {"decisions": 500, "opponents": {"bot_games": 0.5, "bots": [counter]}}
    train(tmp_path / "unbroken", settings)
    before_call(monkeypatch, Arena, "begin_update", 1, lambda *_: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", settings)
    kortspill.train(tmp_path / "broken", resume=True)
    assert outcome(tmp_path / "broken") == outcome(tmp_path / "unbroken")
