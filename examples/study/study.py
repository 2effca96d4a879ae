"""Does a Uno bot have to be trained under the family's challenge rule? A sweep, two tournaments and a plot.

python examples/study/study.py runs/study
"""

import csv
import sys
from pathlib import Path
from statistics import fmean

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from scipy import stats

import kortspill

CONFIG = Path(__file__).with_name("challenge.toml")
KEY, ANCHOR = "rules.challenge", "expert-v1"
WORDS, COLOURS = {True: "with challenges", False: "without"}, {True: "#0072b2", False: "#e69f00"}


def draw_curves(axes: Axes, sweep: kortspill.SweepResult) -> None:
    with (sweep.folder / "mean-curves.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["curve"] == f"payoff/{ANCHOR}"]
    for setting in sweep.settings:
        rule, own = setting.values[KEY], [row for row in rows if int(row["setting"]) == setting.number]
        millions = [int(row["decisions"]) / 1e6 for row in own]
        mean, low, high = ([float(row[name]) for row in own] for name in ("mean", "mean_low", "mean_high"))
        axes.plot(millions, mean, color=COLOURS[rule], marker=".", label=f"trained {WORDS[rule]}")
        axes.fill_between(millions, low, high, color=COLOURS[rule], alpha=0.2, linewidth=0)
    axes.set(xlabel="Millions of decisions", ylabel=f"Payoff against {ANCHOR}", title="Learning, under its own rule")
    axes.legend(frameon=False, loc="lower right")


def draw_ratings(axes: Axes, cups: dict[bool, kortspill.TournamentResult], trained: dict[str, bool]) -> None:
    for place, cup in enumerate(cups.values()):
        standings = {one.bot: one for one in cup.standings}
        for at, (name, rule) in enumerate(trained.items()):
            x, one = place + 0.7 * ((at + 0.5) / len(trained) - 0.5), standings[name]
            axes.plot([x, x], one.rating_ci, color=COLOURS[rule])
            axes.plot(x, one.rating, color=COLOURS[rule], marker="o", markersize=4)
    axes.set_xticks(range(len(cups)), [f"played {WORDS[rule]}" for rule in cups])
    axes.set(ylabel=f"Rating above {ANCHOR}", title="Each seed's bot, under both rules")


def main(out: Path, config: Path = CONFIG, games: int = 300_000) -> None:
    sweep = kortspill.sweep(config, out / "sweep", resume=True, progress=True)
    bots, trained = {}, {}
    for setting in sweep.settings:
        rule, (low, high) = setting.values[KEY], setting.score.payoff_ci
        print(f"Trained {WORDS[rule]}: payoff {setting.score.payoff:+.3f} ({low:+.3f} to {high:+.3f})")
        for run in setting.runs:
            name = f"{WORDS[rule]}, seed {run.seed}"
            bots[name], trained[name] = run.folder, rule

    # A seed that no run has, so that these deals are not the ones that ranked the settings.
    table = {"players": 2, "games": games, "seed": max(sweep.seeds) + 100, "anchor": ANCHOR, "progress": True}
    cups = {rule: kortspill.tournament("uno", bots, rules={"challenge": rule}, **table) for rule in WORDS}
    for played, cup in cups.items():
        rating = {one.bot: one.rating for one in cup.standings}
        own, other = ([rating[name] for name in bots if trained[name] == rule] for rule in (played, not played))
        # Each seed is one sample, and its two bots began with the same weights.
        low, high = stats.ttest_rel(own, other).confidence_interval()
        gap = fmean(own) - fmean(other)
        print(f"Played {WORDS[played]}: the bots trained so lead by {gap:+.1f} rating ({low:+.1f} to {high:+.1f})")

    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.4), layout="constrained")
    draw_curves(left, sweep)
    draw_ratings(right, cups, trained)
    for axes in (left, right):
        axes.axhline(0, color="grey", linestyle=":")
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(out / "study.png", dpi=110, metadata={"Software": None})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
