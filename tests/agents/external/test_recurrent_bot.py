import copy

import numpy as np
import pytest

import kortspill
from kortspill import BotError, IllegalMoveError, KortspillError


def nth_legal(masks, numbers):
    """In each row, counting round."""
    return (masks.cumsum(axis=1) > (numbers % masks.sum(axis=1))[:, None]).argmax(axis=1)


class Counting:
    """Its move depends on all that its seat has observed in the game."""

    def __init__(self):
        self.batches = []

    def initial_state(self):
        return np.array([3, 0])

    def act_recurrent(self, observations, masks, states):
        self.batches.append(len(masks))
        states += np.stack([np.ones(len(masks), int), (observations > 0).sum(axis=1)], axis=1)
        return nth_legal(masks, states.sum(axis=1)), states


class CountingAlone:
    def reset(self):
        self.total = 3

    def act_batch(self, observations, masks):
        self.total += 1 + (observations > 0).sum()
        return nth_legal(masks, np.array([self.total]))


TABLE = {"players": 3, "rules": {"max_turns": 25}}


def test_it_plays_as_an_instance_for_each_seat_does_but_in_batches(monkeypatch):
    # Fewer tables than games, so that each is used again.
    monkeypatch.setattr("kortspill.eval.runner.TABLES", 8)
    bot = Counting()
    results = [kortspill.match("uno", "greedy", one, games=30, **TABLE) for one in (bot, CountingAlone)]
    assert len({(result.payoff, result.payoff_ci, result.capped) for result in results}) == 1
    assert np.mean(bot.batches) > 3


@pytest.mark.parametrize("bot", [Counting(), CountingAlone], ids=["recurrent", "an instance for each seat"])
def test_a_batch_gives_it_a_new_state_with_each_game(bot):
    env = kortspill.batch_env("uno", 4, **TABLE)
    step, games, totals, ended = env.reset(seed=1), np.arange(4), np.full((4, 3), 3), 0
    for _ in range(90):
        totals[games, step.seat] += 1 + (step.observation > 0).sum(axis=1)
        moves = env.bot_actions(bot)
        assert (moves == nth_legal(step.mask, totals[games, step.seat])).all()
        step = env.step(moves)
        totals[step.done] = 3
        ended += step.done.sum()
    assert ended > 4


def test_a_copy_of_an_environment_has_its_states():
    env = kortspill.gym_env("uno", opponents=Counting, players=3)
    env.reset(seed=1)
    env.step(env.action_masks().argmax())
    twin = copy.deepcopy(env)
    for _ in range(5):
        move = env.action_masks().argmax()
        assert (env.step(move)[0] == twin.step(move)[0]).all()


def test_loaded_it_keeps_one_state_until_reset():
    env = kortspill.env("uno")
    env.reset(seed=1)
    view, bots = env.view(env.agent_selection), [kortspill.load_bot(one, "uno") for one in (Counting, CountingAlone)]
    for _ in range(2):
        for bot in bots:
            bot.reset()
        first, second = ([bot.act(view) for _ in range(6)] for bot in bots)
        assert first == second
        assert len(set(first)) > 1


@pytest.mark.parametrize(
    ("answer", "kind", "message"),
    [
        (lambda masks, states: masks.argmax(axis=1)[:1], BotError, "must return the moves and the states"),
        (lambda masks, states: (masks.argmax(axis=1), states[:, 0]), BotError, "states like those it got"),
        (lambda masks, states: (masks.argmax(axis=1), states / 2), BotError, "int64 of .* not float64"),
        (lambda masks, states: (masks.argmin(axis=1), states), IllegalMoveError, "(?s)not legal.*in game 1 "),
    ],
)
def test_a_wrong_answer_is_named(answer, kind, message):
    class Wrong(Counting):
        def act_recurrent(self, observations, masks, states):
            return answer(masks, states)

    with pytest.raises(kind, match=message):
        kortspill.simulate("uno", Wrong, games=4)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({}, "needs initial_state"),
        ({"initial_state": lambda self: None}, "must give numbers"),
        ({"initial_state": lambda self: 0, "on_events": print}, "Remove on_events"),
    ],
)
def test_what_it_lacks_is_said_when_it_is_loaded(members, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.load_bot(type("Mine", (), {"act_recurrent": print, **members}), "uno")
