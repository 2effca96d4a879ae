"""Draw a run's wins against its evaluation's opponents, over time. The README's is of the run of training_memory.py."""

import argparse
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.ticker import PercentFormatter
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from kortspill.eval.wording import table_in_words
from kortspill.training.config.resolve import resolve_config
from kortspill.training.run.folder import CONFIG, CURVES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("picture", type=Path)
    options = parser.parse_args()
    config, curves = resolve_config(options.run / CONFIG), EventAccumulator(str(options.run / CURVES)).Reload()
    table, start = config.variants()[0], curves.Scalars("ppo/entropy")[0].wall_time
    figure, axes = plt.subplots(figsize=(7, 3.2), layout="constrained")
    for opponent in config.evaluation.opponents:
        points = curves.Scalars(f"win_rate/{opponent}")
        minutes = [(point.wall_time - start) / 60 for point in points]
        axes.plot(minutes, [point.value for point in points], marker=".", label=f"against {opponent}")
    axes.axhline(1 / table.players, color="grey", linestyle=":", label="even")
    axes.set(xlabel="Minutes of training", ylabel=f"Wins in {config.evaluation.games:,} games", xlim=(0, None))
    axes.set_title(table_in_words(table))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False, ncols=3)
    figure.savefig(options.picture, dpi=110, metadata={"Software": None})


if __name__ == "__main__":
    main()
