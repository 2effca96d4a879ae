"""Strength against wall time in two-player Uno, on one core: our recipe beside MaskablePPO with its defaults.

MaskablePPO trains on the native VecEnv against `expert`, the very bot that both are measured against. Ours only
plays itself, in a new run for each budget, and its time is that of the whole call, with its own evaluations.
"""

import argparse
import tempfile
import time

import torch
from sb3_contrib import MaskablePPO

import kortspill

ENVS = 8
# As shares of MaskablePPO's time.
OUR_BUDGETS = (1 / 120, 1 / 60, 1 / 24)
ITS_MARKS = (1 / 20, 1 / 5, 1 / 2, 1)


def show(trainer: str, seconds: float, decisions: int, bot: object, games: int) -> kortspill.MatchResult:
    match = kortspill.match("uno", bot, "expert", players=2, games=games, seed=1)
    low, high = match.win_rate_ci
    print(f"{trainer:12}{seconds:6.0f} s{decisions:12,}   {match.win_rate:.1%} ({low:.1%} to {high:.1%})", flush=True)
    return match


def ours(seconds: float, games: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        run = kortspill.train("uno", out, players=2, minutes=seconds / 60, settings={"evaluation.times": 1})
        spent = time.perf_counter() - start
        return spent, show("kortspill", spent, run.decisions, out, games).win_rate


def theirs(seconds: float, games: int) -> float:
    """Its highest win rate at any mark."""
    model = MaskablePPO("MlpPolicy", kortspill.vec_env("uno", ENVS, players=2, opponents="expert"), seed=0)
    spent, win_rates = 0.0, []
    for mark in ITS_MARKS:
        while spent < mark * seconds:
            start = time.perf_counter()
            model.learn(ENVS * model.n_steps, reset_num_timesteps=False)
            spent += time.perf_counter() - start
        win_rates.append(show("MaskablePPO", spent, model.num_timesteps, kortspill.from_sb3(model), games).win_rate)
    return max(win_rates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="for MaskablePPO")
    parser.add_argument("--games", type=int, default=20_000, help="in each measurement")
    options = parser.parse_args()
    seconds = 60 * options.minutes
    torch.set_num_threads(1)
    # Compile the game and load the libraries off the clock.
    with tempfile.TemporaryDirectory() as out:
        kortspill.train("uno", out, decisions=1, settings={"evaluation.games": 4})

    print(f"{'Trainer':12}{'Time':>8}{'Decisions':>12}   Wins against expert (95% interval)")
    runs = [ours(share * seconds, options.games) for share in OUR_BUDGETS]
    target = theirs(seconds, options.games)
    if enough := [spent for spent, win_rate in runs if win_rate >= target]:
        print(f"Ours reached MaskablePPO's best in {enough[0]:.0f} s: 1/{seconds / enough[0]:.0f} of its time.")
    else:
        print("Ours did not reach MaskablePPO's best within these budgets.")


if __name__ == "__main__":
    main()
