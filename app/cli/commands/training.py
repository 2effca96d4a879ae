"""The commands that train."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import kortspill
from kortspill.cli.arguments import (
    AsJson,
    Players,
    Rule,
    RulesFile,
    assignments,
    house_rules,
)

INTERRUPTED = 130

commands = typer.Typer()


@commands.command()
def train(
    config: Annotated[str, Argument(metavar="GAME|FILE.toml", help="A game, for its recipe, or a config of your own.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="A new folder for the run. Default: runs/GAME-N.")] = None,
    minutes: Annotated[float | None, Option(metavar="M", help="The budget in time.")] = None,
    decisions: Annotated[str | None, Option(metavar="N", help="The budget in decisions, such as 5e6.")] = None,
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="A config key, such as ppo.clip=0.1. Can be repeated."),
    ] = None,
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    seed: Annotated[int | None, Option(metavar="S", help="Decides the deals and the first weights.")] = None,
    as_json: AsJson = False,
) -> None:
    """Train a bot by self-play."""
    from kortspill.cli.output import show
    from kortspill.cli.results import training

    rules = house_rules(rules_file, rule)
    overrides = assignments([*(settings or ()), *([] if decisions is None else [f"decisions={decisions}"])])
    try:
        with redirect_stdout(sys.stderr):
            result = kortspill.train(
                config, out, players=players, rules=rules, minutes=minutes, seed=seed, settings=overrides, progress=True
            )
    except KeyboardInterrupt as interruption:
        print(f"Stopped. {interruption}", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    show(result, as_json, training.training)
