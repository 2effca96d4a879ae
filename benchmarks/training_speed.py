"""Decisions a second of Uno's recipe with one worker and with two, with updates, saving and measuring included."""

import argparse
import statistics
import tempfile

import kortspill


def rate(workers: int, seconds: float, players: int) -> float:
    with tempfile.TemporaryDirectory() as out:
        # One evaluation in this short run is a larger share of it than the recipe's six are of five minutes.
        settings = {"evaluation.times": 1}
        run = kortspill.train("uno", out, players=players, minutes=seconds / 60, workers=workers, settings=settings)
    return run.decisions / run.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="of each run")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--players", type=int, default=4)
    options = parser.parse_args()
    rate(1, 0.1, options.players)
    rounds = []
    for _ in range(options.rounds):
        one, two = (rate(workers, options.seconds, options.players) for workers in (1, 2))
        rounds.append((one, two, two / one))
        print(f"        one worker {one:7,.0f}/s   two {two:7,.0f}/s   {two / one:.2f} times", flush=True)
    one, two, ratio = map(statistics.median, zip(*rounds, strict=True))
    print(f"Median  one worker {one:7,.0f}/s   two {two:7,.0f}/s   {ratio:.2f} times")


if __name__ == "__main__":
    main()
