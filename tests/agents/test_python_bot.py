import pytest

import kortspill
from kortspill import IllegalMoveError, KortspillError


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
