"""In what share of its deals a bot shows each absurd habit, with `expert` in the other seats.

python -m benchmarks.habits [GAME...] [--bot BOT]... [--deals 400] [--seed S]
"""

import argparse
import pkgutil
from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

import kortspill
from benchmarks.habits import Decisions

AT_ONCE = 50


def deals_of(game: str, players: int, rules: dict[str, Any], bot: str, seed: int) -> Iterator[Decisions]:
    """Seat 0's decisions, deal by deal. Each batch is played out, so that short games count no more than long ones."""
    env = kortspill.batch_env(game, AT_ONCE, players, rules)
    while True:
        step, seed = env.reset(seed), seed + 1
        playing, deals = np.ones(AT_ONCE, bool), dict[tuple[int, int], Decisions]()
        while playing.any():
            moves = np.where(step.seat == 0, env.bot_actions(bot), env.bot_actions("expert"))
            for row in np.flatnonzero(playing & (step.seat == 0)).tolist():
                view = env.view(row)
                deals.setdefault((row, view["deals"]), []).append((view, env.action_names[moves[row]]))
            step = env.step(moves)
            playing &= ~step.done
        yield from (deals[key] for key in sorted(deals))


def shares(deals: list[Decisions], habits: Callable[[Decisions], dict[str, bool]]) -> dict[str, float]:
    counts: Counter[str] = Counter()
    for deal in deals:
        counts.update({name: int(shown) for name, shown in habits(deal).items()})
    return {name: count / len(deals) for name, count in counts.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--bot", action="append")
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--seed", type=int, default=2028)
    asked = parser.parse_args()
    bots = asked.bot or ["hard-v1", "hard", "medium", "easy", "beginner"]
    print(f"| Game | Players | Habit | {' | '.join(f'`{bot}`' for bot in bots)} |")
    for found in pkgutil.iter_modules([str(Path(__file__).parent)]):
        module = import_module(f"benchmarks.habits.{found.name}") if found.name != "__main__" else None
        for game, players, rules in getattr(module, "TABLES", ()):
            if module and (game in asked.games or not asked.games):
                played = (list(islice(deals_of(game, players, rules, bot, asked.seed), asked.deals)) for bot in bots)
                columns = [shares(deals, module.habits) for deals in played]
                for habit in columns[0]:
                    cells = " | ".join(f"{column.get(habit, 0):.1%}" for column in columns)
                    print(f"| {game} {rules or ''} | {players} | {habit} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
