"""Decisions a second on one core, with mask and observation, beside RLCard and OpenSpiel. Moves are random.

Each of our games is held against the peer that is most like it. None has the same rules. The seconds are CPU time.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable

import numba
import numpy as np
import pyspiel
import rlcard

import kortspill
from kortspill.envs.engine.registry import LISTINGS
from kortspill.envs.jit.primitives import count_bits, lowest_bit
from kortspill.envs.rulekit.rng import below
from kortspill.envs.spec.records import Ints

ROUNDS, SECONDS, BATCH = 7, 0.3, 256
GAMES = [listing.name for listing in LISTINGS]

# Plays a little, and returns how many decisions that was.
Player = Callable[[], int]


@numba.njit
def pick(masks: Ints, rng: Ints, actions: Ints) -> None:
    """A random legal move in each game. It reads eight cells at a time, so as to take little of the time."""
    padded = np.zeros(-(-masks.shape[1] // 8) * 8, np.int8)
    words = padded.view(np.int64)
    for row in range(len(masks)):
        count = 0
        for move in range(masks.shape[1]):
            padded[move] = masks[row, move]
        for word in words:
            count += count_bits(word)
        skipped, place = below(rng, count), 0
        while skipped >= count_bits(words[place]):
            skipped -= count_bits(words[place])
            place += 1
        word = words[place]
        for _ in range(skipped):
            word &= word - 1
        actions[row] = 8 * place + lowest_bit(word) // 8


def rlcard_uno() -> Player:
    env = rlcard.make("uno", config={"seed": 0})

    def play() -> int:
        (state, _), decisions = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(random.choice(list(state["legal_actions"])))
            decisions += 1
        return decisions

    return play


def open_spiel(name: str, **parameters: int) -> Player:
    game = pyspiel.load_game(name, parameters)

    def play() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                decisions += 1
            # Every card that chance can deal is as likely as the next.
            state.apply_action(random.choice(state.legal_actions()))
        return decisions

    return play


def batched(game: str, players: int | None = None) -> Player:
    env = kortspill.batch_env(game, BATCH, players)
    step, rng, actions = env.reset(seed=0), np.arange(1, 5), np.zeros(BATCH, np.int64)

    def play() -> int:
        pick(step.mask, rng, actions)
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
    start, decisions = time.process_time(), 0
    while time.process_time() - start < SECONDS:
        decisions += play()
    return decisions / (time.process_time() - start)


def main() -> None:
    peers = {
        "RLCard uno": rlcard_uno(),
        "OpenSpiel crazy_eights": open_spiel("crazy_eights", players=4),
        "OpenSpiel gin_rummy": open_spiel("gin_rummy"),
    }
    uno, eights, gin = peers
    nearest = {"uno": uno, "vri-atter": eights, "liverpool": gin, "remi": gin, "kort-og-lang": gin}
    ours = {"batch_env uno, 2 players": (batched("uno", 2), uno), "env uno, 2 players": (one_at_a_time("uno", 2), uno)}
    ours |= {f"batch_env {game}": (batched(game), nearest.get(game)) for game in sys.argv[1:] or GAMES}
    players = peers | {name: play for name, (play, _) in ours.items()}
    for play in players.values():
        play()
    # In turns, so that a busy moment on the machine hits them all.
    rounds = [{name: rate(play) for name, play in players.items()} for _ in range(ROUNDS)]
    for name in players:
        peer = ours[name][1] if name in ours else None
        ratio = f"{statistics.median(one[name] / one[peer] for one in rounds):7.1f} x {peer}" if peer else ""
        print(f"{name:26} {statistics.median(one[name] for one in rounds):12,.0f} decisions/s {ratio}")


if __name__ == "__main__":
    main()
