"""Decisions a second of Uno's recipe with one worker and with two, with updates, saving and measuring included.

Two separate runs side by side show what the machine's second core can give at most.
"""

import argparse
import statistics
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import kortspill


def rate(workers: int, seconds: float, players: int) -> float:
    with tempfile.TemporaryDirectory() as out:
        # One evaluation in this short run is a larger share of it than the recipe's six are of five minutes.
        settings = {"evaluation.times": 1}
        run = kortspill.train("uno", out, players=players, minutes=seconds / 60, workers=workers, settings=settings)
    return run.decisions / run.seconds


def show(label: str, one: float, two: float, ratio: float, apart: float) -> None:
    print(
        f"{label:8}one worker {one:7,.0f}/s   two {two:7,.0f}/s   {ratio:.2f} times   two apart {apart:.2f}", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="of each run")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--players", type=int, default=4)
    options = parser.parse_args()
    same = options.seconds, options.players
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(rate, (1, 1), (0.1, 0.1), [options.players] * 2))
        rate(1, 0.1, options.players)
        rounds = []
        for _ in range(options.rounds):
            one, two = rate(1, *same), rate(2, *same)
            apart = sum(run.result() for run in [pool.submit(rate, 1, *same) for _ in range(2)])
            rounds.append((one, two, two / one, apart / one))
            show("", *rounds[-1])
    show("Median", *map(statistics.median, zip(*rounds, strict=True)))


if __name__ == "__main__":
    main()
