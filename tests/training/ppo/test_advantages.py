import numpy as np
import pytest

from kortspill.training.ppo.advantages import seat_advantages


def test_each_seat_follows_its_own_decisions_to_its_own_payoff():
    seats = np.array([[0], [1], [0], [0], [1], [0], [1]])
    values = np.array([[0.1], [0.2], [0.3], [0.4], [0.5], [0.6], [0.7]])
    rewards, done = np.zeros((7, 1, 2)), np.zeros((7, 1), bool)
    rewards[3, 0], done[3] = (1, -1), True
    advantages, known = seat_advantages(values, seats, rewards, done, gae_lambda=0.5)
    assert advantages[:, 0] == pytest.approx([0.2 + 0.5 * 0.4, -1.2, 0.1 + 0.5 * 0.6, 0.6, 0.2, 0, 0])
    assert known[:, 0].tolist() == [True] * 5 + [False] * 2


def test_a_reward_on_the_way_goes_to_each_seats_last_decision():
    seats, values = np.array([[0], [1], [0], [1]]), np.zeros((4, 1))
    rewards = np.zeros((4, 1, 2))
    rewards[1, 0] = 0.25, -0.25
    assert seat_advantages(values, seats, rewards, np.zeros((4, 1), bool), 0.5)[0][:, 0].tolist() == [0.25, -0.25, 0, 0]
