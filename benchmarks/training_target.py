"""The seconds that training needs to win a share of two-player Uno against `expert`, for each of several seeds.

The learning rate falls over a run's budget, so each budget is a run of its own. The seconds are the CPU time of the
whole run on one core, and so hold on a busy machine. The bot then plays deals that the run has not seen.
"""

import argparse
import statistics
import tempfile
import time

import kortspill

SETTINGS = {
    # It would rule out the hoarding of cards that wins between two.
    "restraint": False,
    # So short a run gains from more and longer steps than the recipe takes.
    "ppo.steps": 48,
    "ppo.minibatches": 24,
    "ppo.learning_rate": 5e-3,
    "ppo.hidden_learning_rate": 0.025,
    "ppo.value_weight": 2.0,
    "ppo.entropy": 0.03,
    "ppo.forgetful_games": 0,
    "evaluation.times": 1,
    "evaluation.games": 4,
}


def run(decisions: int, seed: int, games: int, expert_games: float) -> tuple[float, float]:
    """The seconds and the win rate."""
    settings = SETTINGS | {"opponents.bot_games": expert_games}
    with tempfile.TemporaryDirectory() as out:
        start = time.process_time()
        kortspill.train("uno", out, players=2, decisions=decisions, seed=seed, settings=settings)
        seconds = time.process_time() - start
        return seconds, kortspill.match("uno", out, "expert", games=games, seed=seed).win_rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", type=float, default=0.6, help="a win rate")
    parser.add_argument("--millions", type=float, nargs="+", default=[4, 6, 9], help="the budgets, in decisions")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    parser.add_argument("--games", type=int, default=20_000, help="in each measurement")
    parser.add_argument("--expert-games", type=float, default=0.7, help="its share of training; 0 is self-play")
    options = parser.parse_args()
    # Compile the game and load the libraries off the clock.
    run(1, 0, 4, options.expert_games)
    needed = []
    for seed in options.seeds:
        for millions in options.millions:
            seconds, win_rate = run(round(millions * 1e6), seed, options.games, options.expert_games)
            print(f"seed {seed}{millions:6g} million{seconds:6.0f} s   {win_rate:.1%}", flush=True)
            if win_rate >= options.target:
                needed.append(seconds)
                break
    median = f", in a median of {statistics.median(needed):.0f} s" if needed else ""
    print(f"{len(needed)} of {len(options.seeds)} seeds reached {options.target:.0%}{median}.")


if __name__ == "__main__":
    main()
