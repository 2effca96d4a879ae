"""Decisions a second on one core, with mask and observation, beside RLCard's Uno. Moves are random."""

import random
import statistics
import time
from collections.abc import Callable

import numba
import numpy as np
import rlcard

import kortspill
from kortspill.agents.rule_bot import any_move
from kortspill.envs.records import Ints
from kortspill.envs.registry import LISTINGS

ROUNDS, SECONDS, BATCH = 7, 0.7, 1024

# Plays a little, and returns how many decisions that was.
Player = Callable[[], int]


@numba.njit
def pick(masks: Ints, dice: Ints, actions: Ints) -> None:
    for row in range(len(masks)):
        actions[row] = any_move(None, masks[row], dice)


def rlcard_uno() -> Player:
    env = rlcard.make("uno", config={"seed": 0})

    def play() -> int:
        (state, _), decisions = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(random.choice(list(state["legal_actions"])))
            decisions += 1
        return decisions

    return play


def batched(game: str, players: int | None = None) -> Player:
    env = kortspill.batch_env(game, BATCH, players)
    step, dice, actions = env.reset(seed=0), np.arange(1, 5), np.zeros(BATCH, np.int64)

    def play() -> int:
        pick(step.mask, dice, actions)
        env.step(actions, out=step)
        return BATCH

    return play


def one_at_a_time(game: str, players: int) -> Player:
    env = kortspill.env(game, players)
    env.reset(seed=0)

    def play() -> int:
        for _ in range(100):
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.reset()
                observation = env.last()[0]
            env.step(random.choice(observation["action_mask"].nonzero()[0]))
        return 100

    return play


def rate(play: Player) -> float:
    start, decisions = time.perf_counter(), 0
    while time.perf_counter() - start < SECONDS:
        decisions += play()
    return decisions / (time.perf_counter() - start)


def main() -> None:
    peer = "RLCard uno, 2 players"
    players = {peer: rlcard_uno(), "batch_env uno, 2 players": batched("uno", 2)}
    players |= {f"batch_env {listing.name}": batched(listing.name) for listing in LISTINGS}
    players["env uno, 2 players"] = one_at_a_time("uno", 2)
    for play in players.values():
        play()
    # In turns, so that a busy moment on the machine hits them all.
    rounds = [{name: rate(play) for name, play in players.items()} for _ in range(ROUNDS)]
    medians = {name: statistics.median(rates[name] for rates in rounds) for name in players}
    for name, median in medians.items():
        print(f"{name:28} {median:12,.0f} decisions/s {median / medians[peer]:7.1f} x RLCard")


if __name__ == "__main__":
    main()
