"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

BOT_HELP = (
    "random, greedy, expert, expert-v1, easy, medium, hard, search:BOT, "
    "a run folder, a checkpoint, an exported folder or module:name."
)

GameName = Annotated[str, Argument(metavar="GAME", help="A name that `kortspill games` lists.")]
BestBot = Annotated[str | None, Option("--bot", metavar="BOT", help=f"{BOT_HELP} Default: hard.")]
Players = Annotated[
    int | None, Option(metavar="N", help="The number of players. Default: a trained bot's, or the game's.")
]
Rule = Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="A house rule. Can be repeated.")]
RulesFile = Annotated[Path | None, Option("--rules", metavar="FILE.toml", help="House rules from a file.")]
Games = Annotated[int, Option(metavar="N", help="The number of games.")]
Seed = Annotated[int, Option(metavar="S", help="The same seed gives the same games.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]


def assignments(texts: list[str] | None) -> dict[str, Any]:
    from kortspill.common.settings import tidy_key
    from kortspill.common.toml_files import parse_assignment

    return {tidy_key(key): value for key, value in map(parse_assignment, texts or ())}


def house_rules(file: Path | None, texts: list[str] | None) -> dict[str, Any]:
    """A file has the rules at its top, or in a [rules] table as a training config does. `--rule` goes over it."""
    from kortspill.common.settings import tidy_keys
    from kortspill.common.toml_files import read_toml
    from kortspill.training.config.schema import TrainConfig

    rules = read_toml(file) if file else {}
    if isinstance(rules.get("rules"), dict):
        outside = {key: value for key, value in rules.items() if key not in TrainConfig.model_fields}
        rules = outside | tidy_keys(rules["rules"])
    return rules | assignments(texts)
